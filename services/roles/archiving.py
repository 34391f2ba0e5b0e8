"""The scorekeeper's work on the archive: moving games there, and adopting those that Redis has lost."""

import asyncio

import structlog

from store.archive import Archive
from store.archiving.archiver import Archiver
from store.event_feed.recall import Recall
from store.fleet.continuity import Continuity
from store.tournaments.shelf import Shelf

INTERVAL_S = 1.0
SWEEP_INTERVAL_S = 3_600
log = structlog.get_logger()


class Archiving:
    """Each public method is called again INTERVAL_S after it ends, even if an outage has cut it short."""

    def __init__(
        self,
        archive: Archive,
        continuity: Continuity,
        archiver: Archiver,
        shelf: Shelf,
        recall: Recall,
        stay_ms: int,
    ) -> None:
        self._archive, self._continuity, self._archiver = archive, continuity, archiver
        self._shelf, self._recall, self._stay_ms = shelf, recall, stay_ms
        # Every writer to the database waits for this event, since a write claims the archive, and a claimed
        # archive is not adopted.
        self.has_adopted = asyncio.Event()
        self._adopted_after_ms: int | None = None

    async def move_due(self) -> None:
        await self.has_adopted.wait()
        while await self._archiver.move_due(self._stay_ms):
            pass

    async def adopt_and_sweep(self) -> None:
        self._archive.any_tables()  # This raises while the database is known to be down.
        await self._continuity.check_against_archive()
        if not await self._archive.claimed_id():
            await self._adopt(anew=False)
        self.has_adopted.set()
        if moved := sum([count async for _, count in self._archiver.sweep(self._stay_ms)]):
            log.info("archive_swept", games=moved)
        await asyncio.sleep(SWEEP_INTERVAL_S)

    async def adopt_after_loss(self) -> None:
        """Tells an emptied Redis of the archived games, even if a write has already claimed the archive."""
        await self.has_adopted.wait()
        if (found_ms := self._continuity.loss_found_ms) not in (None, self._adopted_after_ms):
            await self._adopt(anew=True)
            self._adopted_after_ms = found_ms

    async def _adopt(self, *, anew: bool) -> None:
        await self._recall.recall_from_feed()
        if adopted := sum([count async for count in self._archiver.adopt(anew=anew)]):
            log.warning("archive_adopted", games=adopted, database=self._archive.name)
        await self._shelf.adopt()
