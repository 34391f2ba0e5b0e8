"""The server's time, estimated from pings."""

from typing import NamedTuple

from arbiter_client._platform import Platform

_TIME_SAMPLES = 8


class _Sample(NamedTuple):
    round_trip_ms: float
    offset_ms: float


class ServerTime:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._samples: list[_Sample] = []
        self._offset_ms = 0.0

    @property
    def sample_count(self) -> int:
        return len(self._samples)

    def now_ms(self) -> int:
        return round(self._platform.now_ms() + self._offset_ms)

    def restart(self, server_ms: int | None) -> None:
        """Forgets the samples, since the machine may have slept. `server_ms` serves until the next sample."""
        self._samples = []
        if server_ms is not None:
            self._offset_ms = server_ms - self._platform.now_ms()

    def add_sample(self, server_ms: int, round_trip_ms: float) -> None:
        """The quickest of the recent pings sets the time, since it has the smallest error."""
        offset_ms = server_ms + round_trip_ms / 2 - self._platform.now_ms()
        # An old sample that contradicts the new one dates from before a sleep, in which the machine's timer stood.
        agreeing = [
            old
            for old in self._samples
            if abs(old.offset_ms - offset_ms) <= round_trip_ms + old.round_trip_ms + 2
        ]
        self._samples = [_Sample(round_trip_ms, offset_ms), *agreeing][:_TIME_SAMPLES]
        self._offset_ms = min(self._samples, key=lambda sample: sample.round_trip_ms).offset_ms
