"""App events on their way out of Redis. In each partition, an event waits at two stations in turn.

The first station is `due:event`. It holds what an act recorded: a whole event, or the number of an entry in a
game's log. One script passes that on both to the webhooks and to the second station, `outbox`, a list in
which the event waits for SQL. So the webhooks and SQL never hold each other up.

Relays take no lease, since a lease would let a later event overtake an earlier one. Any number of relays may
do the same work: only one passes an event on, and SQL recognises a repeat by its id.
"""

import asyncio
import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from runtime.errors import Unavailable
from store.app_events.event import AppEvent, decode_event
from store.keys import PARTITIONS, Key, partition_of
from store.transport.database import Database
from store.transport.link import Argument, Reply
from store.transport.scripts import Script
from store.transport.time import TimeBase

_CLOCK_MARGIN_MS = 60_000  # An event that is due further ahead than this has been put off on purpose.

# These scripts do not wait for a replica, since a full Redis cannot do that. If a failover undoes one, it is
# run again.
_COUNT, _PASS_ON, _DROP, _RELEASE, _REPLACE = (
    Script(name, durable=False)
    for name in ("count_events", "pass_on_events", "drop_events", "release", "replace_work")
)


class Recorded(NamedTuple):
    subject: bytes
    score: bytes


class Packed(bytes):
    """An event in the outbox: the time when it was recorded, a space, and its JSON.

    The JSON is compressed, since events pile up while SQL is down.
    """

    @classmethod
    def of(cls, event: AppEvent, recorded: Recorded) -> "Packed":
        return cls(b"%d " % float(recorded.score) + zlib.compress(event.encode()))

    def holding(self, event: AppEvent) -> "Packed":
        """Returns `event` packed with this entry's time."""
        return Packed(b"%d " % self.recorded_ms + zlib.compress(event.encode()))

    @property
    def recorded_ms(self) -> int:
        return int(self[: self.index(b" ")])

    @property
    def event(self) -> AppEvent:
        return decode_event(zlib.decompress(self.partition(b" ")[2]))


class Passing(NamedTuple):
    recorded: Recorded
    for_feed: Packed | None = None
    for_webhook: AppEvent | None = None


@dataclass
class Backlog:
    recorded: int = 0
    in_outbox: int = 0
    oldest_ms: int | None = None  # when the oldest event at either station was recorded
    is_whole: bool = True  # False means that a shard was down, so the counts are too low.

    @property
    def events(self) -> int:
        return self.recorded + self.in_outbox

    def wait_ms(self, now_ms: int) -> int:
        return 0 if self.oldest_ms is None else max(0, now_ms - self.oldest_ms)


class Outbox:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    async def backlog(self) -> Backlog:
        total = Backlog()

        async def count(partition: int) -> None:
            try:
                recorded, in_outbox, *times_ms = await self._database.run(
                    partition, _COUNT, self._stations(partition)
                )
            except Unavailable:
                total.is_whole = False
                return
            total.recorded += recorded
            total.in_outbox += in_outbox
            total.oldest_ms = min(filter(None, [total.oldest_ms, *times_ms]), default=None)

        await asyncio.gather(*map(count, range(PARTITIONS)))
        return total

    def peek(
        self, partition: int, if_recorded: Callable[[int], None], if_in_outbox: Callable[[int], None]
    ) -> None:
        """Calls each callback with the partition, if events wait at that callback's station.

        It starts no task, since polls are frequent.
        """

        def tell(reply: Reply) -> None:
            if reply.exception() is None:
                for count, on_any in zip(reply.result(), (if_recorded, if_in_outbox), strict=False):
                    if count:
                        on_any(partition)

        self._database.run(partition, _COUNT, self._stations(partition)).add_done_callback(tell)

    async def recorded(self, partition: int, count: int) -> list[Recorded]:
        """Returns a partition's oldest recorded events.

        The read waits for a replica, so that nobody is told of an act that a failover can take back.
        """
        due = ("-inf", self._time.now_ms() + _CLOCK_MARGIN_MS, "BYSCORE", "LIMIT", 0, count, "WITHSCORES")
        key = self._keys.due(partition, "event")
        found = await self._database.call(partition, "ZRANGE", key, *due, durable=True)
        return [Recorded(*pair) for pair in zip(found[::2], found[1::2], strict=True)]

    async def pass_on(self, partition: int, passings: Sequence[Passing]) -> None:
        arguments: list[Argument] = [self._time.now_ms()]
        for recorded, for_feed, for_webhook in passings:
            arguments += (*recorded, bytes(for_feed or b""), for_webhook.encode() if for_webhook else b"")
        keys = [*self._stations(partition), self._keys.due(partition, "webhook")]
        await self._database.run(partition, _PASS_ON, keys, *arguments)

    async def put_off(self, partition: int, recorded: Recorded, until_ms: int) -> None:
        await self._database.run(partition, _RELEASE, self._stations(partition)[:1], *recorded, until_ms)

    async def oldest(self, partition: int, count: int) -> list[Packed]:
        found = await self._database.call(partition, "LRANGE", self._stations(partition)[1], 0, count - 1)
        return list(map(Packed, found))

    async def drop(self, partition: int, stored: Sequence[Packed]) -> None:
        """Removes events from the outbox. Call it once SQL has stored them."""
        await self._database.run(partition, _DROP, self._stations(partition)[1:], *map(bytes, stored))

    async def file_forgetting(self, player_id: str) -> None:
        """Files the work that takes a deleted player out of all events so far."""
        partition = partition_of(player_id)
        now_ms, due = self._time.now_ms(), self._keys.due(partition, "forget")
        await self._database.call(partition, "ZADD", due, now_ms, f"{now_ms} {player_id}", durable=True)
        await self._database.call(partition, "SPUBLISH", due, now_ms)

    async def forgettings(self, partitions: Sequence[int] = range(PARTITIONS)) -> dict[str, int]:
        """Maps each deleted player to the time of the latest events that must still forget them."""
        until_ms: dict[str, int] = {}
        for partition in partitions:
            for subject in await self._database.call(
                partition, "ZRANGE", self._keys.due(partition, "forget"), 0, -1
            ):
                time_text, _, player_id = subject.decode().partition(" ")
                until_ms[player_id] = max(int(time_text), until_ms.get(player_id, 0))
        return until_ms

    async def rewrite_webhooks(self, named_id: str, rewrite: Callable[[AppEvent], AppEvent]) -> None:
        """Rewrites the unsent webhook events that hold this id."""
        pattern = b"{*" + re.sub(rb"[][*?\\]", rb"\\\g<0>", msgspec.json.encode(named_id)) + b"*"

        async def rewrite_in(partition: int) -> None:
            key, cursor = self._keys.due(partition, "webhook"), None
            while cursor != b"0":
                cursor, found = await self._database.call(
                    partition, "ZSCAN", key, cursor or 0, "MATCH", pattern
                )
                for subject in found[::2]:
                    if (rewritten := rewrite(decode_event(subject)).encode()) != subject:
                        await self._database.run(partition, _REPLACE, [key], subject, rewritten)

        await asyncio.gather(*map(rewrite_in, range(PARTITIONS)))

    def _stations(self, partition: int) -> list[str]:
        return [self._keys.due(partition, "event"), self._keys.at(partition, Key.OUTBOX)]
