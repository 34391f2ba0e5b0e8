import random

import aiohttp
import pytest

from services.process.timers import PING_INTERVAL_S
from services.v1.websocket.connection import first_tick_s, next_tick_s
from tests.support.clients import Client


def test_sockets_that_connect_together_ping_in_many_small_groups():
    chance = random.Random(1)
    ticks_s = {first_tick_s(100, chance.random()) for _ in range(10_000)}
    assert 40 < len(ticks_s) < 60
    assert 100 < min(ticks_s) < max(ticks_s) <= 100 + PING_INTERVAL_S


@pytest.mark.parametrize(("now_s", "next_s"), [(99.9995, 105), (100, 105), (101.3, 105), (117, 120)])
def test_a_stall_does_not_move_a_sockets_place_in_the_round(now_s, next_s):
    assert next_tick_s(100, now_s) == next_s


async def test_a_socket_that_answers_no_pings_is_closed_and_one_that_does_is_not(own_server, http):
    server = own_server(ping_interval_s=0.25, silence_limit_s=3)
    answering = await Client(http, server.url).socket()
    async with http.ws_connect(f"{server.url}/v1/ws", autoping=False) as silent:
        while (frame := await silent.receive(timeout=30)).type is aiohttp.WSMsgType.PING:
            pass
    assert (frame.data, frame.extra) == (1013, "no answer to pings")
    await answering.do("ping")
