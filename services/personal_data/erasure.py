"""Deleting a player: their access ends at once, and then each holding forgets them."""

import asyncio
import contextlib
from dataclasses import dataclass

from runtime.errors import Unavailable
from services.personal_data.holding import Holdings, NoStep, NotYet
from store.archive import Archive
from store.archive_values import Search
from store.players.deletions import Deletions
from store.players.histories import Histories
from store.players.records import Player, Players
from store.scrubbing import note_erasure
from store.transport.database import Database
from store.transport.time import TimeBase

_PAUSE_MS = 250
_REQUEST_PATIENCE_S = 4.0  # A write to the archive may wait much longer than this for a lock.
STALLED_S = 15.0
_GAMES_WATCHED = 10


@dataclass(frozen=True)
class Erasure:
    _database: Database
    _time: TimeBase
    _archive: Archive
    _players: Players
    _deletions: Deletions
    _histories: Histories
    _holdings: Holdings

    async def delete_player(self, player: Player, *, keeps_groups: bool = False) -> None:
        """Ends the player's access, and erases as much as a request has time for.

        The scorekeeper finishes a long history, or an erasure that a crash cut short. A JWT issued after this
        returns is valid.
        """
        new_jwts_ms = await self._deletions.begin(player, keeps_groups=keeps_groups)
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_REQUEST_PATIENCE_S):
                await self.erase_some(player.id)
        await asyncio.sleep((new_jwts_ms - self._time.now_ms()) / 1000)

    async def finish_erasures(self) -> None:
        """Finishes every erasure that is under way, with or without a scorekeeper.

        Raises Unavailable, and TimeoutError if an erasure makes no progress for STALLED_S.
        """
        loop = asyncio.get_running_loop()
        for player_id in await self._deletions.unfinished():
            async with asyncio.timeout(STALLED_S) as patience:
                newest_left = None
                while await self.erase_some(player_id) is not None:
                    if newest_left == (newest_left := await self._newest_games_of(player_id)):
                        await asyncio.sleep(_PAUSE_MS / 1000)
                    else:
                        patience.reschedule(loop.time() + STALLED_S)

    async def erase_some(self, player_id: str) -> int | None:
        """Erases part of a deleted player's data. Returns when to go on, or None once nothing is left."""
        if await self._players.find(player_id) is not None:
            return None  # They are erased already, and a later JWT has brought the id back as a new player.
        handovers = await self._histories.handovers(player_id)
        try:
            for holding in self._holdings:
                if not isinstance(holding.forget, NoStep):
                    await holding.forget(player_id)
        except NotYet:
            return self._time.now_ms() + _PAUSE_MS
        await note_erasure(self._database)
        own_keys = [kind for holding in self._holdings for kind in holding.own_keys]
        is_finished = await self._deletions.finish(player_id, own_keys, handovers.count)
        return None if is_finished else self._time.now_ms()

    async def _newest_games_of(self, player_id: str) -> list[str]:
        """Returns the ids of the player's newest games, which change for as long as an erasure progresses.

        An erasure begins with the newest games, first in Redis and then in the archive.
        """
        newest = await self._histories.page(player_id, None, _GAMES_WATCHED)
        if await self._archive.tables_in_use():
            rows = await self._archive.search(Search(player_id=player_id), None, _GAMES_WATCHED)
            newest += [row.id for row in rows]
        return newest
