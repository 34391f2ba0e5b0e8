"""A chess clock as a value. A side is 0 for White and 1 for Black."""

from dataclasses import dataclass
from typing import TypeVar, final

from clocks import lag
from clocks.time_control import TimeControl

T = TypeVar("T")
Pair = tuple[T, T]


def with_side(pair: Pair[T], side: int, value: T) -> Pair[T]:
    return (pair[0], value) if side else (value, pair[1])


@final
@dataclass(init=False)  # mypyc would not compile a generated `__init__`.
class Clock:
    increment_ms: int
    remaining_ms: Pair[int]
    running: int | None
    at_ms: int  # the instant at which the clock shows `remaining_ms`; in the future during a grace
    quota_ms: Pair[int]
    last_lag_ms: Pair[int]
    per_move_ms: int  # In a game of days, each move resets its player's clock to this. Otherwise it is 0.

    def __init__(
        self,
        increment_ms: int,
        remaining_ms: Pair[int],
        running: int | None,
        at_ms: int,
        quota_ms: Pair[int] = (lag.QUOTA_START_MS, lag.QUOTA_START_MS),
        last_lag_ms: Pair[int] = (0, 0),
        per_move_ms: int = 0,
    ) -> None:
        self.increment_ms = increment_ms
        self.remaining_ms = remaining_ms
        self.running = running
        self.at_ms = at_ms
        self.quota_ms = quota_ms
        self.last_lag_ms = last_lag_ms
        self.per_move_ms = per_move_ms

    @classmethod
    def ready(cls, control: TimeControl, now_ms: int, black_initial_ms: int | None = None) -> "Clock":
        full_ms = control.initial_ms
        remaining_ms = full_ms, full_ms if black_initial_ms is None else black_initial_ms
        return cls(
            control.increment_ms, remaining_ms, None, now_ms, per_move_ms=full_ms if control.days else 0
        )

    def spent_ms(self, now_ms: int) -> int:
        """Returns how long the running side has been thinking."""
        return max(0, now_ms - self.at_ms) if self.running is not None else 0

    def allowance_ms(self, side: int, round_trip_ms: int) -> int:
        """Returns the most lag credit that this side's next move can get."""
        return lag.allowance_ms(round_trip_ms, self.quota_ms[side])

    def flag_at_ms(self, round_trip_ms: int | None = None) -> int | None:
        """Returns when the running side loses, allowing for the lag of a move that may be on its way."""
        side = self.running
        if side is None:
            return None
        if round_trip_ms is None:
            round_trip_ms = self.last_lag_ms[side]
        return self.at_ms + self.remaining_ms[side] + lag.allowance_ms(round_trip_ms, self.quota_ms[side])

    def press(
        self, side: int, now_ms: int, lag_ms: int, *, starts_at_ms: int | None, server_ms: int = 0
    ) -> "Clock":
        """Ends a side's turn, without charging `lag_ms` or the server's own delay, `server_ms`.

        The other side's clock runs from `starts_at_ms`, or stays stopped if that is None.
        """
        remaining_ms, quota_ms = self.remaining_ms, self.quota_ms
        if self.running == side:
            spent_ms = self.spent_ms(now_ms - server_ms)
            credit_ms = min(lag_ms, spent_ms)
            left_ms = remaining_ms[side] - spent_ms + credit_ms + self.increment_ms
            remaining_ms = with_side(remaining_ms, side, self.per_move_ms or left_ms)
            quota_ms = with_side(quota_ms, side, lag.next_quota_ms(quota_ms[side], credit_ms))
        running, at_ms = (None, now_ms) if starts_at_ms is None else (1 - side, starts_at_ms)
        last_lag_ms = with_side(self.last_lag_ms, side, lag_ms)
        return Clock(self.increment_ms, remaining_ms, running, at_ms, quota_ms, last_lag_ms, self.per_move_ms)

    def stop(self, now_ms: int) -> "Clock":
        if self.running is None:
            return self
        return self._set(self.running, -self.spent_ms(now_ms), None, now_ms)

    def pause(self, side: int, start_ms: int, end_ms: int) -> "Clock":
        """Charges a running side up to `start_ms`, and nothing more until `end_ms`."""
        if self.running != side or end_ms <= self.at_ms:
            return self
        return self._set(side, -self.spent_ms(start_ms), side, end_ms)

    def credit(self, side: int, amount_ms: int) -> "Clock":
        return self._set(side, amount_ms, self.running, self.at_ms)

    def set_to(self, remaining_ms: Pair[int], running: int | None, at_ms: int) -> "Clock":
        """Returns a clock that shows these times. The lag quotas stay as they are."""
        return Clock(
            self.increment_ms, remaining_ms, running, at_ms, self.quota_ms, self.last_lag_ms, self.per_move_ms
        )

    def _set(self, side: int, change_ms: int, running: int | None, at_ms: int) -> "Clock":
        remaining_ms = with_side(self.remaining_ms, side, self.remaining_ms[side] + change_ms)
        return self.set_to(remaining_ms, running, at_ms)
