"""Takes recorded app events to the webhooks and the feed. `store/app_events/outbox.py` shows the path."""

import asyncio
import heapq
from collections import defaultdict
from collections.abc import Collection

import structlog

from runtime.errors import Unavailable
from runtime.pacing import Pacer, Share
from runtime.tasks import Tasks
from services.webhooks.from_games import event_at
from store.app_events.event import AppEvent, decode_event
from store.app_events.outbox import Outbox, Packed, Passing, Recorded
from store.archive import Archive
from store.due.poll import POLL_INTERVAL_S
from store.event_feed.feed import EventFeed
from store.fleet.roster import Roster
from store.games.commit_loop import Games
from store.keys import PARTITIONS
from store.transport.database import Database
from store.transport.feed import Feed
from store.transport.time import TimeBase

EVENTS_A_PASS = 32
EVENTS_A_TRANSACTION = 128
_LEAST_READ = 8  # At least this many events are read from each outbox, even when many outboxes have some.
_GATHER_S = 0.02  # Events that arrive within this time share a transaction.
_STEPS_A_POLL = 4
_SQL_RETRY_S = 1.0
_FAULT_RETRY_MS = 3_600_000
# A game's own commits file these two as webhooks, so the relay must not file them again.
_FILED_BY_COMMITS = ("game.started", "game.finished")
log = structlog.get_logger()


class Relay:
    def __init__(
        self,
        database: Database,
        time: TimeBase,
        roster: Roster,
        feed: Feed,
        pacer: Pacer,
        archive: Archive,
        games: Games,
        outbox: Outbox,
        event_feed: EventFeed,
        tasks: Tasks,
        webhook_types: Collection[str],
    ) -> None:
        self._time, self._roster, self._pacer, self._tasks = time, roster, pacer, tasks
        self._archive, self._games, self._outbox, self._event_feed = archive, games, outbox, event_feed
        self._own_webhook_types = webhook_types
        # These sets hold partitions: those with recorded events to pass on, those whose events are being
        # passed on, and those whose outbox has events for the feed.
        self._to_pass: set[int] = set()
        self._passing: set[int] = set()
        self._to_store: set[int] = set()
        self._has_to_store = asyncio.Event()
        self._polled = 0
        for partition in range(PARTITIONS):
            feed.subscribe(partition, database.keys.due(partition, "event"), _Nudges(self, partition))
        self._tasks.every(POLL_INTERVAL_S / _STEPS_A_POLL, self._poll)

    @property
    def _webhook_types(self) -> set[str]:
        """A scorekeeper without `--webhook-url` files the webhooks that other processes want."""
        return {*(self._own_webhook_types or self._roster.wanted_webhook_types)} - {*_FILED_BY_COMMITS}

    def fill_feed(self, may_write: asyncio.Event) -> None:
        async def store_some() -> None:
            await self._has_to_store.wait()
            await may_write.wait()
            await asyncio.sleep(_GATHER_S)
            while self._to_store:
                partitions, self._to_store = list(self._to_store), set()
                try:
                    await self._store_batch(partitions)
                except Unavailable:
                    # The partitions are retried together, so that the oldest events still go first.
                    self._to_store.update(partitions)
                    await asyncio.sleep(_SQL_RETRY_S)
            self._has_to_store.clear()

        self._tasks.every(0, store_some)

    def look_at(self, partition: int) -> None:
        self._to_pass.add(partition)
        if partition not in self._passing:
            self._passing.add(partition)
            self._tasks.spawn(self._pass_all(partition))

    async def _poll(self) -> None:
        """Checks a few partitions, for events whose nudge was lost or whose relay has died."""
        self._polled = (self._polled + 1) % _STEPS_A_POLL
        for partition in range(self._polled, PARTITIONS, _STEPS_A_POLL):
            self._outbox.peek(partition, self.look_at, self._expect_in_outbox)

    def _expect_in_outbox(self, partition: int) -> None:
        self._to_store.add(partition)
        self._has_to_store.set()

    async def _pass_all(self, partition: int) -> None:
        try:
            while partition in self._to_pass:
                self._to_pass.remove(partition)
                if recorded := await self._outbox.recorded(partition, EVENTS_A_PASS):
                    # Building a game's view is slow, and this loop may also serve moves, so it is paced.
                    await self._pacer.run(self._pass_on(partition, recorded), Share("app events", ""))
                if len(recorded) == EVENTS_A_PASS:
                    self._to_pass.add(partition)
        finally:
            self._passing.remove(partition)

    async def _pass_on(self, partition: int, recorded: list[Recorded]) -> None:
        has_feed = self._archive.name is not None or await self._archive.claimed_id() is not None
        passings = []
        for one in recorded:
            try:
                passings.append(await self._passing_of(one, has_feed))
            except Unavailable:
                raise
            except Exception:  # One faulty event must not hold up all the others.
                log.exception("event_not_relayed", subject=one.subject[:80].decode(errors="replace"))
                await self._outbox.put_off(partition, one, self._time.now_ms() + _FAULT_RETRY_MS)
        await self._outbox.pass_on(partition, passings)
        if has_feed:
            self._expect_in_outbox(partition)

    async def _passing_of(self, recorded: Recorded, has_feed: bool) -> Passing:
        is_whole = recorded.subject.startswith(b"{")
        is_wanted = has_feed or is_whole or self._webhook_types - {"turn.waiting"}
        if not is_wanted or (event := await self._event_of(recorded.subject, is_whole)) is None:
            return Passing(recorded)
        for_webhook = event if event.type in self._webhook_types else None
        return Passing(recorded, Packed.of(event, recorded) if has_feed else None, for_webhook)

    async def _event_of(self, subject: bytes, is_whole: bool) -> AppEvent | None:
        if is_whole:
            await asyncio.sleep(0)
            return decode_event(subject)
        game_id, seq = subject.decode().split()
        game = await self._games.find(game_id)
        return game and event_at(game, int(seq))

    async def _store_batch(self, partitions: list[int]) -> None:
        """Moves the oldest events of these partitions' outboxes to the feed.

        An outbox whose shard is down is left for a later poll.
        """
        self._archive.any_tables()  # This raises while SQL is known to be down, so no outbox is read in vain.
        count = max(_LEAST_READ, EVENTS_A_TRANSACTION // len(partitions))
        replies = await asyncio.gather(
            *(self._outbox.oldest(partition, count) for partition in partitions), return_exceptions=True
        )
        found = {
            part: reply for part, reply in zip(partitions, replies, strict=True) if isinstance(reply, list)
        }
        batch = oldest_first(found, count)
        if not batch:
            return
        await self._event_feed.append([packed.event for _, packed in batch])
        stored: defaultdict[int, list[Packed]] = defaultdict(list)
        for partition, packed in batch:
            stored[partition].append(packed)
        self._to_store |= {part for part, read in found.items() if len(read) == count or read != stored[part]}
        await asyncio.gather(*(self._outbox.drop(part, some) for part, some in stored.items() if some))


def oldest_first(found: dict[int, list[Packed]], read_count: int) -> list[tuple[int, Packed]]:
    """Merges the events that were read from each outbox, oldest first.

    It stops at the last event read from an outbox that may hold more, since an unread event could be next.
    """
    fronts = [[(partition, packed) for packed in read] for partition, read in found.items()]
    batch: list[tuple[int, Packed]] = []
    for partition, packed in heapq.merge(*fronts, key=lambda pair: pair[1].recorded_ms):
        batch.append((partition, packed))
        is_last_read = len(found[partition]) == read_count and packed is found[partition][-1]
        if is_last_read or len(batch) == EVENTS_A_TRANSACTION:
            break
    return batch


class _Nudges:
    def __init__(self, relay: Relay, partition: int) -> None:
        self._relay, self._partition = relay, partition

    def on_message(self, payload: bytes) -> None:
        self._relay.look_at(self._partition)

    def on_subscribed(self) -> None:
        pass  # The next poll finds whatever was missed before the subscription.
