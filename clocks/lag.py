"""Lag credit: how much of a move's time is put down to the network, and not charged.

Each side pays its credits from a quota that refills a little with each move. That bounds what a client gains
by pretending to lag.
"""

from typing import Final

MAX_CREDIT_MS: Final = 1_000
QUOTA_START_MS: Final = 2_000
QUOTA_GAIN_MS: Final = 300
QUOTA_MAX_MS: Final = 5_000

_SAMPLES_KEPT: Final = 8


def allowance_ms(round_trip_ms: int, quota_ms: int) -> int:
    return min(round_trip_ms, MAX_CREDIT_MS, quota_ms)


def next_quota_ms(quota_ms: int, credit_ms: int) -> int:
    return min(QUOTA_MAX_MS, max(0, quota_ms - credit_ms) + QUOTA_GAIN_MS)


class RoundTrips:
    """One connection's recent ping times."""

    __slots__ = ("_samples_ms", "typical_ms")

    def __init__(self) -> None:
        self._samples_ms: list[int] = []
        self.typical_ms = 0

    def __len__(self) -> int:
        return len(self._samples_ms)

    def add(self, round_trip_ms: int) -> None:
        self._samples_ms = [*self._samples_ms[1 - _SAMPLES_KEPT :], round_trip_ms]
        # The lower quartile leaves out pings that a client answered late because it was busy thinking.
        self.typical_ms = sorted(self._samples_ms)[(len(self._samples_ms) - 1) // 4]
