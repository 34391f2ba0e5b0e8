"""Requests and streams that wait for something, and that all wake when this service sends its players away."""

import asyncio

from runtime.tasks import wait_for_event


class HeldRequests:
    def __init__(self) -> None:
        self.released = False
        self.is_stopping = False
        self._waiting: set[asyncio.Event] = set()

    async def wait(self, event: asyncio.Event, timeout_s: float) -> bool:
        """Whether the event is set. It may be set only because players are being sent away: see `released`."""
        if self.released:
            return True
        self._waiting.add(event)
        try:
            return await wait_for_event(event, timeout_s)
        finally:
            self._waiting.discard(event)

    def release(self) -> None:
        """For good, since the process is stopping."""
        self.is_stopping = True
        self.send_away()

    def send_away(self) -> None:
        self.released = True
        for event in self._waiting:
            event.set()

    def take_again(self) -> None:
        self.released = self.is_stopping
