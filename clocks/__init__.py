"""Time controls, the clock as a value, lag credit and outages. Pure: the time is always passed in."""

from clocks.clock import Clock, Pair, with_side
from clocks.lag import RoundTrips
from clocks.outages import GRACE_MS, HEARTBEAT_INTERVAL_MS, OUTAGE_GAP_MS, Outage, running_time_ms
from clocks.time_control import SPEEDS, InvalidTimeControl, Speed, TimeControl, speed_of

__all__ = [
    "GRACE_MS",
    "HEARTBEAT_INTERVAL_MS",
    "OUTAGE_GAP_MS",
    "SPEEDS",
    "Clock",
    "InvalidTimeControl",
    "Outage",
    "Pair",
    "RoundTrips",
    "Speed",
    "TimeControl",
    "running_time_ms",
    "speed_of",
    "with_side",
]
