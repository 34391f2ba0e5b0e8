"""Small jobs that can wait while players queue to come back after an outage."""

import asyncio
from collections import deque
from collections.abc import Callable

from runtime.pacing import CATCH_UP, Pacer, Share
from runtime.tasks import Tasks

_POLL_S = 0.1


class Postponed:
    def __init__(self, pacer: Pacer, tasks: Tasks) -> None:
        self._pacer, self._tasks = pacer, tasks
        self._jobs: deque[Callable[[], None]] = deque()
        self._is_working = False

    def do(self, job: Callable[[], None]) -> None:
        """Does the job at once, or after the rush if there is one."""
        if not self._pacer.is_in_a_rush:
            job()
            return
        self._jobs.append(job)
        if not self._is_working:
            self._is_working = True
            self._tasks.spawn(self._pacer.run(self._work(), Share(CATCH_UP)))

    async def _work(self) -> None:
        try:
            while self._jobs:
                await asyncio.sleep(_POLL_S if self._pacer.is_in_a_rush else 0)
                if not self._pacer.is_in_a_rush:
                    self._jobs.popleft()()
        finally:
            self._is_working = False
