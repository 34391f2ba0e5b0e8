"""Finding the players whom a request names."""

import asyncio
from collections.abc import Iterable

from games.errors import Refusal
from store.players.records import Player, Players

_READS_AT_ONCE = 16


def no_player(typed_id: str) -> Refusal:
    return Refusal("no_such_player", f"There is no player {typed_id[:40]!r}.")


async def find_all(players: Players, player_ids: Iterable[str]) -> list[Player]:
    """Returns the players who exist, in the same order. It reads a few at a time, so no move waits."""
    ids, found = list(dict.fromkeys(player_ids)), list[Player]()
    for first in range(0, len(ids), _READS_AT_ONCE):
        found += filter(None, await asyncio.gather(*map(players.find, ids[first : first + _READS_AT_ONCE])))
    return found


async def names_of(players: Players, player_ids: Iterable[str]) -> dict[str, str]:
    return {player.id: player.name for player in await find_all(players, player_ids)}


async def get_player(players: Players, player_id: str) -> Player:
    player = await players.find(player_id)
    if player is None:
        raise Refusal("no_such_player", f"There is no player {player_id[:80]!r}. Give the id, not the name.")
    return player
