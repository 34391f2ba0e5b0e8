"""Deleting a player: their access ends at once, and then each holding forgets them."""

import asyncio
import contextlib

from services.personal_data.holding import NoStep, NotYet
from services.personal_data.holdings import HOLDINGS
from store.errors import Unavailable
from store.players.records import Player
from store.scrubbing import note_erasure
from store.sql.values import Search
from store.store import Store

_PAUSE_MS = 250
_REQUEST_PATIENCE_S = 4.0  # A write to the archive may wait much longer than this for a lock.
STALLED_S = 15.0
_GAMES_WATCHED = 10
_OWN_KEYS = [kind for holding in HOLDINGS for kind in holding.own_keys]


async def delete_player(store: Store, player: Player) -> None:
    """The scorekeeper finishes a long history, or what a crash cut short. A JWT issued after this returns is good."""
    new_jwts_ms = await store.deletions.begin(player)
    with contextlib.suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(_REQUEST_PATIENCE_S):
            await erase_some(store, player.id)
    await asyncio.sleep((new_jwts_ms - store.time.now_ms()) / 1000)


async def finish_erasures(store: Store) -> None:
    """Finishes every erasure that is under way, with or without a scorekeeper.

    Raises Unavailable, and TimeoutError if one makes no progress for STALLED_S.
    """
    loop = asyncio.get_running_loop()
    for player_id in await store.deletions.unfinished():
        async with asyncio.timeout(STALLED_S) as patience:
            newest_left = None
            while await erase_some(store, player_id) is not None:
                if newest_left == (newest_left := await _newest_games_of(store, player_id)):
                    await asyncio.sleep(_PAUSE_MS / 1000)
                else:
                    patience.reschedule(loop.time() + STALLED_S)


async def _newest_games_of(store: Store, player_id: str) -> list[str]:
    """An erasure begins with the newest games, in Redis and then in the archive, so these change as it goes on."""
    newest = await store.histories.page(player_id, None, _GAMES_WATCHED)
    if await store.archive.tables_in_use():
        newest += [
            row.id for row in await store.archive.search(Search(player_id=player_id), None, _GAMES_WATCHED)
        ]
    return newest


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
