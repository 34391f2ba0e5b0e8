"""The games that are watched on this service, and the slow check that none has fallen behind."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from games.errors import Refusal
from runtime.pacing import Pacer
from runtime.tasks import Tasks, in_waves, wait_for_event
from services.live.channel import GameChannel, Watch
from services.live.delayed_channel import DelayedChannel
from services.live.packets import Packet
from store.fleet.heartbeats import HeartbeatLog
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.games.records import CommandResult, Queued, Records
from store.keys import PARTITIONS
from store.record_format import version_of
from store.transport.feed import Feed
from store.transport.time import TimeBase

# How often a quiet game is compared with Redis. If its last message was lost, nothing else would show that.
CHECK_PERIOD_S = 2.0
_CHANNELS_A_STEP = 400
_SUBSCRIBE_PATIENCE_S = 0.25

C = TypeVar("C", bound=GameChannel)


class Hub:
    def __init__(
        self,
        time: TimeBase,
        feed: Feed,
        presence: Presence,
        pacer: Pacer,
        records: Records,
        games: Games,
        tasks: Tasks,
        channels: dict[str, GameChannel],
        most_own_watches: int | None,
    ) -> None:
        """The hub fills `channels`, by game id. `Records` reads it, to tell a channel of each commit."""
        self._time, self._feed, self._presence, self._pacer = time, feed, presence, pacer
        self._records, self._games, self._tasks = records, games, tasks
        self._channels, self._most_own_watches = channels, most_own_watches
        self._recovered_partitions: set[int] = set()
        self._tasks.every(0, self._check_channels)

    async def watch(
        self,
        game_id: str,
        player_id: str | None,
        deliver: Callable[[Packet], None],
        since: str | int | None = None,
        *,
        is_delayed: bool = False,
    ) -> Watch:
        """Delivers every event after `Watch.game`, until the watch is closed. Raises Refusal.

        `since` is the cursor of a watcher who resumes. It only saves a replay: see `GameChannel.earlier_at`.
        """
        with self._holding(game_id) as channel:
            channel.keep_if_at(since)
            await channel.sync()
        if is_delayed:
            channel = self._delayed(channel)
        watch = Watch(channel, deliver)
        share = self._pacer.current
        watch.charge = share.charge if share else None
        if player_id is not None and watch.game.find_side(player_id) is not None:
            # A player's watches are served before anything else runs, so their number needs a bound.
            watch.player_id, most = player_id, self._most_own_watches
            if most is not None and channel.watches_of(player_id) >= most:
                raise Refusal(
                    "too_many_at_once",
                    f"You may watch a game of yours {most} times at once.",
                    retry_after_s=5,
                    limit=most,
                )
        channel.add(watch)
        return watch

    async def deliver_all(self, game_id: str) -> None:
        """Brings the game's watchers up to what Redis holds, without applying a due credit or flag."""
        if (channel := self._channels.get(game_id)) and channel.watches:
            channel.adopt(channel.game, await self._games.get(game_id))

    async def submit(
        self, game_id: str, queued: Queued, *, is_new: bool, timeout_s: float
    ) -> CommandResult | None:
        """Queues a command for the matchmaker if `is_new`, and returns its result, or None on a timeout."""
        with self._holding(game_id) as channel:
            if channel.ready is not None:
                # The matchmaker may answer at once, and only a confirmed subscription would hear it.
                await wait_for_event(channel.ready, _SUBSCRIBE_PATIENCE_S)
            waiter = channel.answers.setdefault(queued.id, asyncio.get_running_loop().create_future())
            try:
                if is_new:
                    await self._records.enqueue(game_id, queued)
                await asyncio.wait([waiter], timeout=timeout_s)
            finally:
                if channel.holds == 1:
                    channel.answers.clear()
        return waiter.result() if waiter.done() else None

    def _new(self, kind: type[C], game_id: str) -> C:
        return kind(
            self._time,
            self._feed,
            self._presence,
            self._pacer,
            self._records,
            self._games,
            self._tasks,
            game_id,
        )

    def _delayed(self, live: GameChannel) -> GameChannel:
        if live.delayed is None or not live.delayed.watches:
            live.delayed = delayed = self._new(DelayedChannel, live.game_id)
            delayed.follow(live)
        return live.delayed

    @contextlib.contextmanager
    def _holding(self, game_id: str) -> Iterator[GameChannel]:
        channel = self._channels.get(game_id)
        if channel is None:
            channel = self._channels[game_id] = self._new(GameChannel, game_id)
            self._feed.subscribe(channel.partition, channel.name, channel)
        channel.holds += 1
        try:
            yield channel
        finally:
            channel.holds -= 1
            channel.changed = True

    def on_outage(self, beats: HeartbeatLog) -> None:
        # In a Cluster the heartbeat logs of all 64 partitions recover together, and one pass serves them all.
        if not self._recovered_partitions:
            self._tasks.spawn(self._sync_recovered())
        self._recovered_partitions.update(beats.partitions)

    async def _sync_recovered(self) -> None:
        """Reads each watched live game, which books its credit for the outage and sends the new clock."""
        partitions, self._recovered_partitions = self._recovered_partitions, set()
        channels = [
            channel
            for channel in self._channels.values()
            if channel.watches and channel.is_live and channel.partition in partitions
        ]
        await in_waves(channels, GameChannel.sync_or_retry)

    async def _check_channels(self) -> None:
        """Checks every channel once, in as few short steps as it can: waking costs more than a check."""
        partitions: defaultdict[int, list[GameChannel]] = defaultdict(list)
        for channel in self._channels.values():
            partitions[channel.partition].append(channel)
        steps = min(1 + len(self._channels) // _CHANNELS_A_STEP, PARTITIONS)
        for step in range(steps):
            await asyncio.sleep(CHECK_PERIOD_S / steps)
            for partition in list(partitions)[step::steps]:
                self._check(partition, partitions[partition])

    def _check(self, partition: int, channels: list[GameChannel]) -> None:
        """Compares the quiet channels with Redis, and drops the unused ones.

        A channel is kept for a while after its last watcher has left, for the next long poll.
        """
        quiet = []
        for channel in channels:
            if channel.changed:
                channel.changed = False
            elif channel.watches:
                quiet.append(channel)
            elif not channel.holds:
                del self._channels[channel.game_id]
                self._feed.unsubscribe(channel.name)
        if quiet:
            self._tasks.spawn(self._compare(partition, quiet))

    async def _compare(self, partition: int, channels: list[GameChannel]) -> None:
        versions = await self._records.stored_versions(partition, (one.game_id for one in channels))
        for channel, stored in zip(channels, versions, strict=True):
            if channel.game is not None and stored != version_of(channel.game):
                channel.resync()
