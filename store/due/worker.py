"""The worker that leases and runs one kind of due work.

Due work is a sorted set for each partition and kind, scored by due time and written by the script that causes
the work. A lease moves an entry's score into the future, so a dead worker's entry falls due again. Every
handler must be safe to run twice.
"""

import asyncio
import contextlib
import math
import random
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import get_args

import structlog
from prometheus_client import Histogram

from games.due import Kind
from games.errors import NoSuchGame
from runtime.errors import Unavailable
from runtime.tasks import Tasks, wait_for_event
from store.due.poll import POLL_INTERVAL_S, DuePoll
from store.transport.database import Database
from store.transport.feed import Feed
from store.transport.link import Reply
from store.transport.scripts import Script
from store.transport.time import TimeBase

KINDS: tuple[Kind, ...] = get_args(Kind)
# A Handler is given the work's subject. It returns when to run again, or None when the work is done.
Handler = Callable[[str], Awaitable[int | None]]

LEASE_MS = 3_000
RENEW_INTERVAL_S = 1.0
RETRY_MS = 250
FAULT_RETRY_MS = 30_000
_MOST_A_LEASE = 32

WAIT_SECONDS = Histogram(
    "arbiter_due_wait_seconds",
    "From when work fell due to when a worker took it",
    ["kind"],
    buckets=(0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60),
)
# A lease waits for a replica, so that no work is done on other shards for a cause that a failover could still
# take back.
_LEASE = Script("lease")
_RELEASE = Script("release", durable=False)
log = structlog.get_logger()


class DueWorker:
    """Runs one kind of work, a bounded number at a time."""

    def __init__(
        self,
        database: Database,
        feed: Feed,
        time: TimeBase,
        kind: Kind,
        handler: Handler,
        concurrency: int,
        partitions: Sequence[int],
        poll: DuePoll,
    ) -> None:
        self._database, self._time, self._kind, self._handler = database, time, kind, handler
        self._free = concurrency
        self._keys = {partition: database.keys.due(partition, kind) for partition in partitions}
        self._next_ms: dict[int, float] = {}  # the earliest due time that is known in each partition
        self._leases: dict[tuple[int, str], _Lease] = {}  # the leases to renew, by partition and subject
        self._is_renewing = False
        self._wake = asyncio.Event()
        self._tasks = Tasks()
        for partition, key in self._keys.items():
            feed.subscribe(partition, key, _Nudges(self, partition))
        self._tasks.spawn(self._dispatch())
        poll.add(kind, partitions, self.expect)

    async def stop(self) -> None:
        await self._tasks.stop()

    def expect(self, partition: int, due_ms: float) -> None:
        if due_ms < self._next_ms.get(partition, math.inf):
            self._next_ms[partition] = due_ms
            self._wake.set()

    def peek(self, partition: int) -> None:
        reply = self._database.call(partition, "ZRANGE", self._keys[partition], 0, 0, "WITHSCORES")
        reply.add_done_callback(partial(self._peeked, partition))

    def _peeked(self, partition: int, reply: Reply) -> None:
        if reply.exception() is None and reply.result():
            self.expect(partition, float(reply.result()[1]))

    async def _dispatch(self) -> None:
        while True:
            self._wake.clear()
            wait_s = POLL_INTERVAL_S
            for partition, due_ms in sorted(self._next_ms.items(), key=lambda item: item[1]):
                early_ms = due_ms - self._time.now_ms()
                if early_ms > 0:
                    wait_s = min(wait_s, early_ms / 1000)
                if early_ms > 0 or self._free == 0:
                    break
                del self._next_ms[partition]
                places = min(self._free, _MOST_A_LEASE)
                self._free -= places
                self._tasks.spawn(self._take(partition, places))
            await (wait_for_event(self._wake, wait_s) if self._next_ms else self._wake.wait())

    async def _take(self, partition: int, places: int) -> None:
        now_ms = self._time.now_ms()
        until = _lease_score(now_ms)
        try:
            taken, next_due = await self._database.run(
                partition, _LEASE, [self._keys[partition]], now_ms, until, places
            )
        except Unavailable:
            taken, next_due = [], now_ms + RETRY_MS
        for subject, due in zip(taken[::2], taken[1::2], strict=True):
            WAIT_SECONDS.labels(self._kind).observe(max(0, now_ms - float(due)) / 1000)
            self._tasks.spawn(self._work(_Lease(partition, subject.decode(), until)))
        self._free += places - len(taken) // 2
        self._wake.set()
        if next_due is not None:
            self.expect(partition, float(next_due))

    async def _work(self, lease: "_Lease") -> None:
        # If this work is already running here, that run has lost its lease, so it is no longer renewed.
        # Otherwise both runs would get the same score, and the old one could put the work off or remove it.
        key = lease.partition, lease.subject
        self._leases[key] = lease
        if not self._is_renewing:
            self._is_renewing = True
            self._tasks.spawn(self._renew_while_any_is_held())
        try:
            again_ms = await self._handle(lease.subject)
        finally:
            if self._leases.get(key) is lease:
                del self._leases[key]
            self._free += 1
            self._wake.set()
        with contextlib.suppress(Unavailable):  # If this fails, the lease runs out and the work is repeated.
            await self._move(lease, "" if again_ms is None else again_ms)
        if again_ms is not None:
            self.expect(lease.partition, again_ms)

    async def _handle(self, subject: str) -> int | None:
        try:
            return await self._handler(subject)
        except Unavailable:
            return self._time.now_ms() + RETRY_MS
        except NoSuchGame:
            return None
        except Exception:
            log.exception("due_work_failed", kind=self._kind, subject=subject[:80])
            return self._time.now_ms() + FAULT_RETRY_MS

    async def _renew_while_any_is_held(self) -> None:
        while self._leases:
            await asyncio.sleep(RENEW_INTERVAL_S)
            until = _lease_score(self._time.now_ms())
            renewals = (self._move(lease, until) for lease in self._leases.values())
            await asyncio.gather(*renewals, return_exceptions=True)
        self._is_renewing = False

    def _move(self, lease: "_Lease", score: int | str) -> Reply:
        held, lease.score = lease.score, score
        return self._database.run(
            lease.partition, _RELEASE, [self._keys[lease.partition]], lease.subject, held, score
        )


def _lease_score(now_ms: int) -> str:
    # Due times are whole numbers and a lease's score is not, so work that is filed anew during a lease is
    # never mistaken for that lease. The random fraction, which a double holds exactly, also tells apart two
    # workers that lease in the same millisecond.
    return repr(now_ms + LEASE_MS + random.randrange(1, 1024) / 1024)


class _Lease:
    __slots__ = ("partition", "score", "subject")

    def __init__(self, partition: int, subject: str, score: int | str) -> None:
        self.partition, self.subject, self.score = partition, subject, score


class _Nudges:
    def __init__(self, worker: DueWorker, partition: int) -> None:
        self._worker, self._partition = worker, partition

    def on_message(self, payload: bytes) -> None:
        self._worker.expect(self._partition, float(payload))

    def on_subscribed(self) -> None:
        self._worker.peek(self._partition)
