"""Only thinking time is charged: under stalls of a service or of Redis, by socket and by HTTP."""

import asyncio
import contextlib
import json

import aiohttp
import pytest

from services.fair_time.account import BOOK_AFTER_MS
from store.fleet.clearance import NotCleared
from store.keys import partition_of
from store.store import open_store
from tests.faults.scenes import COMMIT_SHA, now_ms, table_on, watching
from tests.support.clients import Client, eventually
from tests.support.processes import Arbiter
from tests.support.proxy import Proxy

STALL_S = 1.2
TOLERANCE_MS = 100


@pytest.fixture
def arbiter(start, tmp_path, redis):
    return start(Arbiter(tmp_path, redis.url))


@pytest.fixture
def link(start, redis):
    return start(Proxy(redis.port))


@pytest.fixture
def behind_link(start, tmp_path, link):
    """A second game service, whose way to Redis can be slowed or cut."""
    return start(Arbiter(tmp_path, link.redis_url, roles=["game"]))


@contextlib.asynccontextmanager
async def stalled(victim):
    victim.freeze()
    try:
        yield
        await asyncio.sleep(STALL_S)
    finally:
        victim.thaw()


def socket_sender(table, socket):
    async def send(move, ply):
        await socket.send("move", game_id=table.id, move=move, ply=ply, ref=ply)
        return socket.expect("ok", ref=ply)

    return send


async def sender(table, transport, player):
    """A function that sends a move on an open connection, and returns its answer to wait for."""
    if transport == "socket":
        return socket_sender(table, await watching(player, table.id))

    async def post(move, ply):
        _, _, port = player.url.rpartition(":")
        reader, writer = await asyncio.open_connection("127.0.0.1", int(port))
        body = json.dumps({"move": move, "ply": ply})
        head = f"POST {table.path}/moves HTTP/1.0\r\nAuthorization: Bearer {player.token}\r\n"
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())

        async def answered():
            with contextlib.closing(writer):
                assert b" 200 " in await reader.readline()

        return answered()

    return post


async def row_of(table, ply, most_ms):
    """Once the refunds that were on their way have brought its charge down to the most that is fair."""

    async def check():
        row = (await table.black.get(f"{table.path}/times"))["moves"][ply - 1]
        assert row["elapsed_ms"] == row["charged_ms"] + sum(row["credits"].values())
        return row if row["charged_ms"] <= most_ms + TOLERANCE_MS else None

    return await eventually(check, 10)


async def final_row(redis, table, ply, services=1):
    """The row, once every game service has confirmed, as it does for a flag, that it has booked all that it owes."""
    async with open_store(redis.url) as store:
        until_ms = store.time.now_ms()

        async def is_cleared():
            if len(store.heartbeats.of(partition_of(table.id)).live_terms()) >= services:
                with contextlib.suppress(NotCleared):
                    await store.clearance.wait_for(table.id, until_ms)
                    return True
            return False

        await eventually(is_cleared)
    return (await table.black.get(f"{table.path}/times"))["moves"][ply - 1]


@pytest.mark.parametrize("transport", ["socket", "http"])
async def test_a_move_is_charged_until_it_reaches_a_frozen_service(arbiter, http, transport):
    table = await table_on(http, arbiter, time_control="1+0")
    socket = await watching(table.white, table.id) if transport == "socket" else None
    send = socket_sender(table, socket) if socket else await sender(table, transport, table.white)
    began_ms = (await table.play("e4", "e5"))["clock"]["at"]
    if socket:
        # Black can be answered before White is told, and White is charged nothing until then.
        await socket.expect("move", ply=2)
    told_by_ms = now_ms()
    async with stalled(arbiter):
        await asyncio.sleep(0.3)  # thinking during a stall is still thinking
        sending_ms = now_ms()
        answer = await send("Nf3", 3)
        sent_ms = now_ms()
    await answer
    row = await row_of(table, 3, sent_ms - began_ms)
    if not row["credits"]["outage_ms"]:  # a busy machine can stretch the stall into an outage
        assert row["charged_ms"] + row["credits"]["lag_ms"] >= sending_ms - told_by_ms - TOLERANCE_MS


@pytest.mark.system
@pytest.mark.parametrize("transport", ["socket", "http"])
async def test_no_flag_falls_on_a_move_that_lies_unread(start, tmp_path, redis, arbiter, http, transport):
    slow = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, arbiter, time_control="0.05+0")
    send = await sender(table, transport, table.white.on(slow))
    began_ms = (await table.play("e4", "e5"))["clock"]["at"]
    await asyncio.sleep((began_ms + 2_300 - now_ms()) / 1000)
    async with stalled(slow):
        answer = await send("Nf3", 3)
        sent_ms = now_ms()
    await answer
    await row_of(table, 3, sent_ms - began_ms)


@pytest.mark.parametrize("hears_by", ["socket", "long poll", "anonymous socket"])
@pytest.mark.system
async def test_a_slow_commit_is_owed_to_the_opponent_wherever_they_move(
    start, tmp_path, redis, arbiter, http, hears_by
):
    other = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, arbiter, time_control="1+0")
    send = await sender(table, "socket", table.white)
    cursor = (await table.play("e4", "e5"))["cursor"]
    if hears_by == "long poll":
        news = asyncio.create_task(table.black.events(table.id, since=cursor, wait=30))
    else:
        listener = table.black if hears_by == "socket" else Client(http, arbiter.url)
        news = (await watching(listener, table.id)).expect("move", ply=3)
    async with stalled(redis):
        answer = await send("Nf3", 3)
    thawed_ms = now_ms()
    await asyncio.gather(answer, news)
    await table.black.on(other).move(table.id, "Nf6", ply=4)
    await row_of(table, 4, now_ms() - thawed_ms)


@pytest.mark.system
async def test_a_poll_that_ends_while_the_opponents_move_is_being_stored_costs_nothing(
    arbiter, link, behind_link, http
):
    table = await table_on(http, arbiter, time_control="1+0")
    send = await sender(table, "socket", table.white.on(behind_link))
    cursor = (await table.play("e4", "e5"))["cursor"]
    await table.black.socket()  # so that the mover's service leaves Black's credit to Black's
    polling = asyncio.create_task(table.black.events(table.id, since=cursor, wait=1))
    await asyncio.sleep(0.4)
    link.delay_s = STALL_S
    answer = await send("Nf3", 3)
    await asyncio.sleep(0.2)
    link.delay_s = 0
    await polling
    stopped_listening_ms = now_ms()
    await answer
    await table.black.move(table.id, "Nf6", ply=4)
    await row_of(table, 4, now_ms() - stopped_listening_ms)


@pytest.mark.parametrize("transport", ["socket", "http"])
@pytest.mark.system
async def test_a_move_that_is_answered_503_is_charged_until_its_first_arrival(
    arbiter, link, behind_link, http, transport
):
    table = await table_on(http, arbiter, time_control="1+0")
    white = table.white.on(behind_link)
    socket = await white.socket()
    began_ms = (await table.play("e4", "e5"))["clock"]["at"]
    link.target_port, port = 1, link.target_port
    link.cut()
    if transport == "socket":
        assert (await socket.ask("move", game_id=table.id, move="Nf3", ply=3))["code"] == "unavailable"
    else:
        assert await white.refused(table.id, "moves", move="Nf3", ply=3) == (503, "unavailable")
    refused_ms = now_ms()
    link.target_port = port
    await asyncio.sleep(0.8)
    await table.play("Nf3")
    await row_of(table, 3, refused_ms - began_ms)


async def store_and_refuse(table, link, white):
    """White's move is stored, and Black replies, but White is answered 503. Returns when the link was cut."""

    async def has_landed():
        return (await table.read())["ply"] == 3

    link.lose_replies_after(COMMIT_SHA)
    refusal = asyncio.create_task(white.refused(table.id, "moves", move="Nf3", ply=3))
    await eventually(has_landed)
    await table.black.move(table.id, "Nf6", ply=4)
    cut_ms = now_ms()
    link.cut()
    assert await refusal == (503, "unavailable")
    return cut_ms


@pytest.mark.system
async def test_a_503_for_a_stored_move_frees_the_next_turn_of_a_player_who_cannot_know(
    arbiter, link, behind_link, http
):
    table = await table_on(http, arbiter, time_control="1+0")
    await table.on(behind_link).play("e4", "e5")
    await store_and_refuse(table, link, table.white.on(behind_link))
    refused_ms = now_ms()
    await asyncio.sleep(0.6)
    await table.white.move(table.id, "Ng1", ply=5)
    await row_of(table, 5, max(0, now_ms() - refused_ms - 1_500))


@pytest.mark.system
async def test_a_503_for_a_stored_move_does_not_free_a_turn_that_its_player_was_told_of(
    redis, arbiter, link, behind_link, http
):
    async def table_told_in_time():
        """The cut can delay the news until the credit is booked. The scene is then played again."""
        table = await table_on(http, arbiter, time_control="1+0")
        await table.on(behind_link).play("e4", "e5")
        white = table.white.on(behind_link)
        socket = await watching(white, table.id)
        cut_ms = await store_and_refuse(table, link, white)
        await socket.expect("move", ply=4)
        return table if now_ms() - cut_ms < BOOK_AFTER_MS else None

    table = await eventually(table_told_in_time)
    await asyncio.sleep(0.6)
    await table.white.move(table.id, "Ng1", ply=5)
    row = await final_row(redis, table, 5, services=2)
    assert row["charged_ms"] + row["credits"]["outage_ms"] >= 600 - TOLERANCE_MS


async def test_a_move_that_waits_behind_its_clients_own_request_gains_nothing(server, shared_redis, http):
    table = await table_on(http, server, time_control="1+0")
    cursor = (await table.play("e4", "e5"))["cursor"]
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    head = f"HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {table.white.token}\r\n"
    move = '{"move": "Nf3"}'
    writer.write(
        f"GET {table.path}/events?since={cursor}&wait=2 {head}\r\n"
        f"POST {table.path}/moves {head}Connection: close\r\nContent-Length: {len(move)}\r\n\r\n{move}".encode()
    )
    await reader.read()
    writer.close()
    row = await final_row(shared_redis, table, 3)
    assert row["charged_ms"] > 1_000 or row["credits"]["outage_ms"]


@pytest.mark.system
@pytest.mark.parametrize("how", ["reset", "silent"])
async def test_a_service_that_is_cut_off_sends_its_players_away_in_time(
    redis, arbiter, link, behind_link, http, how
):
    table = await table_on(http, arbiter, time_control="0.1+0")
    socket = await watching(table.white.on(behind_link), table.id)
    began_ms = (await table.play("e4", "e5"))["clock"]["at"]
    if how == "reset":
        link.target_port = 1
        link.cut()
    else:
        link.loses = lambda data: True
        link.delay_s = 60
    cut_ms = now_ms()
    assert await socket.closed() == 1013
    await table.play("Nf3")
    await row_of(table, 3, cut_ms - began_ms)
    await eventually(lambda: asyncio.to_thread(lambda: "game_service_gone" in arbiter.log()))
    assert '"reason": "storage is unavailable"' in await eventually(
        lambda: asyncio.to_thread(lambda: "socket_closed" in behind_link.log() and behind_link.log())
    )

    link.target_port, link.loses, link.delay_s = redis.port, lambda data: False, 0
    link.cut()
    await asyncio.to_thread(behind_link.wait_until_ready)

    async def keeps_a_socket():
        with contextlib.suppress(AssertionError, aiohttp.ClientError):  # while it still sends players away
            return await watching(table.white.on(behind_link), table.id)

    await eventually(keeps_a_socket)


@pytest.mark.system
async def test_an_http_player_loses_no_time_when_their_service_is_killed(
    start, tmp_path, redis, arbiter, http
):
    doomed = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, arbiter, time_control="1+0")
    began_ms = (await table.on(doomed).play("e4", "e5"))["clock"]["at"]
    doomed.kill()
    killed_ms = now_ms()
    await asyncio.sleep(1)
    await table.white.move(table.id, "Nf3", ply=3)
    assert (await row_of(table, 3, killed_ms - began_ms))["credits"]["outage_ms"] >= 1_000


async def test_the_operator_can_turn_lag_credit_off_and_sees_refused_moves(start, tmp_path, redis, http):
    arbiter = start(Arbiter(tmp_path, redis.url, "--max-lag-credit", "0"))
    proxy = start(Proxy(arbiter.port, delay_s=0.1))
    table = await table_on(http, arbiter, time_control="1+0")
    socket = await watching(table.white.on(proxy), table.id)
    await table.play("e4", "e5")
    assert (await socket.ask("move", game_id=table.id, move="Ke3"))["code"] == "illegal_move"
    await socket.do("move", game_id=table.id, move="Nf3")
    assert (await table.black.get(f"{table.path}/times"))["moves"][2]["credits"]["lag_ms"] == 0
    [line] = [json.loads(line) for line in arbiter.log().splitlines() if "move_refused" in line]
    assert (line["game_id"], line["player_id"], line["code"]) == (table.id, table.white.id, "illegal_move")


@pytest.mark.system
async def test_a_flag_waits_for_a_frozen_service_past_the_grace(start, tmp_path, redis, arbiter, http):
    frozen = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, arbiter, time_control="0.05+0")
    send = await sender(table, "socket", table.white.on(frozen))
    began_ms = (await table.play("e4", "e5"))["clock"]["at"]
    async with stalled(frozen):
        answer = await send("Nf3", 3)
        sent_ms = now_ms()
        await asyncio.sleep(10)
        assert (await table.read())["status"] == "active"
    await answer
    await row_of(table, 3, sent_ms - began_ms)


@pytest.mark.parametrize("transport", ["socket", "http"])
@pytest.mark.system
async def test_a_move_that_is_sent_again_elsewhere_is_charged_until_its_first_arrival(
    start, tmp_path, redis, arbiter, http, transport
):
    slow = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    table = await table_on(http, arbiter, time_control="1+0")
    send = await sender(table, transport, table.white.on(slow))
    began_ms = (await table.play("e4", "e5"))["clock"]["at"]
    async with stalled(slow):
        answer = await send("Nf3", 3)
        sent_ms = now_ms()
        await asyncio.sleep(0.3)
        await table.play("Nf3")
    await answer
    await row_of(table, 3, sent_ms - began_ms)


async def test_a_watch_from_an_old_cursor_earns_nothing_at_a_service_with_a_stale_copy(
    arbiter, behind_link, http
):
    table = await table_on(http, arbiter, time_control="1+0")
    await table.play("e4", "e5")
    socket = await table.white.on(behind_link).socket()
    await socket.do("move", game_id=table.id, move="Nf3")
    cursor = (await table.read())["cursor"]
    await table.black.move(table.id, "Nc6")
    await asyncio.sleep(1)
    await socket.do("watch", game_id=table.id, since=cursor)
    await socket.expect("move", ply=4)
    await socket.do("move", game_id=table.id, move="Bb5")
    assert (await table.black.get(f"{table.path}/times"))["moves"][4]["charged_ms"] > 1_000 - TOLERANCE_MS


async def test_a_player_who_reconnects_pays_nothing_for_a_slow_sign_in(arbiter, redis, http):
    table = await table_on(http, arbiter, time_control="1+0")
    await table.play("e4", "e5")
    async with stalled(redis):
        connecting = asyncio.create_task(watching(table.white, table.id))
    await (await connecting).do("move", game_id=table.id, move="Nf3")
    assert (await table.black.get(f"{table.path}/times"))["moves"][2]["charged_ms"] < 1000 * STALL_S / 2


@pytest.mark.parametrize("transport", ["socket", "http"])
@pytest.mark.parametrize("slow", ["service", "link"])
@pytest.mark.system
async def test_a_player_who_gives_up_on_a_slow_service_pays_nothing_for_their_wait(
    arbiter, link, behind_link, http, transport, slow
):
    table = await table_on(http, arbiter, time_control="1+0")
    await table.play("e4", "e5")
    opponent, move = await watching(table.black, table.id), {"move": "Nf3", "ply": 3}
    async with aiohttp.ClientSession(behind_link.url, headers=table.white.headers) as session:
        socket = await session.ws_connect("/v1/ws")
        await socket.send_json({"type": "watch", "game_id": table.id, "ref": 1})
        while (await socket.receive_json()).get("ref") != 1:
            pass
        if transport == "http":
            await socket.close()
        link.delay_s = 0.1
        sending = asyncio.ensure_future(
            session.post(f"{table.path}/moves", json=move)
            if transport == "http"
            else socket.send_json({"type": "move", "game_id": table.id, **move})
        )
        table.last = await opponent.expect("move", ply=3)
        # The service has stored White's move, and has not yet read Redis's answer.
        if slow == "service":
            behind_link.freeze()
        else:
            link.part(lambda port: True, silently=True)
        await table.play("Nc6")
        link.delay_s = 0
        await asyncio.sleep(0.4)
        sending.cancel()
    left_ms = now_ms()
    await asyncio.sleep(0.4)
    thought_ms = (await table.play("Bb5"))["clock"]["at"] - left_ms
    behind_link.thaw()
    link.heal()
    row = await row_of(table, 5, thought_ms)
    assert row["charged_ms"] > thought_ms - TOLERANCE_MS
