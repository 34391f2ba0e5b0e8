"""Outages: spans of time in which players could not be served, and for which no clock is charged."""

from collections.abc import Iterable

from msgspec import Struct

HEARTBEAT_INTERVAL_MS = 500
OUTAGE_GAP_MS = 2_000
GRACE_MS = 5_000
# A client pings after 5 s of silence, waits 2.5 s for a word, and may pause for 1.5 s before it reconnects.
# So it can need this long from its service's last heartbeat to find that the service is gone, and come back.
RETURN_MS = 10_000


class Outage(Struct, frozen=True, array_like=True):
    start_ms: int
    end_ms: int

    @property
    def free_until_ms(self) -> int:
        """Players need time to reconnect, so the outage is followed by a grace."""
        return self.end_ms + GRACE_MS

    @property
    def returns_until_ms(self) -> int:
        """A player who comes back by then has their grace lengthened until their return."""
        return max(self.free_until_ms, self.start_ms + RETURN_MS)


def running_time_ms(since_ms: int, now_ms: int, outages: Iterable[Outage]) -> int:
    """Returns the time between two instants outside every outage and grace. Pass the oldest first."""
    total_ms = 0
    for outage in outages:
        total_ms += max(0, min(outage.start_ms, now_ms) - since_ms)
        since_ms = max(since_ms, outage.free_until_ms)
    return total_ms + max(0, now_ms - since_ms)
