"""Deleting a player: their access ends at once, and then each holding forgets them."""

import asyncio
import contextlib

from services.personal_data.holding import NoStep, NotYet
from services.personal_data.holdings import HOLDINGS
from store.errors import Unavailable
from store.players import Player
from store.scrubbing import note_erasure
from store.store import Store

_PAUSE_MS = 250
_REQUEST_PATIENCE_S = 4.0  # A write to the archive may wait much longer than this for a lock.
_OWN_KEYS = [kind for holding in HOLDINGS for kind in holding.own_keys]


async def delete_player(store: Store, player: Player) -> None:
    """The scorekeeper finishes a long history, or what a crash cut short. A JWT issued after this returns is good."""
    new_jwts_ms = await store.deletions.begin(player)
    with contextlib.suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(_REQUEST_PATIENCE_S):
            await erase_some(store, player.id)
    await asyncio.sleep((new_jwts_ms - store.time.now_ms()) / 1000)


async def erase_some(store: Store, player_id: str) -> int | None:
    """Returns when to go on, or None once nothing is left."""
    if await store.players.find(player_id) is not None:
        return None  # They are erased already, and a later JWT has brought the id back as a new player.
    handovers = await store.histories.handovers(player_id)
    try:
        for holding in HOLDINGS:
            if not isinstance(holding.forget, NoStep):
                await holding.forget(store, player_id)
    except NotYet:
        return store.time.now_ms() + _PAUSE_MS
    await note_erasure(store.database)
    return (
        None if await store.deletions.finish(player_id, _OWN_KEYS, handovers.count) else store.time.now_ms()
    )
