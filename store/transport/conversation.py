"""An open connection to Redis, whose replies are handled in the very turn of the loop that reads them.

A task that awaits a stream needs two more turns and a timer for each exchange, and at a human pace
every move is an exchange of its own.
"""

import asyncio
from collections.abc import Callable, Generator
from typing import Any, TypeVar

import hiredis
from redis.exceptions import ConnectionError as RedisConnectionError

from store.transport.connection import NOT_ENOUGH_DATA

T = TypeVar("T")
# A talk is a generator that yields when it must wait, and is resumed when more has been read.
Talk = Generator[None, None, T]


class Conversation(asyncio.Protocol):
    def __init__(self, transport: asyncio.Transport, reader: hiredis.Reader) -> None:
        self.write = transport.write
        # Returns the next reply, which may be an error, or NOT_ENOUGH_DATA if none has arrived.
        self.next_reply: Callable[[], Any] = reader.gets
        self.ended: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._feed = reader.feed
        self._talk: Talk[None] | None = None
        transport.set_protocol(self)

    def begin(self, talk: Talk[None]) -> None:
        """Runs `talk`. `ended` is set once it returns or raises, or the connection is lost."""
        self._talk = talk
        self.resume()

    def resume(self) -> None:
        if self._talk is not None:
            try:
                next(self._talk)
            except StopIteration:
                self.end()
            except Exception as error:
                self.end(error)

    def reply(self) -> Talk[Any]:
        while (reply := self.next_reply()) is NOT_ENOUGH_DATA:
            yield
        return reply

    def end(self, error: Exception | None = None) -> None:
        self._talk = None
        if not self.ended.done():
            self.ended.set_result(error)

    def data_received(self, data: bytes) -> None:
        self._feed(data)
        self.resume()

    def eof_received(self) -> None:
        self.connection_lost(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(exc or RedisConnectionError("Connection closed by server."))
