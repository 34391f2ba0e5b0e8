"""Starts a bounded number of jobs in each turn of the loop, in the order in which they came.

A service that is offered more moves than it can take would otherwise start thousands at once. Each turn would
then last for seconds, the heartbeat would miss its beat, and the credits for that outage would add to the load.
"""

import asyncio
import contextvars
from collections import deque
from collections.abc import Callable

_STARTS_A_TURN = 64


class Turnstile:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._unbegun = 0  # the jobs that are started, and have yet to take their first step

    def enter(self, start: Callable[[], None]) -> None:
        """Calls `start` now or in a later turn. The job that it starts must call `begin` as its first act."""
        if self._waiting or self._unbegun >= _STARTS_A_TURN:
            if not self._waiting:
                self._admit_soon()
            self._waiting.append(start)
        else:
            self._unbegun += 1
            start()

    def begin(self) -> None:
        self._unbegun -= 1

    def _admit_soon(self) -> None:
        asyncio.get_running_loop().call_soon(self._admit, context=contextvars.Context())

    def _admit(self) -> None:
        while self._waiting and self._unbegun < _STARTS_A_TURN:
            self._unbegun += 1
            self._waiting.popleft()()
        if self._waiting:
            self._admit_soon()
