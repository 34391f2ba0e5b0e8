"""Finding the players whom a request names."""

import asyncio
from collections.abc import Iterable

from games.errors import Refusal
from store.players.records import Player
from store.store import Store

_READS_AT_ONCE = 16


async def player_called(store: Store, id_or_name: str) -> Player:
    """By id, or by a named player's name. Raises Refusal."""
    player = await store.players.find(id_or_name) or await store.players.find(id_or_name.lower())
    if player is None:
        raise Refusal("not_found", f"There is no player {id_or_name[:40]!r}.")
    return player


async def names_of(store: Store, player_ids: Iterable[str]) -> dict[str, str]:
    """By id, of those who exist. Read a few at a time, so that no move waits."""
    ids, names = list(set(player_ids)), dict[str, str]()
    for first in range(0, len(ids), _READS_AT_ONCE):
        found = await asyncio.gather(*map(store.players.find, ids[first : first + _READS_AT_ONCE]))
        names |= {player.id: player.name for player in found if player}
    return names
