"""Waiting, and chance."""

import asyncio
from collections.abc import Callable, Hashable

from arbiter_client._platform import Platform

_FIRST_RETRY_MS = 250
_LONGEST_RETRY_MS = 3_000


def back_off_ms(platform: Platform, failures: int, longest_ms: int = _LONGEST_RETRY_MS) -> float:
    """Returns a wait that doubles with each failure.

    The jitter keeps clients that failed together from returning together.
    """
    return min(longest_ms, _FIRST_RETRY_MS << failures) * (1 - platform.random() / 2)


def random_key(platform: Platform) -> str:
    """Returns a text that no other client of this player's will draw. It need not be secret."""
    return "".join(f"{int(platform.random() * 2**32):08x}" for _ in range(3))


async def sleep(platform: Platform, delay_ms: float) -> None:
    is_due = asyncio.Event()
    stop = platform.start_timer(delay_ms, is_due.set)
    try:
        await is_due.wait()
    finally:
        stop()


class Timers:
    """Timers by name. Starting a timer replaces any other of the same name."""

    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._running: dict[Hashable, Callable[[], None]] = {}

    def start(self, name: Hashable, delay_ms: float, action: Callable[[], None]) -> None:
        def fire() -> None:
            del self._running[name]
            action()

        self.stop(name)
        self._running[name] = self._platform.start_timer(delay_ms, fire)

    def start_if_idle(self, name: Hashable, delay_ms: float, action: Callable[[], None]) -> None:
        if not self.is_running(name):
            self.start(name, delay_ms, action)

    def is_running(self, name: Hashable) -> bool:
        return name in self._running

    def stop(self, name: Hashable) -> None:
        if stop := self._running.pop(name, None):
            stop()

    def stop_all(self) -> None:
        for name in list(self._running):
            self.stop(name)
