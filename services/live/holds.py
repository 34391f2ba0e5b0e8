"""The requests and streams that are waiting. They all wake when this service sends its players away."""

import asyncio

from runtime.tasks import wait_for_event


class HeldRequests:
    def __init__(self) -> None:
        self.released = False
        self.is_stopping = False
        self._waiting: set[asyncio.Event] = set()

    async def wait(self, event: asyncio.Event, timeout_s: float) -> bool:
        """Waits for the event, and returns False on a timeout.

        The wait also ends when players are being sent away, so the caller must check `released`.
        """
        if self.released:
            return True
        self._waiting.add(event)
        try:
            return await wait_for_event(event, timeout_s)
        finally:
            self._waiting.discard(event)

    def release(self) -> None:
        """Sends the players away for good, since the process is stopping."""
        self.is_stopping = True
        self.send_away()

    def send_away(self) -> None:
        self.released = True
        for event in self._waiting:
            event.set()

    def take_again(self) -> None:
        """Lets requests wait again after `send_away`, unless the process is stopping."""
        self.released = self.is_stopping
