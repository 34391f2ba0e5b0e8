"""Every reach into redis-py's private parts, each with the reason why it is needed.

redis-py connects and logs in. Replies are then read from its hiredis reader, `_parser._reader`, because its
own `read_response` costs three coroutines for each reply, which is more than parsing it. `pyproject.toml`
holds redis-py and hiredis to one minor version each because of this module.
"""

import asyncio
from typing import Any

import hiredis
from redis._parsers import hiredis as hiredis_parser
from redis.asyncio import connection

# redis-py sets its reader up to return this private object while no whole reply has arrived.
NOT_ENOUGH_DATA = hiredis_parser.NOT_ENOUGH_DATA


class Connection(connection.AbstractConnection):
    async def read_reply(self) -> Any:
        """Returns the next reply. An error is returned too, where `read_response` would raise it."""
        parser: Any = self._parser
        while (reply := parser._reader.gets()) is NOT_ENOUGH_DATA:
            await parser.read_from_socket()
        return reply

    async def hand_over(self) -> tuple[asyncio.Transport, hiredis.Reader]:
        """Connects, makes sure that Redis answers, and returns the transport of `_writer` and the reader.

        A `Conversation` needs both to handle replies without a task. Afterwards, call only `disconnect`.
        """
        await self.send_command("PING")
        await self.read_response()
        await self.can_read()  # This raises if Redis has hung up since.
        parser: Any = self._parser
        writer: Any = self._writer
        return writer.transport, parser._reader


class TcpConnection(connection.Connection, Connection):
    pass


class TlsConnection(connection.SSLConnection, Connection):
    pass


class UnixConnection(connection.UnixDomainSocketConnection, Connection):
    pass
