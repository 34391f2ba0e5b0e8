"""One watched game on one service. Each watcher gets every event in order, or else a snapshot.

A channel holds the game as its watchers know it. Pub/sub moves it on quickly, and whenever that is
in doubt, Redis's log says what is true.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence

from prometheus_client import Counter

from games import log
from games.errors import Refusal
from games.events import event_of, snapshot_of
from games.game import Game, Step
from runtime.pacing import Pacer, Share
from runtime.tasks import Tasks
from services.live.packets import Packet
from store.errors import Unavailable
from store.games.commit_loop import Games
from store.games.records import CommandResult, Records
from store.keys import partition_of
from store.record_format import version_of
from store.transport.feed import Feed
from store.transport.time import TimeBase

_SPECTATORS_A_TURN = 16  # of the event loop, so that a crowd never holds up a move
_DELIVERY_S = 0.000_025  # for the write to a watcher, which comes after the step that asked for it
_MOST_EVENTS_CAUGHT_UP = 48  # watchers who are further behind get a snapshot
_MAX_CROWD_BACKLOG = 200
_RETRY_S = 0.25

CATCH_UPS = Counter(
    "arbiter_catch_ups_total", "Times that watchers were served from the log, not pub/sub", ["by"]
)
_BY_EVENTS, _BY_SNAPSHOT = CATCH_UPS.labels("events"), CATCH_UPS.labels("snapshot")


class Watch:
    """`deliver` must not wait, or raise."""

    __slots__ = ("channel", "charge", "deliver", "is_open", "player_id")

    def __init__(self, channel: "GameChannel", deliver: Callable[[Packet], None]) -> None:
        self.channel, self.deliver, self.is_open = channel, deliver, True
        self.player_id: str | None = None  # if it is one of the game's players who watches
        self.charge: Callable[[float], object] | None = None  # bills the watcher for a delivery

    @property
    def game(self) -> Game:
        """The game up to the last event delivered. Read it before the next `await`, to begin without a gap."""
        assert self.channel.game is not None
        return self.channel.game

    def close(self) -> None:
        self.is_open = False
        self.channel.watches.pop(self, None)

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class GameChannel:
    __slots__ = (
        "_crowd",
        "_feed",
        "_games",
        "_pacer",
        "_records",
        "_syncs_wanted",
        "_tasks",
        "_time",
        "answers",
        "changed",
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
        pacer: Pacer,
        records: Records,
        games: Games,
        tasks: Tasks,
        game_id: str,
    ) -> None:
        self._time, self._feed, self._pacer = time, feed, pacer
        self._records, self._games, self._tasks = records, games, tasks
        self.game_id, self.partition = game_id, partition_of(game_id)
        self.name = self._records.channel_of(game_id)
        self.game: Game | None = None
        self.watches: dict[Watch, bool] = {}  # true for a player's
        self.answers: dict[bytes, asyncio.Future[CommandResult]] = {}
        self.holds = 0  # requests that are using it without a watch, and so keep it subscribed
        self.changed = True  # since the last periodic check
        self.ready: asyncio.Event | None = asyncio.Event()  # None once subscribed
        self._syncs_wanted = 0
        self._crowd: deque[tuple[list[Packet], list[Watch]]] | None = None

    @property
    def is_live(self) -> bool:
        return self.game is None or self.game.outcome is None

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
            self._advance(list(log.follow(self.game, notice.entries, notice.count)))
            self._records.remember(self.game)
        else:
            self.resync()
        self._answer(notice.answer)

    def on_commit(self, steps: Sequence[Step], answer: CommandResult | None) -> None:
        if steps and self.game is not None and steps[0].before.checksum == self.game.checksum:
            self._advance(steps)
        elif steps:
            self.resync()
        self._answer(answer)

    def serves_both_players(self) -> bool:
        """Should the subscription have broken unnoticed, another service's watchers wait for the periodic check."""
        if len(self.watches) != 2:
            return False
        first, second = self.watches
        has_both = bool(first.player_id and second.player_id and first.player_id != second.player_id)
        return has_both and self._feed.is_listening(self.partition, self.name)

    def resync(self) -> None:
        self._syncs_wanted += 1
        if self._syncs_wanted == 1:
            self._tasks.spawn(self._sync_until_sure())

    async def sync_or_retry(self) -> None:
        try:
            await self._sync_in_turn()
        except Exception:
            self.resync()  # it retries in the background

    async def sync(self) -> None:
        """Brings the watchers up to what Redis holds. Raises Refusal."""
        if self.game is not None and self._records.last_seen(self.game_id) is None:
            self._records.remember(self.game)  # which saves its replay
        self.adopt(self.game, await self._games.get_current(self.game_id))

    def adopt(self, known: Game | None, stored: Game) -> None:
        """`known` is what the watchers had when the reading of `stored` began."""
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
        """After an outage every channel syncs at once, which must not cause the next."""
        await self._pacer.run(self.sync(), Share("catch-up", self.game_id))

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
                pass  # it has expired, and its watchers know all that there was
            except Exception:
                self._syncs_wanted = 0  # `resync` starts this task only from zero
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
                self._send(
                    [
                        Packet(event_of(step), step.after, step.after.turn_seq == step.after.seq)
                        for step in steps
                    ]
                )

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
            while backlog and backlog[0][1] == spectators:  # one write then carries several events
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
