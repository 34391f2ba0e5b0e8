import asyncio
import random
import time
from itertools import pairwise
from statistics import median

import aiohttp
import pytest

from services.process.timers import PING_INTERVAL_S
from services.v1.websocket.connection import first_tick_s, next_tick_s
from tests.support.clients import Client


def test_sockets_that_connect_together_ping_in_many_small_groups():
    chance = random.Random(1)
    ticks_s = {first_tick_s(100, chance.random(), 5.0) for _ in range(10_000)}
    assert 40 < len(ticks_s) < 60
    assert 100 < min(ticks_s) < max(ticks_s) <= 100 + PING_INTERVAL_S


@pytest.mark.parametrize(("now_s", "next_s"), [(99.9995, 105), (100, 105), (101.3, 105), (117, 120)])
def test_a_stall_does_not_move_a_sockets_place_in_the_round(now_s, next_s):
    assert next_tick_s(100, now_s, 5.0) == next_s


async def test_a_socket_that_answers_no_pings_is_closed_and_one_that_does_is_not(own_server, http):
    server = own_server(ping_interval_s=0.25, silence_limit_s=3)
    answering = await Client(http, server.url).socket()
    async with http.ws_connect(f"{server.url}/v1/ws", autoping=False) as silent:
        while (frame := await silent.receive(timeout=30)).type is aiohttp.WSMsgType.PING:
            pass
    assert (frame.data, frame.extra) == (1013, "no answer to pings")
    await answering.do("ping")


async def gaps_between_pings_s(socket, count, delay_s=0):
    """Answers each ping, after the delay."""
    times_s = []
    while len(times_s) <= count:
        if (frame := await socket.receive(timeout=30)).type is aiohttp.WSMsgType.PING:
            times_s.append(time.monotonic())
            await asyncio.sleep(delay_s)
            await socket.pong(frame.data)
    return [later - earlier for earlier, later in pairwise(times_s)]


async def test_a_socket_is_pinged_every_round_only_while_it_seeks_or_its_lag_changes(own_server, http):
    round_s = 0.25
    server = own_server(ping_interval_s=round_s)
    player = await Client(http, server.url).guest()
    async with http.ws_connect(f"{server.url}/v1/ws", headers=player.headers, autoping=False) as socket:
        await gaps_between_pings_s(socket, 2)
        assert max(await gaps_between_pings_s(socket, 2)) > 3 * round_s
        # A slow pong is checked by a second ping at once, so every other gap is a short one.
        assert sum(await gaps_between_pings_s(socket, 4, delay_s=0.08)) < 6 * round_s
        await socket.send_json({"type": "seek", "time_control": "7+7"})
        assert median(await gaps_between_pings_s(socket, 10)) < 2 * round_s


async def test_a_socket_that_plays_quickly_is_pinged_every_round(own_server, http):
    round_s = 0.25
    player = await Client(http, own_server(ping_interval_s=round_s).url).guest()
    move = {"type": "move", "game_id": await player.local_game(), "move": "e4", "ply": 1}

    async def keep_moving():
        while True:
            await socket.send_json(move)
            await asyncio.sleep(round_s / 4)

    async with http.ws_connect(f"{player.url}/v1/ws", headers=player.headers, autoping=False) as socket:
        moving = asyncio.create_task(keep_moving())
        gaps_s = await gaps_between_pings_s(socket, 8)
        moving.cancel()
    assert median(gaps_s) < 3 * round_s
