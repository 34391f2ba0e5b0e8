"""Bytes that no route should have to see."""

import asyncio
import gzip
import json
import zlib

import pytest

from tests.greedy.attacks import frame, gzipped_spaces, request
from tests.support.clients import eventually

UPGRADE = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]


@pytest.fixture
async def send(guarded, source):
    """Sends bytes on a new connection, which stays open until the test ends."""
    writers = []

    async def connect_and_send(data):
        reader, writer = await asyncio.open_connection("127.0.0.1", guarded[0].port, local_addr=(source, 0))
        writers.append(writer)
        writer.write(data)
        return reader

    connect_and_send.writers = writers
    yield connect_and_send
    for writer in writers:
        writer.transport.abort()


async def problem_from(reader):
    assert b"application/problem+json" in await reader.readuntil(b"\r\n\r\n")
    problem = json.loads(await reader.readuntil(b"}"))
    return problem["status"], problem["code"]


@pytest.mark.parametrize(
    "data",
    [
        request("GET", "/v1/ws", headers=[*UPGRADE, "Sec-WebSocket-Key: \xff"]),
        request("GET", "/v1/ws", headers=["Upgrade: \xff", "Connection: Upgrade"]),
        request("GET", "/v1/ws", headers=[*UPGRADE[:2], "Sec-WebSocket-Version: \xff"]),
        request("POST", "/v1/players", headers=["Expect: \xff"]),
        request("GET", "/nowhere", headers=["Expect: a miracle"]),
        request("GET", "/v1/me", "secret" * 1_500),
        request("GET", "/" + "a" * 9_000),
        request("GET", "/v1/me", "secret\x00"),
        request("POST", "/v1/players", body=b"{}", headers=["Content-Encoding: gzip"]),
        request("POST", "/v1/players", body=gzip.compress(b"{}")[:-4], headers=["Content-Encoding: gzip"]),
    ],
    ids=lambda data: None if not isinstance(data, bytes) else f"{len(data)}-bytes",
)
async def test_a_malformed_request_gets_a_problem_document(guarded, send, data):
    assert await problem_from(await send(data)) == (400, "invalid_request")
    assert "secret" not in guarded[0].log()


@pytest.mark.parametrize(
    ("encoding", "compress"),
    [
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ],
)
async def test_a_compressed_body_is_read(stranger, encoding, compress):
    body = compress(b" " * 200_000 + b"1. e4 e5 *")
    answer = await stranger.post("/v1/pgn", body, headers={"Content-Encoding": encoding})
    assert len(answer["games"][0]["moves"]) == 2


async def test_gzipped_spaces_are_refused_without_being_inflated(guarded, send):
    arbiter, bombs = guarded[0], gzipped_spaces() * 5
    before_s = arbiter.metric("process_cpu_seconds_total")
    for bomb in bombs:
        assert await problem_from(await send(bomb)) == (413, "too_large")
    await asyncio.sleep(0.3)
    assert arbiter.metric("process_cpu_seconds_total") - before_s < 0.8  # a gigabyte takes seconds


async def test_unfinished_uploads_are_refused_before_they_are_read(send, stranger):
    me = await stranger.guest()
    game_id = await me.local_game()
    start = request("POST", "/v1/pgn", headers=[f"Content-Length: {2 * 1024 * 1024}"]) + b"1. e4"
    answers = [asyncio.create_task(problem_from(await send(start))) for _ in range(20)]

    async def refused():
        return sum(answer.done() for answer in answers) >= 12

    await eventually(refused)
    await me.move(game_id, "e4")
    assert [answer.result() for answer in answers if answer.done()] == [(429, "rate_limited")] * 12
    for answer, writer in zip(answers, send.writers, strict=True):
        answer.cancel()
        writer.transport.abort()

    async def is_taken():
        return (await stranger.send("POST", "/v1/pgn", b" " * 10_000 + b"1. e4 *"))[0] == 200

    await eventually(is_taken)


@pytest.mark.parametrize("flood", [frame(b""), frame(b"", 0x89)], ids=["messages", "pings"])
async def test_a_socket_that_floods_is_closed(guarded, send, flood):
    reader = await send(request("GET", "/v1/ws", headers=[*UPGRADE, f"Sec-WebSocket-Key: {'A' * 22}=="]))
    await reader.readuntil(b"\r\n\r\n")
    send.writers[0].write(flood * 20_000)
    heard = b""
    while b"far past the limits" not in heard:
        heard = heard[-30:] + (data := await reader.read(1 << 20))
        assert data


async def test_pipelined_requests_are_all_answered_in_order(send):
    reader = await send(
        b"".join(request("GET", "/v1/pools", headers=[f"X-Request-Id: n{n}"]) for n in range(500))
    )
    for number in range(500):
        assert f"X-Request-Id: n{number}\r\n".encode() in await reader.readuntil(b"\r\n\r\n")


async def test_a_refusal_that_nobody_waits_for_is_no_error(guarded, send, stranger):
    me = await stranger.guest()
    game_id = await me.local_game()
    for number in range(40):
        await send(request("POST", f"/v1/games/{game_id}/claim-win", me.token))
        await asyncio.sleep(number / 10_000)
        send.writers[-1].close()
    await me.move(game_id, "e4")
    assert guarded[0].errors() == []
