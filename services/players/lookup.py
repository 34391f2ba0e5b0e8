"""Finding the players whom a request names."""

import asyncio
from collections.abc import Iterable

from games.errors import Refusal
from store.players.records import Player, Players

_READS_AT_ONCE = 16


async def find_player(players: Players, typed_id: str) -> Player | None:
    """A named player's id is their name in lower case, so the name finds them too."""
    player = await players.find(typed_id)
    return player if player or typed_id == typed_id.lower() else await players.find(typed_id.lower())


async def player_called(players: Players, id_or_name: str) -> Player:
    """Returns the player with this id, or the named player with this name. Raises Refusal."""
    player = await find_player(players, id_or_name)
    if player is None:
        raise Refusal("no_such_player", f"There is no player {id_or_name[:40]!r}.")
    return player


async def names_of(players: Players, player_ids: Iterable[str]) -> dict[str, str]:
    """Returns the names of the players who exist, by id. It reads a few at a time, so no move waits."""
    ids, names = list(set(player_ids)), dict[str, str]()
    for first in range(0, len(ids), _READS_AT_ONCE):
        found = await asyncio.gather(*map(players.find, ids[first : first + _READS_AT_ONCE]))
        names |= {player.id: player.name for player in found if player}
    return names


async def get_player(players: Players, player_id: str) -> Player:
    player = await players.find(player_id)
    if player is None:
        raise Refusal("no_such_player", f"There is no player {player_id[:80]!r}. Give the id, not the name.")
    return player
