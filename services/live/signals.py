"""The channels of players and rooms, each shared by all who listen to it in this process."""

import contextlib
from collections.abc import Callable, Iterator

from store.transport.feed import Feed

# A receiver gets each message. It gets None once subscribed, and whenever messages may have been missed.
Receiver = Callable[[bytes | None], None]


class Signals:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._audiences: dict[str, _Audience] = {}

    def add(self, partition: int, channel: str, receiver: Receiver) -> None:
        audience = self._audiences.get(channel)
        if audience is None:
            audience = self._audiences[channel] = _Audience()
            self._feed.subscribe(partition, channel, audience)
        audience.receivers.append(receiver)
        if audience.is_subscribed:
            receiver(None)

    def remove(self, channel: str, receiver: Receiver) -> None:
        receivers = self._audiences[channel].receivers
        receivers.remove(receiver)
        if not receivers:
            del self._audiences[channel]
            self._feed.unsubscribe(channel)

    @contextlib.contextmanager
    def listening(self, partition: int, channel: str, receiver: Receiver) -> Iterator[None]:
        self.add(partition, channel, receiver)
        try:
            yield
        finally:
            self.remove(channel, receiver)


class _Audience:
    __slots__ = ("is_subscribed", "receivers")

    def __init__(self) -> None:
        self.receivers: list[Receiver] = []
        self.is_subscribed = False

    def on_message(self, payload: bytes | None) -> None:
        for receiver in list(self.receivers):
            receiver(payload)

    def on_subscribed(self) -> None:
        self.is_subscribed = True
        self.on_message(None)
