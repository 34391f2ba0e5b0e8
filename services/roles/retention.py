"""The scorekeeper's sweep, which deletes what is older than the retention that is in force.

The longest `--retention` of the running scorekeepers is in force, so one without the option keeps everything.
If a first or shorter retention would delete something at once, the operator must agree with `arbiter prune`.
A longer retention replaces that agreement, so going back to the shorter one asks again.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable

import structlog

from runtime.errors import Unavailable
from services.actions.old_games import Amount, OldGames
from services.durations import duration_text
from store.archive import Archive
from store.archiving.archiver import Archiver
from store.archiving.expiries import remove_expiries_in_archive, remove_expiries_in_redis
from store.archiving.retention import Retention
from store.fleet.formats import FORMAT, Formats, Newest
from store.fleet.roster import Roster, longest_retention_ms
from store.transport.database import Database
from store.transport.time import TimeBase

LOOK_INTERVAL_S = 1.0
_LONGEST_SWEEP_INTERVAL_S = 3_600
_PRECISION = 0.01  # A game may outlive the retention by this share of the retention.
log = structlog.get_logger()


class Sweeper:
    def __init__(
        self,
        database: Database,
        time: TimeBase,
        formats: Formats,
        roster: Roster,
        archive: Archive,
        retention: Retention,
        archiver: Archiver,
        old_games: OldGames,
        retention_ms: int | None,
        has_adopted: asyncio.Event | None,
    ) -> None:
        """`has_adopted` is None if the deployment has no SQL database."""
        self._database, self._time, self._formats, self._roster = database, time, formats, roster
        self._archive, self._archiver = archive, archiver
        self._retention, self._old_games = retention, old_games
        self._own_ms, self._has_adopted = retention_ms, has_adopted
        self._asked_about_ms: int | None = None
        self._next_sweep_s = 0.0
        self._looking = asyncio.Lock()

    async def sweep_if_due(self) -> None:
        retention_ms = await self.retention_in_force_ms()
        if retention_ms is None or time.monotonic() < self._next_sweep_s:
            return
        await self.until_adopted()
        deleted = Amount()
        async for amount in self._old_games.delete_old(self._time.now_ms() - retention_ms):
            deleted += amount
            if amount and await self.retention_in_force_ms() != retention_ms:
                break
        else:
            interval_s = min(retention_ms / 1000 * _PRECISION, _LONGEST_SWEEP_INTERVAL_S)
            self._next_sweep_s = time.monotonic() + interval_s
        if deleted:
            log.info("retention_swept", games=deleted.games, tournaments=deleted.tournaments)

    async def retention_in_force_ms(self) -> int | None:
        """Updates the operator's agreement, and returns the retention, or None if nothing may be deleted."""
        async with self._looking:
            scorekeepers = [one for one in await self._roster.alive() if "scorekeeper" in one.roles]
            current = [one.retention_ms for one in scorekeepers if one.reads_format >= FORMAT]
            wanted_ms = longest_retention_ms([self._own_ms, *current])
            is_agreed = await self._seek_agreement(wanted_ms)
            # A scorekeeper of an older release does not name its retention: see `Newest.RETENTION_SWEEPS`.
            return wanted_ms if is_agreed and len(current) == len(scorekeepers) else None

    async def until_adopted(self) -> None:
        if self._has_adopted is not None:
            await self._has_adopted.wait()

    async def _seek_agreement(self, wanted_ms: int | None) -> bool:
        agreement = await self._retention.agreement()
        if wanted_ms is None or agreement.allows(wanted_ms):
            is_up_to_date = agreement.age_ms == wanted_ms and not agreement.question
            return is_up_to_date or await self._retention.agree(wanted_ms)
        if agreement.question and self._asked_about_ms == wanted_ms:
            return False
        # An upgrade under an unchanged retention finds games that are only just too old, or whose expiry has
        # passed. The operator has already asked for their deletion, so they are not counted.
        now_ms = self._time.now_ms()
        await self.until_adopted()
        before_ms = now_ms - round(wanted_ms * (1 + _PRECISION))
        if not (old := await self._old_games.count_old(before_ms, unless_expired_by_ms=now_ms)):
            return await self._retention.agree(wanted_ms)
        age = duration_text(wanted_ms)
        question = (
            f"--retention {age} would delete {old} at once, so nothing is deleted until you confirm it"
            f" with `arbiter prune --older-than {age}`"
        )
        await self._retention.ask(question)
        if self._asked_about_ms != wanted_ms:
            log.warning("retention_not_confirmed", advice=question)
        self._asked_about_ms = wanted_ms
        return False

    async def remove_expiries(self) -> None:
        """Removes the expiries that older releases gave to games.

        It does so at the start, before Redis acts on an expiry, and again once no older release can add any.
        """

        async def remove_all() -> None:
            await remove_expiries_in_redis(self._database)
            # The archive's expiries show what the operator has agreed to, so they are read before they go.
            await self.retention_in_force_ms()
            if self._archive.name is not None:
                await self.until_adopted()
                await remove_expiries_in_archive(self._archive, self._archiver)

        if not self._formats.allows(Newest.RETENTION_SWEEPS):
            await _until_done(remove_all)
        # This polls, since no event says when the roster has raised the format.
        while not self._formats.allows(Newest.RETENTION_SWEEPS):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_INTERVAL_S)
        await _until_done(remove_all)


async def _until_done(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        with contextlib.suppress(Unavailable):
            return await work()
        await asyncio.sleep(LOOK_INTERVAL_S)
