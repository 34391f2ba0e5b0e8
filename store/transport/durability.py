"""How each Redis primary is doing, and which of its settings would lose data."""

import asyncio
from dataclasses import dataclass, field

import structlog

from runtime.errors import Unavailable
from store.errors import CannotOpen
from store.transport.database import Database, Primary
from store.transport.fitness import has_or_awaits_replica, hides_replicas, number_in

_NEARLY_FULL = 0.9
log = structlog.get_logger()


@dataclass
class RedisReport:
    address: str
    state: str  # down, replicated or alone
    version: str = ""
    memory_bytes: int = 0
    risks: list[str] = field(default_factory=list)


async def require_durable(database: Database) -> None:
    """Raises CannotOpen if a primary would forget everything when it dies. Any that is down is skipped."""
    if database.address.must_be_durable:
        await asyncio.gather(*map(_require_durable, database.primaries.values()))


async def _require_durable(primary: Primary) -> None:
    try:
        info = await primary.info()
    except Unavailable:
        return
    if info.get("aof_enabled") == "1" or has_or_awaits_replica(info):
        return
    if "aof_enabled" not in info:  # Only a hosted Redis hides this field, and its provider sees to the disk.
        log.warning(
            "redis_hides_persistence", redis=primary.link.name, advice="ask its provider what it keeps"
        )
        return
    raise CannotOpen(
        f"Redis at {primary.link.name} shows neither an append-only file nor a replica, so it would lose games and"
        " players if it died. Start it with `--appendonly yes` (on one that holds data, first run `CONFIG SET"
        " appendonly yes`), or give it a replica. If its provider keeps the data in another way, or the data may"
        " be lost, add the option durable=false to --redis-url"
    )


async def report_on_redis(database: Database) -> list[RedisReport]:
    return await asyncio.gather(*(_report(primary, database) for primary in database.primaries.values()))


async def _report(primary: Primary, database: Database) -> RedisReport:
    topology = database.topology
    try:
        info = await primary.info()
    except Unavailable:
        return RedisReport(primary.link.name, "down")
    risks = _disk_risks(info, await _setting(primary, "appendfsync")) + _memory_risks(info)
    if not database.address.waits_for_replica:
        risks.append("wait_for_replica is false: a failover can lose acknowledged moves")
    elif hides_replicas(info):
        risks.append(
            "its INFO lists no replicas, so writes wait for none: a failover can lose acknowledged moves"
        )
    elif topology != "single" and primary.state == "alone":
        risks.append("it has no live replica, so nothing can take its place")
    if topology == "cluster" and await _setting(primary, "cluster-require-full-coverage") == "yes":
        risks.append("cluster-require-full-coverage is yes: one lost shard stops every game. Set it to no")
    return RedisReport(
        primary.link.name, primary.state, info.get("redis_version", ""), number_in(info, "used_memory"), risks
    )


async def _setting(primary: Primary, name: str) -> str | None:
    """Returns None where CONFIG is closed, as it is on most hosted Redis."""
    try:
        reply = await primary.link.call(("CONFIG", "GET", name))
    except Unavailable:
        return None
    return reply[1].decode() if reply else None


def _disk_risks(info: dict[str, str], appendfsync: str | None) -> list[str]:
    if "aof_enabled" not in info:
        return ["its INFO does not say whether appendonly is yes. Unless it is, a restart loses moves"]
    if info["aof_enabled"] != "1":
        return ["appendonly is no: a restart loses everything since the last snapshot. Set it to yes"]
    if info.get("aof_last_write_status", "ok") != "ok":
        return ["the append-only file cannot be written. Check the disk"]
    if appendfsync is None:
        return ["appendfsync cannot be read. Unless it is always, a power cut loses acknowledged moves"]
    if appendfsync != "always":
        span = "a second or two" if appendfsync == "everysec" else "about 30 seconds"
        return [f"appendfsync is {appendfsync}: a power cut loses {span} of moves. Set it to always"]
    return []


def _memory_risks(info: dict[str, str]) -> list[str]:
    most_bytes = number_in(info, "maxmemory")
    if most_bytes and (share := number_in(info, "used_memory") / most_bytes) >= _NEARLY_FULL:
        return [
            f"it uses {share:.0%} of maxmemory, and play stops when it is full. Raise it, or free some with `arbiter archive` or `arbiter prune`"
        ]
    return []
