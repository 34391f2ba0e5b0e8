"""One watched game on one service. Each watcher gets every event in order, or else a snapshot.

A channel holds the game as its watchers know it. Pub/sub advances that copy quickly. Whenever a message may
have been missed, the channel reads the game's log from Redis.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence

from prometheus_client import Counter

from games import log
from games.errors import Refusal
from games.events import event_of, snapshot_of
from games.game import Game, Step
from runtime.errors import Unavailable
from runtime.pacing import CATCH_UP, Pacer, Share
from runtime.tasks import Tasks
from services.live.packets import Packet
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.games.records import CommandResult, Records
from store.keys import partition_of
from store.record_format import version_of
from store.transport.feed import Feed
from store.transport.time import TimeBase

_SPECTATORS_A_TURN = 16  # Delivery then yields to the event loop, so that a crowd never holds up a move.
_DELIVERY_S = 0.000_025  # the cost of a write to one watcher, which happens after the timed step has ended
_MOST_EVENTS_CAUGHT_UP = 48  # Watchers who are further behind get a snapshot.
_MAX_CROWD_BACKLOG = 200
_RETRY_S = 0.25

CATCH_UPS = Counter(
    "arbiter_catch_ups_total", "Times that watchers were served from the log, not pub/sub", ["by"]
)
_BY_EVENTS, _BY_SNAPSHOT = CATCH_UPS.labels("events"), CATCH_UPS.labels("snapshot")


class Watch:
    """One connection's interest in a game. `deliver` must neither wait nor raise."""

    __slots__ = ("channel", "charge", "deliver", "is_open", "player_id")

    def __init__(self, channel: "GameChannel", deliver: Callable[[Packet], None]) -> None:
        # `deliver` is what the watcher passed to `Hub.watch`. For a socket that is `Watches._deliver`.
        self.channel, self.deliver, self.is_open = channel, deliver, True
        self.player_id: str | None = None  # set only if the watcher is one of the game's players
        self.charge: Callable[[float], object] | None = None  # bills the watcher for a delivery

    @property
    def game(self) -> Game:
        """The game up to the last event delivered. Read it before the next `await`, to miss no event."""
        assert self.channel.game is not None
        return self.channel.game

    def close(self) -> None:
        self.is_open = False
        self.channel.remove(self)

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class GameChannel:
    __slots__ = (
        "_crowd",
        "_earlier",
        "_feed",
        "_games",
        "_pacer",
        "_player_watches",
        "_presence",
        "_records",
        "_syncs_wanted",
        "_tasks",
        "_time",
        "answers",
        "changed",
        "delayed",
        "game",
        "game_id",
        "holds",
        "name",
        "partition",
        "ready",
        "watches",
    )

    def __init__(
        self,
        time: TimeBase,
        feed: Feed,
        presence: Presence,
        pacer: Pacer,
        records: Records,
        games: Games,
        tasks: Tasks,
        game_id: str,
    ) -> None:
        self._time, self._feed, self._presence, self._pacer = time, feed, presence, pacer
        self._records, self._games, self._tasks = records, games, tasks
        self.game_id, self.partition = game_id, partition_of(game_id)
        self.name = records.channel_of(game_id)
        self.game: Game | None = None
        # This is the game at the cursor of the first watcher who resumed. After an outage their opponent
        # usually resumes from the same cursor, which then needs no replay.
        self._earlier: Game | None = None
        self.watches: dict[Watch, bool] = {}  # The value says whether the watcher is one of the players.
        self.delayed: GameChannel | None = None  # the channel of this game's delayed spectators, if any
        self._player_watches: dict[str, int] = {}  # how many of the watches each player has
        self.answers: dict[bytes, asyncio.Future[CommandResult]] = {}
        self.holds = 0  # the number of requests that keep the channel subscribed without a watch
        self.changed = True  # whether the channel has advanced or been used since the last periodic check
        self.ready: asyncio.Event | None = asyncio.Event()  # None once subscribed
        self._syncs_wanted = 0
        self._crowd: deque[tuple[list[Packet], list[Watch]]] | None = None

    @property
    def is_live(self) -> bool:
        return self.game is None or self.game.outcome is None

    @property
    def is_behind(self) -> bool:
        return self._syncs_wanted > 0

    def on_subscribed(self) -> None:
        if self.ready is not None:
            self.ready.set()
            self.ready = None
        if self.game is not None or self.holds:
            self.resync()

    def on_message(self, payload: bytes) -> None:
        notice = self._records.read_notice(payload)
        if notice is None:
            return
        if self.game is not None and notice.previous_version == version_of(self.game):
            turn_seq = self.game.turn_seq
            self._advance(list(log.follow(self.game, notice.entries, notice.count)))
            self._records.remember(self.game)
            if self.game.turn_seq != turn_seq and self.is_watched_by(self.game.seat_to_move.id):
                self._records.withdraw_turn_notice(self.game)
        else:
            self.resync()
        self._answer(notice.answer)

    def on_commit(self, steps: Sequence[Step], answer: CommandResult | None) -> None:
        if steps and self.game is not None and steps[0].before.checksum == self.game.checksum:
            self._advance(steps)
        elif steps:
            self.resync()
        self._answer(answer)

    def is_watched_by(self, player_id: str) -> bool:
        return player_id in self._player_watches and self._presence.holds(player_id)

    def add(self, watch: Watch) -> None:
        self.watches[watch] = watch.player_id is not None
        if watch.player_id is not None:
            self._player_watches[watch.player_id] = self.watches_of(watch.player_id) + 1

    def remove(self, watch: Watch) -> None:
        if self.watches.pop(watch, False) and watch.player_id is not None:
            self._player_watches[watch.player_id] -= 1
            if not self._player_watches[watch.player_id]:
                del self._player_watches[watch.player_id]

    def watches_of(self, player_id: str) -> int:
        return self._player_watches.get(player_id, 0)

    def serves_both_players(self) -> bool:
        """Whether both players watch here, so that a commit is published only if another process listens.

        If that process's subscription has broken unnoticed, its watchers wait for the periodic check.
        """
        has_both = len(self._player_watches) == 2
        return has_both and self._feed.is_listening(self.partition, self.name)

    def resync(self) -> None:
        self._syncs_wanted += 1
        if self._syncs_wanted == 1:
            self._tasks.spawn(self._sync_until_sure())

    async def sync_or_retry(self) -> None:
        try:
            await self._sync_in_turn()
        except Exception:
            self.resync()  # `resync` retries in the background.

    async def sync(self) -> None:
        """Brings the watchers up to what Redis holds. Raises Refusal."""
        if self.game is not None and self._records.last_seen(self.game_id) is None:
            self._records.remember(self.game)  # With the game cached, the read below need not replay the log.
        self.adopt(self.game, await self._games.get_current(self.game_id))

    def keep_if_at(self, since: str | int | None) -> None:
        """Keeps this process's copy of the game for `earlier_at`, if that copy is at a watcher's cursor."""
        known = self.game or self._records.cached(self.game_id)
        if self._earlier is None and known is not None and known.cursor == since:
            self._earlier = known

    def earlier_at(self, since: str | int | None) -> Game | None:
        """Returns the game as it was at this cursor, if that is at hand. Finding it by replay costs far more."""
        earlier = self._earlier
        return earlier if earlier is not None and earlier.cursor == since else None

    def adopt(self, known: Game | None, stored: Game) -> None:
        """Brings the watchers up to `stored`. `known` is what they had when the reading of `stored` began."""
        if self.game is None:
            self.game = stored
        elif stored.log.startswith(self.game.log) and stored.seq - self.game.seq <= _MOST_EVENTS_CAUGHT_UP:
            if steps := list(log.steps_between(self.game, stored)):
                _BY_EVENTS.inc()
                self._advance(steps)
        elif self.game is known or not self.game.log.startswith(stored.log):
            # The stored log is not just an older copy of ours: it is far ahead, or was rewound or rewritten.
            _BY_SNAPSHOT.inc()
            # A rewrite, as when a seat passes to an account, leaves the turn as the watchers knew it.
            known_turn = (self.game.turn_seq, self.game.turn_began_ms)
            self.game = stored
            self._send([self._snapshot(begins_turn=known_turn != (stored.turn_seq, stored.turn_began_ms))])

    async def _sync_in_turn(self) -> None:
        """Syncs under the pacer, or all the channels that sync after an outage could cause another."""
        await self._pacer.run(self.sync(), Share(CATCH_UP, self.game_id))

    async def _sync_until_sure(self) -> None:
        while self._syncs_wanted:
            wanted = self._syncs_wanted
            try:
                await self._sync_in_turn()
            except Unavailable:
                await asyncio.sleep(_RETRY_S)
                if self.watches:
                    continue
            except Refusal:
                pass  # The game has expired, and its watchers have had all its events.
            except Exception:
                self._syncs_wanted = 0  # `resync` starts this task again only if the count is zero.
                raise
            self._syncs_wanted -= wanted

    def _answer(self, answer: CommandResult | None) -> None:
        if answer is not None and (waiter := self.answers.pop(answer.id, None)) is not None:
            waiter.set_result(answer)

    def _snapshot(self, *, begins_turn: bool) -> Packet:
        assert self.game is not None
        return Packet(snapshot_of(self.game, self._time.now_ms()), self.game, begins_turn)

    def _advance(self, steps: Sequence[Step]) -> None:
        if steps:
            self.game, self.changed = steps[-1].after, True
            if self.watches:
                packets = [
                    Packet(event_of(step), step.after, step.after.turn_seq == step.after.seq)
                    for step in steps
                ]
                self._send(packets)

    def _send(self, packets: list[Packet]) -> None:
        at_once = list(self.watches)
        if len(at_once) > _SPECTATORS_A_TURN or self._crowd is not None:
            self._send_to_crowd(packets, [watch for watch in at_once if not self.watches[watch]])
            at_once = [watch for watch in at_once if self.watches[watch]]
        for_players = packets
        if packets[-1].game.chat_lines:
            for_players = [packet.with_private_chat() for packet in packets]
        for watch in at_once:
            for packet in packets if watch.player_id is None else for_players:
                watch.deliver(packet)
        if len(at_once) > 2 and (share := self._pacer.current) is not None:
            self._pacer.spend(share, len(at_once) * _DELIVERY_S)

    def _send_to_crowd(self, packets: list[Packet], spectators: list[Watch]) -> None:
        if self._crowd is None:
            self._crowd = deque()
            share = Share("crowds", self.game_id)
            self._tasks.spawn(self._pacer.run(self._serve_crowd(self._crowd, share), share))
        if len(self._crowd) >= _MAX_CROWD_BACKLOG:
            self._crowd.clear()
            packets = [self._snapshot(begins_turn=False)]
        self._crowd.append((packets, spectators))

    async def _serve_crowd(self, backlog: deque[tuple[list[Packet], list[Watch]]], share: Share) -> None:
        while backlog:
            packets, spectators = backlog.popleft()
            while backlog and backlog[0][1] == spectators:  # One write then carries several events.
                packets = packets + backlog.popleft()[0]
            for first in range(0, len(spectators), _SPECTATORS_A_TURN):
                await asyncio.sleep(0)
                for watch in spectators[first : first + _SPECTATORS_A_TURN]:
                    for packet in packets if watch.is_open else ():
                        watch.deliver(packet)
                    if watch.charge is not None:
                        watch.charge(_DELIVERY_S)
                self._pacer.spend(share, _SPECTATORS_A_TURN * _DELIVERY_S)
        self._crowd = None
