"""A player is charged for thinking, not for the network, and cannot talk their way into more."""

import asyncio
import json
import statistics
import time

import aiohttp
import pytest

from tests.faults.scenes import now_ms, table_on, watching
from tests.support.proxy import Proxy

WHITE_MOVES, BLACK_MOVES = ["a3", "b3", "c3", "d3", "e3", "f3"], ["a6", "b6", "c6", "d6", "e6", "f6"]


async def test_through_150_ms_each_way_a_player_is_charged_their_thinking_time(server, start, http):
    proxy = start(Proxy(server.port, delay_s=0.15))
    table = await table_on(http, server, time_control="3+0")
    far = await watching(table.white.on(proxy), table.id)
    await table.play(WHITE_MOVES[0])
    left_ms, errors_ms = 180_000, []
    for number, (reply, move) in enumerate(zip(BLACK_MOVES, WHITE_MOVES[1:], strict=False), 1):
        await table.black.move(table.id, reply)
        await far.expect("move", ply=2 * number)
        seen_s = time.monotonic()
        await asyncio.sleep(0.2)
        thought_ms = (time.monotonic() - seen_s) * 1000
        await far.send("move", game_id=table.id, move=move)
        before_ms, left_ms = left_ms, (await far.expect("move", ply=2 * number + 1))["clock"]["white_ms"]
        errors_ms.append(before_ms - left_ms - thought_ms)
    # The median, because a busy machine holds up this test's own client and proxy now and then.
    assert abs(statistics.median(errors_ms)) <= 50, errors_ms


async def socket_with_slow_pongs(client, delays_s):
    """Answers one ping after each delay, and then no more."""
    socket = await client.http.ws_connect(f"{client.url}/v1/ws", headers=client.headers, autoping=False)
    for delay_s in delays_s:
        while (frame := await socket.receive()).type is not aiohttp.WSMsgType.PING:
            pass
        await asyncio.sleep(delay_s)
        await socket.pong(frame.data)
    return socket


async def credit_for(table, socket, move, reply, thinking_s):
    """Black replies, White thinks and moves. Returns what White was not charged."""
    before = (await table.black.move(table.id, reply))["clock"]
    await asyncio.sleep((before["at"] - now_ms()) / 1000 + thinking_s)
    await socket.send_json({"type": "move", "game_id": table.id, "move": move, "ref": move})
    async for frame in socket:
        if frame.type is aiohttp.WSMsgType.TEXT and json.loads(frame.data).get("ref") == move:
            break
    after = (await table.read())["clock"]
    return (after["at"] - before["at"]) - (before["white_ms"] - after["white_ms"])


async def test_a_client_that_was_busy_when_pinged_earns_no_credit_for_it(server, http):
    table = await table_on(http, server, time_control="3+0")
    socket = await socket_with_slow_pongs(table.white, [0.9, 0])
    await table.play("a3")
    assert await credit_for(table, socket, "b3", "a6", thinking_s=1) < 450


@pytest.mark.system
async def test_a_client_that_delays_every_pong_gets_a_second_a_move_until_its_quota_is_spent(server, http):
    table = await table_on(http, server, time_control="3+0")
    socket = await socket_with_slow_pongs(table.white, [1.5, 1.5])
    await table.play("a3")
    turns = zip(WHITE_MOVES[1:5], BLACK_MOVES, strict=False)
    assert [await credit_for(table, socket, *turn, thinking_s=1.1) for turn in turns] == [
        1000,
        1000,
        600,
        300,
    ]
