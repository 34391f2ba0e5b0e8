"""Background work that is owned, logged when it fails, and stopped together."""

import asyncio
import contextlib
import contextvars
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeVar

import structlog

from runtime.errors import Unavailable

WAVE_SIZE = 250

S = TypeVar("S")
T = TypeVar("T")
log = structlog.get_logger()


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        # The context is empty, so that shared work is not logged under the player whose request started it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._running.add(task)
        task.add_done_callback(self._forget)
        return task

    def every(self, interval_s: float, work: Callable[[], Awaitable[object]]) -> None:
        """Repeats the work for good, through outages and through its own faults."""

        async def repeat() -> None:
            while True:
                await asyncio.sleep(interval_s)
                try:
                    await work()
                except Unavailable:
                    pass
                except Exception:
                    log.exception("background_work_failed")

        self.spawn(repeat())

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    async def stop(self) -> None:
        while self._running:
            self.cancel()
            await asyncio.wait(self._running, timeout=0.1)

    def _forget(self, task: "asyncio.Task[Any]") -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error is not None and not isinstance(error, Unavailable):
            log.error("background_work_failed", exc_info=error)


async def in_waves(subjects: Sequence[S], work: Callable[[S], Awaitable[None]]) -> list[BaseException | None]:
    """Runs the work on every subject, a wave at a time, and returns what each run raised.

    Thousands of runs at once would hold up the heartbeat, and so follow one outage with another.
    """
    failures: list[BaseException | None] = []
    for first in range(0, len(subjects), WAVE_SIZE):
        failures += await asyncio.gather(
            *map(work, subjects[first : first + WAVE_SIZE]), return_exceptions=True
        )
    return failures


async def all_in_waves(subjects: Sequence[S], work: Callable[[S], Awaitable[None]]) -> None:
    """Runs the work on every subject, and only then raises the first failure, if there was one."""
    if failure := next(filter(None, await in_waves(subjects, work)), None):
        raise failure


async def in_slices(subjects: Sequence[S], convert: Callable[[S], T], slice_size: int) -> list[T]:
    """Works like `map`, but moves get their turn after each slice."""
    converted: list[T] = []
    for first in range(0, len(subjects), slice_size):
        if first:
            await asyncio.sleep(0)
        converted += map(convert, subjects[first : first + slice_size])
    return converted


async def wait_for_event(event: asyncio.Event, timeout_s: float) -> bool:
    """Returns whether the event was set in time."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(timeout_s):
            await event.wait()
    return event.is_set()
