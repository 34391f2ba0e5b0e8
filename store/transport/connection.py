"""redis-py's connections. They connect and log in, and are then read past its own interface, which is slow."""

from itertools import islice
from typing import Any

from redis._parsers.hiredis import NOT_ENOUGH_DATA
from redis.asyncio import connection

from store.transport.conversation import Conversation


class Connection(connection.AbstractConnection):
    async def read_replies(self, most: int | None = None) -> list[Any]:
        """Those that have arrived, and at least one. An error is returned like any other reply.

        `read_response` costs three coroutines for each reply, which is more than parsing it.
        """
        parser: Any = self._parser
        while not (replies := list(islice(iter(parser._reader.gets, NOT_ENOUGH_DATA), most))):
            await parser.read_from_socket()
        return replies

    async def converse(self) -> Conversation:
        """Connects, and makes sure that Redis answers. After that only `disconnect` may be called here."""
        await self.send_command("PING")
        await self.read_response()
        await self.can_read()  # raises if Redis has hung up since
        parser: Any = self._parser
        writer: Any = self._writer
        return Conversation(writer.transport, parser._reader)


class TcpConnection(connection.Connection, Connection):
    pass


class TlsConnection(connection.SSLConnection, Connection):
    pass


class UnixConnection(connection.UnixDomainSocketConnection, Connection):
    pass
