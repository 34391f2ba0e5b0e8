"""What a player does of their own accord earns them no time, and how they ask for news costs them none."""

import asyncio
import contextlib
import json

import pytest

from tests.faults.scenes import now_ms, table_on, watching
from tests.faults.test_stalls import final_row, row_of, stalled
from tests.services.v1.admin.back_end import BackEnd
from tests.support.clients import Client
from tests.support.processes import Arbiter

THINKING_MS = 1_500
_HANDSHAKE = (
    b"GET /v1/ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def _frame(opcode, payload):
    return bytes([0x80 | opcode, 0x80 | len(payload)]) + bytes(4) + payload


async def sign_in_after_watching(table, until_ms):
    socket = await Client(table.white.http, table.white.url).socket()
    await socket.watch(table.id)
    await asyncio.sleep((until_ms - now_ms()) / 1000)
    await socket.do("auth", token=table.white.token)
    await socket.do("chat", game_id=table.id, text="hm")
    await socket.close()


async def keep_requests_under_way(table, until_ms):
    async def keep_asking():
        while now_ms() < until_ms:
            await table.white.refused(table.id, "moves", move="Ke5", ply=3)

    await asyncio.gather(*(keep_asking() for _ in range(90)))


async def flood_from_sign_in_until_the_move(table, until_ms):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(table.white.url.rpartition(":")[2]))
    writer.write(_HANDSHAKE)
    await reader.readuntil(b"\r\n\r\n")
    sign_in = _frame(1, json.dumps({"type": "auth", "token": table.white.token}).encode())
    while now_ms() < until_ms and not writer.is_closing():
        writer.write(sign_in * 20)  # faster than they are answered, so that some always wait
        await asyncio.sleep(0.01)
    move = {"type": "move", "game_id": table.id, "move": "Nf3", "ply": 3}
    writer.write(_frame(1, json.dumps(move).encode()) + sign_in)
    await table.black.game_when(table.id, lambda game: game["ply"] == 3)
    writer.close()


@pytest.mark.system
@pytest.mark.parametrize(
    "cheat", [sign_in_after_watching, keep_requests_under_way, flood_from_sign_in_until_the_move]
)
async def test_a_player_cannot_pass_thinking_off_as_the_servers_delay(server, shared_redis, http, cheat):
    table = await table_on(http, server, time_control="1+0")
    await table.play("e4", "e5")
    await cheat(table, now_ms() + THINKING_MS)
    await table.play("Nf3")
    row = await final_row(shared_redis, table, 3)
    assert row["charged_ms"] + row["credits"]["outage_ms"] > THINKING_MS * 2 / 3


@pytest.mark.system
async def test_a_long_poll_that_a_stall_ends_without_the_move_costs_nothing(start, tmp_path, redis, http):
    sound, slow = start(Arbiter(tmp_path, redis.url)), start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, sound, time_control="1+0")
    cursor = (await table.play("e4", "e5"))["cursor"]
    polling = asyncio.create_task(table.black.on(slow).events(table.id, since=cursor, wait=1))
    await asyncio.sleep(0.3)
    async with stalled(slow):
        await table.play("Nf3")
    thawed_ms = now_ms()
    await polling
    await table.play("Nf6")
    await row_of(table, 4, now_ms() - thawed_ms)


@pytest.mark.system
async def test_a_service_that_thaws_owes_nothing_to_those_who_have_left_it(start, tmp_path, redis, http):
    sound, slow = start(Arbiter(tmp_path, redis.url)), start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, sound, time_control="1+0")
    cursor, black = (await table.play("e4", "e5"))["cursor"], table.black.on(slow)
    socket = await watching(black, table.id)
    async with stalled(slow):
        await table.play("Nf3")
        requests = [black.events(table.id, since=cursor, wait=30), black.move(table.id, "e5", ply=2)]
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(socket.websocket.close(), *requests), 0.1)
        began_ms = now_ms()
    thought_ms = now_ms() - began_ms
    await asyncio.sleep(0.5)
    await table.play("Nf6")
    row = await final_row(redis, table, 4, services=2)
    assert row["charged_ms"] + row["credits"]["outage_ms"] > thought_ms


@pytest.mark.system
async def test_a_slow_poll_earns_nothing_once_its_cursor_is_past_the_move(start, tmp_path, redis, http):
    sound, slow = start(Arbiter(tmp_path, redis.url)), start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, sound, time_control="1+0")
    cursor = (await table.play("e4", "e5"))["cursor"]
    async with stalled(slow):
        polling = asyncio.create_task(table.white.on(slow).events(table.id, since=cursor))
    await polling
    await table.play("Nf3")
    row = await final_row(redis, table, 3, services=2)
    assert row["charged_ms"] + row["credits"]["outage_ms"] > 1_000


@pytest.mark.system
@pytest.mark.parametrize("watches_by", ["socket", "stream"])
async def test_a_guest_who_signs_in_during_their_turn_gains_nothing(
    server, shared_redis, admin, http, watches_by
):
    table = await table_on(http, server, time_control="1+0")
    account = await BackEnd(http, server.url, admin.token).user()
    await table.play("e4", "e5")
    async with contextlib.AsyncExitStack() as stack:
        if watches_by == "socket":
            await watching(account, table.id)
        else:
            headers = account.headers | {"Accept": "text/event-stream"}
            await stack.enter_async_context(http.get(f"{server.url}{table.path}/events", headers=headers))
        await asyncio.sleep(THINKING_MS / 1000)
        await account.post("/v1/me/merge", {"guest_token": table.white.token})
        await account.game_when(table.id, lambda game: game["white"]["id"] == account.id)
        await account.act(table.id, "chat", text="hm")
        await account.move(table.id, "Nf3", ply=3)
    row = await final_row(shared_redis, table, 3)
    assert row["charged_ms"] + row["credits"]["outage_ms"] > THINKING_MS * 2 / 3
