import asyncio
import socket

import pytest

from services.process import door as door_module
from services.process.door import Door


class Visitors(list):
    """The first bytes of each connection that was let in, in order."""

    def protocol_for(self, connection):
        self.append(connection.recv(16, socket.MSG_PEEK))
        return asyncio.Protocol()


@pytest.fixture
async def door():
    door = Door(socket.create_server(("127.0.0.1", 0), backlog=500))
    yield door
    door.shut()


def knock(door, data):
    client = socket.create_connection(door.listener.getsockname())
    client.sendall(data)
    return client


async def let_all_in(door):
    visitors = Visitors()
    door.open(visitors.protocol_for)
    await door.catch_up()
    await asyncio.sleep(0)
    return visitors


async def test_an_abandoned_read_is_dropped_and_an_abandoned_command_is_not(door):
    for data in (b"GET /gone", b"", b"POST /gone"):
        knock(door, data).close()
    with knock(door, b"GET /here"):
        assert await let_all_in(door) == [b"POST /gone", b"GET /here"]


@pytest.mark.parametrize(("in_order_within_s", "first"), [(60, [0, 1, 2]), (-1, [0, 99, 98])])
async def test_a_long_queue_is_served_newest_first_but_for_one_place(
    door, monkeypatch, in_order_within_s, first
):
    monkeypatch.setattr(door_module, "_IN_ORDER_WITHIN_S", in_order_within_s)
    clients = [knock(door, b"%d" % number) for number in range(100)]
    numbers = list(map(int, await let_all_in(door)))
    assert (numbers[:3], sorted(numbers)) == (first, list(range(100)))
    for client in clients:
        client.close()
