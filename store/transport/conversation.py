"""An open connection to Redis, whose replies are handled in the very turn of the loop that reads them.

A task that awaits a stream needs two more turns and a timer for each exchange, and at a human pace
every move is an exchange of its own.
"""

import asyncio
from collections.abc import Callable, Generator
from typing import Any, TypeVar

from redis._parsers.hiredis import NOT_ENOUGH_DATA
from redis.exceptions import ConnectionError as RedisConnectionError

T = TypeVar("T")
Talk = Generator[None, None, T]  # yields when it must wait, and is resumed when more has been read


class Conversation(asyncio.Protocol):
    def __init__(self, transport: asyncio.Transport, parser: Any) -> None:
        self.write = transport.write
        self.next_reply: Callable[[], Any] = parser.gets  # NOT_ENOUGH_DATA if none. An error is a reply too
        self.ended: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._feed = parser.feed
        self._talk: Talk[None] | None = None
        transport.set_protocol(self)

    def begin(self, talk: Talk[None]) -> None:
        """`ended` is set once `talk` returns or raises, or the connection is lost."""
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
