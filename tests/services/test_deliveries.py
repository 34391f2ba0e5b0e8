import asyncio
from unittest.mock import MagicMock

from services.fair_time.deliveries import Deliveries
from services.v1.websocket.connection import SocketConnection
from tests.games.table import Table


async def test_a_player_counts_as_told_only_once_their_frame_has_been_written():
    deliveries, game = Deliveries(MagicMock(), MagicMock(), MagicMock()), Table("1+0").play("e4", "e5").game
    written_when_told = []
    deliveries.told = lambda game, player_id, transport, *_, **__: written_when_told.append(
        transport.write.called
    )
    transports = [MagicMock(is_closing=lambda: False, get_write_buffer_size=lambda: 0) for _ in range(2)]
    first, second = (SocketConnection(transport, lambda: None) for transport in transports)

    def tell(connection):
        connection.write(b"move")
        deliveries.told_once_written(game, connection.transport)

    first.write(b"ok")
    asyncio.get_running_loop().call_soon(tell, second)  # between the first's write and its note
    tell(first)
    for _ in range(3):
        await asyncio.sleep(0)
    first.finish()
    second.finish()
    assert written_when_told == [True, True]
