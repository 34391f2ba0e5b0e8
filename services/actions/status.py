"""The health of the deployment, which `arbiter status` prints and the admin API returns."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from games.due import Kind
from runtime.errors import Unavailable
from services.durations import duration_text
from services.process.local_redis import disk_problem
from services.settings import ROLES, Storage
from store.app_events.outbox import Outbox
from store.archive import Archive
from store.archiving.retention import Retention
from store.errors import ArchiveUnavailable
from store.fair_play.screenings import SCREENING_KINDS
from store.fleet.census import Census, Headcount, Queue, take_census
from store.fleet.continuity import LOSS, Continuity, restore_is_unfinished
from store.fleet.formats import Formats
from store.fleet.heartbeats import Heartbeats
from store.fleet.roster import Process, Roster, longest_retention_ms
from store.transport.database import Database
from store.transport.durability import RedisReport, report_on_redis
from store.transport.time import TimeBase

_STUCK_AFTER_MS = 30_000
# No player waits for these kinds of work, so a backlog of them is not reported as a problem.
_HOLD_NOBODY_UP = ("review", "archive", "event", "forget", "redact", *SCREENING_KINDS)


class ArchiveStatus(Struct):
    database: str | None = None
    games: int = 0
    backlog: int = 0
    warning: str | None = None


class FeedStatus(Struct):
    """The app events that wait in Redis to be written to the event feed."""

    backlog: int = 0
    oldest_wait_ms: int = 0
    warning: str | None = None


class Status(Struct):
    """What `arbiter status --json` prints. Fields are added and never renamed."""

    roles: dict[str, int]
    processes: list[Process]
    live_games: int
    seekers: int
    queues: dict[Kind, Queue]
    topology: str
    redis: list[RedisReport]
    problems: list[str]
    format: int = 1  # the stored format that is in use
    players: int | None = None  # unknown while a shard is down
    games_in_redis: int | None = None
    archive: ArchiveStatus = msgspec.field(default_factory=ArchiveStatus)
    feed: FeedStatus = msgspec.field(default_factory=FeedStatus)
    is_format_held: bool = False


@dataclass(frozen=True)
class StatusCheck:
    _database: Database
    _time: TimeBase
    _formats: Formats
    _roster: Roster
    _heartbeats: Heartbeats
    _archive: Archive
    _continuity: Continuity
    _retention: Retention
    _outbox: Outbox

    async def gather_status(
        self, storage: Storage, count_heads: Callable[[], Awaitable[Headcount | None]]
    ) -> Status:
        redis = await report_on_redis(self._database)
        census = await take_census(self._database, self._time.now_ms())
        problems = [f"Redis at {report.address} is down" for report in redis if report.state == "down"]
        problems += await self._database.find_denials() or await self._refused_writes()
        if not storage.redis_url and (full_disk := disk_problem(storage.data_path)):
            problems.append(full_disk)
        try:
            processes = sorted(await self._roster.alive(), key=lambda process: (process.host, process.pid))
            roles = {role: sum(role in process.roles for process in processes) for role in ROLES}
            problems += [f"no process runs the {role} role" for role, count in roles.items() if not count]
            problems += [
                f"{process.host} pid {process.pid} cannot read the stored format: stop it"
                for process in processes
                if process.reads_format < self._formats.in_use
            ]
            problems += [
                f"{process.host} pid {process.pid} is dropping the lines of its log: {process.log_failure}"
                for process in processes
                if process.log_failure
            ]
            if await restore_is_unfinished(self._database):
                problems.append(
                    "a restore has not finished. If none is running, run it again with --overwrite"
                )
            if await self._continuity.has_lost_data():
                problems.append(LOSS)
            warnings, is_held = await self._retention_warnings(processes), await self._formats.is_held()
        except Unavailable:  # The lobby's shard is down.
            processes, roles, warnings, is_held = [], {}, [], False
        archive, headcount = await self._archive_status(census), None
        archive.warning = "; ".join(filter(None, [archive.warning, *warnings])) or None
        with contextlib.suppress(Unavailable):
            headcount = await count_heads()
        problems += [
            f"{kind} work has waited {queue.oldest_wait_ms // 1000:,} s"
            for kind, queue in census.queues.items()
            if queue.oldest_wait_ms > _STUCK_AFTER_MS and kind not in _HOLD_NOBODY_UP
        ]
        return Status(
            roles,
            processes,
            census.live_games,
            census.seekers,
            census.queues,
            self._database.topology,
            redis,
            problems,
            self._formats.in_use,
            headcount.players if headcount else None,
            headcount.games_in_redis if headcount else None,
            archive,
            await self._feed_status(),
            is_held,
        )

    async def _retention_warnings(self, processes: list[Process]) -> list[str]:
        retentions_ms = {process.retention_ms for process in processes if "scorekeeper" in process.roles}
        longest_ms, warnings = longest_retention_ms(retentions_ms), []
        if len(retentions_ms) > 1:
            longest = duration_text(longest_ms) if longest_ms else "for ever"
            warnings.append(f"the scorekeepers differ in --retention, so the longest holds: {longest}")
        if longest_ms and (question := (await self._retention.agreement()).question):
            warnings.append(question)
        return warnings

    async def _feed_status(self) -> FeedStatus:
        backlog = await self._outbox.backlog()
        found = FeedStatus(backlog.events, backlog.wait_ms(self._time.now_ms()))
        if found.oldest_wait_ms > _STUCK_AFTER_MS:
            found.warning = f"events have waited {found.oldest_wait_ms // 1000:,} s for the feed, and Redis grows meanwhile"
        return found

    async def _archive_status(self, census: Census) -> ArchiveStatus:
        queue = census.queues["archive"]
        found = ArchiveStatus(self._archive.name, census.archived_games, queue.due)
        if queue.oldest_wait_ms > _STUCK_AFTER_MS:
            found.warning = f"finished games have waited {queue.oldest_wait_ms // 1000:,} s to be archived"
        try:
            await self._archive.tables_in_use()
        except ArchiveUnavailable as error:
            found.warning = f"archived games cannot be read: {error}"
        except Unavailable:
            pass  # The lobby's shard is down, which is among the problems already.
        return found

    async def _refused_writes(self) -> list[str]:
        logs = [beats for beats in self._heartbeats.logs.values() if beats.primary.state != "down"]
        errors = await asyncio.gather(*(beats.refresh() for beats in logs), return_exceptions=True)
        causes = dict.fromkeys(str(error).rstrip(".") for error in errors if error)
        return [f"Redis refuses writes: {cause}" for cause in causes]
