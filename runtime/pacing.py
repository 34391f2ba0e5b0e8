"""Shares the event loop out, so that nobody's work holds up everybody else's.

Paced work belongs to a tenant, such as the requests from one address. A tenant that asks for little never
waits. A tenant that has used up its burst gets a slice of each turn of the loop, and what it wants beyond that
waits for later turns. While nobody else is being served, the next turn comes at once. Otherwise it comes after
a rest, since a move takes several turns of the loop and should not meet a slice in each.
Within a tenant, the lane that has lately used least goes first.

A step, which is what a coroutine does between two `await`s that wait, cannot be interrupted. So long work
must still be cut up, with `await asyncio.sleep(0)`.
"""

import asyncio
import heapq
import itertools
import types
from collections.abc import Awaitable, Callable, Generator
from time import monotonic, perf_counter, thread_time
from typing import Any, TypeVar

from prometheus_client import Counter, Histogram

from runtime.buckets import Buckets

# These two tenants' work comes by the thousand after an outage, and waits while players queue to come back.
CATCH_UP, CREDITS = "catch-up", "credits"
_RUSH_ENDS_AFTER_S = 0.25
SLICE_S = 0.000_5  # what a busy tenant may use in one turn of the loop
BURST_S = 0.008  # what a tenant may use at once before it must take turns
_MODEST_PART = 0.2  # a tenant that uses less of the loop than this earns its burst back
_REST_S = 0.001  # the pause between two slices, while other players are moving
_ALONE_AFTER_S = 1.0  # Slices need no pause once no other player has moved for this long.
_WAKING_S = 0.000_02  # what it costs to wait for a turn
_LONG_STEP_S = 0.002
_MOST_WALL_TIME_S = 0.001
_MOST_DEBT_S = 0.01  # how much of an overrun is taken out of later slices
_USUAL_STEP_S = 0.0001  # the guess at a step that has not run yet
_MOVE_S = 0.000_2
_FAIR_LANES = 300  # a lane that uses under 1/300 of the loop is never put behind later arrivals
_MOST_WOKEN = 64
_FLOOD = 8  # a tenant with this many steps waiting is delaying itself
_MOST_LANES_REMEMBERED = 10_000

T = TypeVar("T")

PACED_TURNS = Counter(
    "arbiter_paced_turns_total", "Turns of the loop in which a tenant was held to its slice"
)
LONG_STEP_SECONDS = Histogram(
    "arbiter_long_step_seconds",
    "Processor time for which a client's work held the loop at one go, where that is over 2 ms",
    buckets=(0.003, 0.005, 0.01, 0.025, 0.05, 0.1, 1),
)


class Share:
    """Says to whom work belongs. `charge` is told the processor time of each step, in seconds."""

    __slots__ = ("charge", "held_s", "is_limited", "lane", "tenant")

    def __init__(self, tenant: str, lane: str = "", charge: Callable[[float], object] | None = None) -> None:
        self.tenant, self.lane, self.charge = tenant, lane, charge
        self.is_limited = charge is not None  # whether this is a client's work, and limits apply
        self.held_s = 0.0  # how long the work has waited behind a flood from its own tenant


class _Queue:
    """The steps that wait in a tenant which has used up its burst. This is virtual clock scheduling."""

    __slots__ = ("lane_clocks_s", "used_s", "waiting", "width")

    def __init__(self, used_s: float) -> None:
        self.used_s = used_s  # What exceeds this turn's slice is taken from later slices.
        self.waiting: list[tuple[float, int, asyncio.Future[None]]] = []  # a heap
        self.lane_clocks_s: dict[str, float] = {}
        self.width = 8  # how many steps are thought to fit into a slice

    def advance(self, lane: str, used_s: float) -> float:
        """Returns the lane's place in the queue, as an instant, and puts its next place back for `used_s`."""
        now_s = monotonic()
        if len(self.lane_clocks_s) > _MOST_LANES_REMEMBERED:
            latest = heapq.nlargest(_FAIR_LANES, self.lane_clocks_s.items(), key=lambda item: item[1])
            self.lane_clocks_s = dict(latest)
        shown_s = max(now_s, self.lane_clocks_s.get(lane, now_s))
        self.lane_clocks_s[lane] = shown_s + used_s * _FAIR_LANES
        return shown_s


class Pacer:
    def __init__(self) -> None:
        self.current: Share | None = None  # whose step is running
        self.queues: dict[str, _Queue] = {}  # a tenant is here for as long as its work must wait
        self._rested_at_s = Buckets()  # when each tenant will have its whole burst again
        self._tickets = itertools.count()
        self._modest_move_s = -_ALONE_AFTER_S  # when a player who is not being held back last moved
        self._rush_until_s = 0.0

    async def run(self, work: Awaitable[T], share: Share | None) -> T:
        """Paces `work` under `share`. A nested call keeps the outer share; a new task does not inherit it."""
        return await (self._drive(work.__await__(), share) if share and self.current is None else work)

    def note_rush(self) -> None:
        """Notes that a player has just had to queue to come back after an outage."""
        self._rush_until_s = monotonic() + _RUSH_ENDS_AFTER_S

    @property
    def is_in_a_rush(self) -> bool:
        return monotonic() < self._rush_until_s

    def waiting_in(self, tenant: str) -> int:
        queue = self.queues.get(tenant)
        return len(queue.waiting) if queue else 0

    def spend(self, share: Share, used_s: float) -> None:
        """Counts the time of a step, or of work outside any step, such as the writes that a step causes."""
        if share.charge is not None:
            share.charge(used_s)
            if used_s > _LONG_STEP_S:
                LONG_STEP_SECONDS.observe(used_s)
        tenant, now_s = share.tenant, monotonic()
        owed_s = max(0.0, self._rested_at_s.get(tenant, now_s) - now_s) * _MODEST_PART + used_s
        self._rested_at_s[tenant] = now_s + min(owed_s, 2 * BURST_S) / _MODEST_PART
        if (queue := self.queues.get(tenant)) is not None:
            queue.used_s += used_s
            queue.advance(share.lane, min(used_s, _MOST_DEBT_S))
        elif owed_s > BURST_S:
            self.queues[tenant] = _Queue(used_s)
            asyncio.get_running_loop().call_soon(self._next_turn, tenant)
        else:
            self._rested_at_s.sweep(now_s)

    def pass_move(self, share: Share) -> bool:
        """Returns whether a move may run unpaced, since its tenant is not being held back.

        Timing a move's steps would cost a tenth as much as the move, so such a move is counted at a flat
        rate. It also makes busy tenants rest between their slices.
        """
        if share.tenant in self.queues:
            return False
        self._modest_move_s = monotonic()
        self.spend(share, _MOVE_S)
        return True

    def spend_wall_time(self, share: Share, elapsed_s: float) -> None:
        """Counts work that is always short, with a cap: a long time means that the process was paused."""
        self.spend(share, min(elapsed_s, _MOST_WALL_TIME_S))

    @types.coroutine
    def _drive(self, work: Generator[Any, Any, T], share: Share) -> Generator[Any, None, T]:
        """Stands between a task and its coroutine, to time each step and to hold it back."""
        error: BaseException | None = None
        try:
            while True:
                if share.tenant in self.queues:
                    error = (yield from self._await_turn(share)) or error
                # Processor time leaves out the system's pauses, but costs a system call.
                clock = perf_counter if share.charge is None else thread_time
                self.current, started_s = share, clock()
                try:
                    awaited = work.send(None) if error is None else work.throw(error)
                except StopIteration as stop:
                    return stop.value  # type: ignore[no-any-return]
                finally:
                    self.current = error = None
                    (self.spend if clock is thread_time else self.spend_wall_time)(share, clock() - started_s)
                try:
                    yield awaited
                except (Exception, asyncio.CancelledError) as thrown:
                    error = thrown
        finally:
            work.close()

    def _await_turn(self, share: Share) -> Generator[Any, None, asyncio.CancelledError | None]:
        """Waits for the share's turn, and returns any cancellation that came meanwhile.

        A cancellation waits too, because a thousand sockets that close at once are work like any other.
        """
        tenant, cancellation = share.tenant, None
        place_s, since_s = self.queues[tenant].advance(share.lane, _USUAL_STEP_S), monotonic()
        is_behind_a_flood = self.waiting_in(tenant) >= _FLOOD
        while (queue := self.queues.get(tenant)) is not None:
            turn = asyncio.get_running_loop().create_future()
            heapq.heappush(queue.waiting, (place_s, next(self._tickets), turn))
            try:
                yield from turn.__await__()
            except asyncio.CancelledError as error:
                cancellation = error
                continue
            if queue.used_s < SLICE_S:
                queue.used_s += _WAKING_S
                break
            queue.width -= 1
        if is_behind_a_flood:
            share.held_s += monotonic() - since_s
        try:
            return cancellation
        finally:
            del cancellation  # Its traceback refers to this frame, which would make a reference cycle.

    def _next_turn(self, tenant: str) -> None:
        if tenant in (CATCH_UP, CREDITS) and self.is_in_a_rush:
            asyncio.get_running_loop().call_later(_RUSH_ENDS_AFTER_S, self._next_turn, tenant)
            return
        PACED_TURNS.inc()
        queue = self.queues[tenant]
        queue.used_s = max(0.0, min(queue.used_s, _MOST_DEBT_S) - SLICE_S)
        if queue.used_s < SLICE_S:
            if not queue.waiting:
                del self.queues[tenant]
                return
            queue.width = min(max(queue.width, 0) + 2, _MOST_WOKEN)
            for _ in range(min(queue.width, len(queue.waiting))):
                turn = heapq.heappop(queue.waiting)[2]
                if not turn.done():
                    turn.set_result(None)
        is_alone = monotonic() - self._modest_move_s > _ALONE_AFTER_S
        asyncio.get_running_loop().call_later(0 if is_alone else _REST_S, self._next_turn, tenant)
