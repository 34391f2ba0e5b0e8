"""How the deployment is: what `arbiter status` prints, and the admin API answers."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

import msgspec
from msgspec import Struct

from games.due import Kind
from services.durations import duration_text
from services.process.local_redis import disk_problem
from services.settings import ROLES, Storage
from store.backup.backup import restore_is_unfinished
from store.errors import ArchiveUnavailable, Unavailable
from store.fleet.census import Census, Headcount, Queue, take_census
from store.fleet.continuity import LOSS
from store.fleet.formats import OLDEST_WRITTEN
from store.fleet.roster import Process, longest_retention_ms
from store.store import Store
from store.transport.durability import RedisReport, report_on_redis

_STUCK_AFTER_MS = 30_000
_HOLD_NOBODY_UP = ("review", "archive", "event", "forget", "redact")


class ArchiveStatus(Struct):
    database: str | None = None
    games: int = 0
    backlog: int = 0
    warning: str | None = None


class FeedStatus(Struct):
    """The events that wait in Redis."""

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
    format: int = OLDEST_WRITTEN  # the stored one
    players: int | None = None  # unknown while a shard is down
    games_in_redis: int | None = None
    archive: ArchiveStatus = msgspec.field(default_factory=ArchiveStatus)
    feed: FeedStatus = msgspec.field(default_factory=FeedStatus)


async def gather_status(
    store: Store, storage: Storage, count_heads: Callable[[], Awaitable[Headcount | None]]
) -> Status:
    redis = await report_on_redis(store.database)
    census = await take_census(store.database, store.time.now_ms())
    problems = [f"Redis at {report.address} is down" for report in redis if report.state == "down"]
    problems += await store.database.find_denials() or await _refused_writes(store)
    if not storage.redis_url and (full_disk := disk_problem(storage.data_path)):
        problems.append(full_disk)
    try:
        processes = sorted(await store.roster.alive(), key=lambda process: (process.host, process.pid))
        roles = {role: sum(role in process.roles for process in processes) for role in ROLES}
        problems += [f"no process runs the {role} role" for role, count in roles.items() if not count]
        problems += [
            f"{process.host} pid {process.pid} cannot read the stored format: stop it"
            for process in processes
            if process.reads_format < store.formats.writable
        ]
        if await restore_is_unfinished(store):
            problems.append("a restore has not finished. If none is running, run it again with --overwrite")
        if await store.continuity.has_lost_data():
            problems.append(LOSS)
        warnings = await _retention_warnings(store, processes)
    except Unavailable:  # the lobby's shard is the one that is down
        processes, roles, warnings = [], {}, []
    archive, headcount = await _archive_status(store, census), None
    archive.warning = "; ".join(filter(None, [archive.warning, *warnings])) or None
    with contextlib.suppress(Unavailable):
        headcount = await count_heads()
    problems += [
        f"{kind} work has waited {queue.oldest_wait_ms // 1000:,} s"
        for kind, queue in census.queues.items()
        if queue.oldest_wait_ms > _STUCK_AFTER_MS and kind not in _HOLD_NOBODY_UP
    ]
    topology = store.database.topology
    return Status(
        roles,
        processes,
        census.live_games,
        census.seekers,
        census.queues,
        topology,
        redis,
        problems,
        store.formats.writable,
        headcount.players if headcount else None,
        headcount.games_in_redis if headcount else None,
        archive,
        await _feed_status(store),
    )


async def _retention_warnings(store: Store, processes: list[Process]) -> list[str]:
    retentions_ms = {process.retention_ms for process in processes if "scorekeeper" in process.roles}
    longest_ms, warnings = longest_retention_ms(retentions_ms), []
    if len(retentions_ms) > 1:
        longest = duration_text(longest_ms) if longest_ms else "for ever"
        warnings.append(f"the scorekeepers differ in --retention, so the longest holds: {longest}")
    if longest_ms and (question := (await store.retention.agreement()).question):
        warnings.append(question)
    return warnings


async def _feed_status(store: Store) -> FeedStatus:
    backlog = await store.outbox.backlog()
    found = FeedStatus(backlog.events, backlog.wait_ms(store.time.now_ms()))
    if found.oldest_wait_ms > _STUCK_AFTER_MS:
        found.warning = (
            f"events have waited {found.oldest_wait_ms // 1000:,} s for the feed, and Redis grows meanwhile"
        )
    return found


async def _archive_status(store: Store, census: Census) -> ArchiveStatus:
    queue = census.queues["archive"]
    found = ArchiveStatus(store.archive.name, census.archived_games, queue.due)
    if queue.oldest_wait_ms > _STUCK_AFTER_MS:
        found.warning = f"finished games have waited {queue.oldest_wait_ms // 1000:,} s to be archived"
    try:
        await store.archive.tables_in_use()
    except ArchiveUnavailable as error:
        found.warning = f"archived games cannot be read: {error}"
    except Unavailable:
        pass  # the lobby's shard is down, which is said already
    return found


async def _refused_writes(store: Store) -> list[str]:
    logs = [beats for beats in store.heartbeats.logs.values() if beats.primary.state != "down"]
    errors = await asyncio.gather(*(beats.refresh() for beats in logs), return_exceptions=True)
    causes = dict.fromkeys(str(error).rstrip(".") for error in errors if error)
    return [f"Redis refuses writes: {cause}" for cause in causes]
