"""A timeout that counts only the time in which this process could have read.

By the wall clock, a process that was frozen or overloaded would blame Redis for replies that lie unread in its socket.
"""

import asyncio
import time
from types import TracebackType

_STEP_S = 0.1
_MOST_LATE_STEPS = 100  # After this many late steps, even an overloaded loop has had time to read.


class AttentiveTimeout:
    """Works like `asyncio.timeout`, but skips each step of the countdown in which the loop was held up."""

    def __init__(self, seconds: float) -> None:
        self._left_s, self._late_steps = seconds, 0
        self._loop = asyncio.get_running_loop()
        self._timeout = asyncio.timeout(None)

    async def __aenter__(self) -> None:
        await self._timeout.__aenter__()
        self._timer = self._loop.call_later(_STEP_S, self._step, time.monotonic())

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._timer.cancel()
        await self._timeout.__aexit__(kind, error, traceback)

    def _step(self, since_s: float) -> None:
        now_s = time.monotonic()
        if now_s - since_s > 2 * _STEP_S:
            self._late_steps += 1
        else:
            self._left_s -= now_s - since_s
        if self._left_s > 0 and self._late_steps < _MOST_LATE_STEPS:
            self._timer = self._loop.call_later(_STEP_S, self._step, now_s)
        else:
            self._timeout.reschedule(self._loop.time())
