"""How late the event loop runs, and the refusal of new games when it cannot keep up."""

import asyncio
import time
from collections import deque

from prometheus_client import Histogram

from games.errors import Refusal

SAMPLE_INTERVAL_S = 0.1
OVERLOAD_LAG_S = 0.1
_SAMPLES = 6
_QUIET_AFTER_S = 10.0

LOOP_LAG_SECONDS = Histogram(
    "arbiter_event_loop_lag_seconds",
    "How late a timer fires",
    buckets=(0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5),
)


class Load:
    def __init__(self) -> None:
        self._lags_s = deque([0.0], maxlen=_SAMPLES)
        self.last_move_s = -_QUIET_AFTER_S

    async def sample(self) -> None:
        started_s = time.monotonic()
        await asyncio.sleep(SAMPLE_INTERVAL_S)
        self.record(max(0.0, time.monotonic() - started_s - SAMPLE_INTERVAL_S))

    def record(self, lag_s: float) -> None:
        LOOP_LAG_SECONDS.observe(lag_s)
        self._lags_s.append(lag_s)

    def require_capacity(self) -> None:
        """Refuses a new game if others are being played and every recent sample was late, not just one."""
        if min(self._lags_s) > OVERLOAD_LAG_S and time.monotonic() - self.last_move_s < _QUIET_AFTER_S:
            raise Refusal(
                "unavailable", "The server is too busy for a new game. Try again shortly.", retry_after_s=5
            )
