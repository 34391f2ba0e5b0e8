"""Heartbeats: the record of when players could be served.

Game services send a beat to each primary, along the same path as their commits. Other roles only read
the beats. A gap in the beats of all services is an outage. A gap in one service's beats ends its *term*,
the name under which it holds its players' connections, and those players get the time back.

In a Cluster each partition has its own record. So the record moves with the partition's slot, and a
migration is an outage of that partition alone.
"""

import asyncio
import contextlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass

import structlog
from prometheus_client import Counter

from clocks import HEARTBEAT_INTERVAL_MS, OUTAGE_GAP_MS, Outage
from clocks.returns import Returns
from runtime.errors import Unavailable
from runtime.tasks import Tasks
from store.keys import PARTITIONS, Key
from store.transport.database import Database, Primary
from store.transport.feed import Feed
from store.transport.replies import hash_fields
from store.transport.scripts import Script
from store.transport.time import TimeBase

OUTAGES = Counter("arbiter_outages_total", "Outages that this process saw end")
# A beat waits for a replica as a commit does, since clocks must not run while commits cannot be confirmed.
_BEAT = Script("beat")
_END_TERM = Script("end_term", durable=False)
log = structlog.get_logger()


def parse_outages(raw_outages: bytes) -> list[Outage]:
    return [Outage(*map(int, span.split(b"-"))) for span in raw_outages.split()]


class HeartbeatLog:
    """The heartbeats and outages of one primary or, in a Cluster, of one partition."""

    def __init__(self, heartbeats: "Heartbeats", primary: Primary, partition: int | None = None) -> None:
        self.primary = primary
        self.partitions = primary.partitions if partition is None else [partition]
        self.last_ms = 0  # the latest beat of any service; every outage before it is in `outages`
        self.outages: list[Outage] = []
        self.terms: dict[str, int] = {}  # each term's last beat, negated once the term has ended
        self.term = ""  # this process's own term, or empty if it has none
        self.answered_ms = 0  # when the last answered refresh was sent
        self.is_failing = False  # whether the last refresh failed
        self._heartbeats = heartbeats
        self._home = self.partitions[0]
        self._key = heartbeats.database.keys.at(self._home, Key.HEARTBEATS)
        self._refreshing: asyncio.Task[None] | None = None
        self._raw_outages = b""
        # The third key makes a beat fail while its slot is being migrated, as a commit does.
        self._beat_keys = [
            self._key,
            heartbeats.database.keys.at(self._home, Key.RETURN_QUEUE),
            *([] if partition is None else [heartbeats.database.absent_key(partition)]),
        ]
        self._has_record = partition is None
        self._last_opened_term = heartbeats.newest_term

    def refresh_soon(self) -> "asyncio.Task[None]":
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = self._heartbeats.tasks.spawn(self._refresh())
        return self._refreshing

    async def refresh(self) -> None:
        await asyncio.shield(self.refresh_soon())

    def is_recent(self) -> bool:
        """Returns whether Redis has answered lately. If not, a timekeeper may have ended our term."""
        return self._heartbeats.time.now_ms() - self.answered_ms <= OUTAGE_GAP_MS

    def is_silent(self) -> bool:
        """Returns whether Redis has answered without any new heartbeat for so long that no game service is up."""
        return self.answered_ms - self.last_ms > OUTAGE_GAP_MS

    def outage_of(self, term: str) -> Outage | None:
        """Returns the outage of a term's players if its service has stopped or gone silent, or else None."""
        beat_ms = self.terms[term]
        if beat_ms > 0 and self.answered_ms - beat_ms <= OUTAGE_GAP_MS:
            return None
        return Outage(abs(beat_ms), abs(beat_ms) + HEARTBEAT_INTERVAL_MS)

    def live_terms(self) -> list[str]:
        return [term for term in self.terms if self.outage_of(term) is None]

    async def end_term(self, term: str, if_silent_since_ms: int) -> bool:
        return bool(
            await self._heartbeats.database.run(self._home, _END_TERM, [self._key], term, if_silent_since_ms)
        )

    async def forget_term(self, term: str) -> None:
        await self._heartbeats.database.call(self._home, "HDEL", self._key, term)

    async def _refresh(self) -> None:
        heartbeats = self._heartbeats
        now_ms = heartbeats.time.now_ms()
        term = self.term
        if heartbeats.beating and not (term and self.is_recent()):
            term = self._last_opened_term = heartbeats.term_after(self._last_opened_term)
        is_new = term != self.term
        try:
            inherited = [] if self._has_record else await self._read_shared_record()
            flat, queueing_ms = await heartbeats.database.run(
                self._home,
                _BEAT,
                self._beat_keys,
                now_ms,
                term if heartbeats.beating else "",
                int(is_new),
                OUTAGE_GAP_MS,
                heartbeats.returns.queueing_ms,
                heartbeats.returns.until_ms - now_ms,
                *inherited,
            )
        except Unavailable:
            self.is_failing = True
            raise
        self.is_failing = False
        self._has_record |= bool(flat)
        record = hash_fields(flat or inherited)
        self.answered_ms, self.last_ms = now_ms, int(record.pop("last", 0))
        raw_outages = record.pop("outages", b"")
        self.terms = {name: int(beat_ms) for name, beat_ms in record.items()}
        # If a timekeeper has ended this term meanwhile, the next beat opens a new one.
        self.term = term if self.terms.get(term, 0) > 0 else ""
        if raw_outages != self._raw_outages:
            self._learn(raw_outages, now_ms)
        for outage in filter(None, [*self.outages[-1:], *map(self.outage_of, self.terms)]):
            heartbeats.returns.note_outage(outage, now_ms)
        heartbeats.returns.note_queue(queueing_ms)
        if is_new and heartbeats.service is not None:
            heartbeats.service.on_new_term(self)

    async def _read_shared_record(self) -> list[bytes]:
        """Reads the record that format 2 stored for all of a primary's partitions.

        A partition's own record starts as a copy of it.
        """
        database = self._heartbeats.database
        first = database.primary_of(self._home).partitions[0]
        return list(await database.call(first, "HGETALL", database.keys.at(first, Key.HEARTBEATS)))

    def _learn(self, raw_outages: bytes, now_ms: int) -> None:
        self._raw_outages = raw_outages
        self.outages = parse_outages(raw_outages)
        if self.outages and self.outages[-1].free_until_ms > now_ms:
            self._heartbeats.report(self.outages[-1])
        if self._heartbeats.service is not None:
            self._heartbeats.service.on_outage(self)


@dataclass(frozen=True)
class GameService:
    """The listeners of a process that beats. `services/app.py` supplies them."""

    on_new_term: Callable[[HeartbeatLog], None]
    on_outage: Callable[[HeartbeatLog], None]
    on_question: Callable[[bytes], None]  # It is given what another process has passed to `ask`.


class Heartbeats:
    def __init__(self, database: Database, feed: Feed, time: TimeBase) -> None:
        self.database, self.time = database, time
        self.beating = False
        self.service: GameService | None = None  # Only a game service has listeners.
        self.logs: dict[int, HeartbeatLog] = {}  # keyed by each log's first partition
        self.newest_term = ""
        self.returns = Returns()  # Each heartbeat shares its queue with the other processes.
        self.tasks = Tasks()
        self._feed = feed
        self._reported_until_ms = 0
        self._by_partition: list[HeartbeatLog] = []

    def of(self, partition: int) -> HeartbeatLog:
        return self._by_partition[partition]

    def term_after(self, former: str) -> str:
        """Returns the name of the term that follows `former`.

        Logs that open a term together get the same name, so that a service's death reads as one event.
        """
        if former == self.newest_term:
            self.newest_term = secrets.token_hex(6)
        return self.newest_term

    def report(self, outage: Outage) -> None:
        """Counts and logs an outage once, however many partitions had it."""
        if outage.start_ms >= self._reported_until_ms:
            self._reported_until_ms = outage.end_ms
            OUTAGES.inc()
            log.info("outage_ended", lasted_ms=outage.end_ms - outage.start_ms)

    async def start(self) -> None:
        await self._refresh_all()
        self.tasks.every(HEARTBEAT_INTERVAL_MS / 1000, self._tick)

    async def start_beating(self, service: GameService) -> None:
        """Starts this service's heartbeats. Clocks then run, so call it only once players can connect."""
        self.beating, self.service = True, service
        for partition in range(PARTITIONS):
            asks = _Asks(self, partition, service.on_question)
            self._feed.subscribe(partition, self.database.keys.at(partition, Key.ASK), asks)
        await self._refresh_all()

    async def stop_beating(self) -> None:
        """Ends this service's terms, which gives its players time to reconnect elsewhere."""
        await self._refresh_all()
        self.beating = False
        endings = (
            beats.end_term(beats.term, self.time.now_ms()) for beats in self.logs.values() if beats.term
        )
        await asyncio.gather(*endings, return_exceptions=True)

    async def ask(self, partition: int, question: bytes = b"") -> int:
        """Publishes a question to every game service, and returns how many are listening.

        An empty question makes each service beat at once.
        """
        listeners: int = await self.database.call(
            partition, "SPUBLISH", self.database.keys.at(partition, Key.ASK), question
        )
        return listeners

    def is_writable(self) -> bool:
        """Returns whether any primary has just accepted a write.

        Every role can tell, since Redis counts the heartbeat script as a write even when it only reads.
        """
        now_ms = self.time.now_ms()
        return any(
            beats.primary.link.failure is None and now_ms - beats.answered_ms <= 3 * HEARTBEAT_INTERVAL_MS
            for beats in self.logs.values()
        )

    def is_cut_off(self) -> bool:
        """Returns whether no primary has answered for OUTAGE_GAP_MS, while other services may be serving."""
        logs = self.logs.values()
        has_peers = any(term != beats.term for beats in logs for term in beats.live_terms())
        return has_peers and all(beats.is_failing and not beats.is_recent() for beats in logs)

    async def _refresh_all(self) -> None:
        for refreshing in [beats.refresh_soon() for beats in self.logs.values()]:
            with contextlib.suppress(Unavailable):
                await asyncio.shield(refreshing)

    async def _tick(self) -> None:
        for beats in self.logs.values():
            beats.refresh_soon()

    def follow_layout(self) -> None:
        """Rebuilds the logs when the layout of Redis has changed.

        A failover may have lost writes about presence, so the new primary gets a new log, which opens a new
        term.
        """
        former, self.logs = self.logs, {}
        primaries, is_cluster = self.database.primaries.values(), self.database.topology == "cluster"
        for primary in primaries:
            for home in primary.partitions if is_cluster else primary.partitions[:1]:
                beats = former.get(home)
                if beats and is_cluster and beats.primary in primaries:
                    beats.primary = primary  # A slot's migration loses no writes, so the log is kept.
                elif not (beats and beats.primary is primary and beats.partitions == primary.partitions):
                    beats = HeartbeatLog(self, primary, home if is_cluster else None)
                self.logs[home] = beats
        by_partition = {partition: beats for beats in self.logs.values() for partition in beats.partitions}
        self._by_partition = [by_partition[partition] for partition in range(PARTITIONS)]


class _Asks:
    def __init__(self, heartbeats: Heartbeats, partition: int, on_question: Callable[[bytes], None]) -> None:
        self._heartbeats, self._partition, self._on_question = heartbeats, partition, on_question

    def on_message(self, payload: bytes) -> None:
        if payload:
            self._on_question(payload)
        else:
            self._heartbeats.of(self._partition).refresh_soon()

    def on_subscribed(self) -> None:
        pass  # The next regular beat makes up for a request that was missed.
