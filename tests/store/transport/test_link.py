"""One connection to Redis, with a peer that misbehaves."""

import asyncio
import time

from store.transport.address import parse_address
from store.transport.link import RECONNECT_DELAY_S, Link


async def test_a_peer_that_answers_and_hangs_up_is_not_called_in_a_busy_loop():
    calls_s = asyncio.Queue()

    async def answer_and_hang_up(reader, writer):
        calls_s.put_nowait(time.monotonic())
        while (data := await reader.read(1_000)) and b"PING" not in data:
            writer.write(b"+OK\r\n" * data.count(b"*"))
        writer.write(b"+PONG\r\n")
        await asyncio.sleep(0.005)  # so that the link takes the connection for a good one
        writer.close()

    async with await asyncio.start_server(answer_and_hang_up, "127.0.0.1", 0) as peer:
        host, port = peer.sockets[0].getsockname()
        link = Link("peer", lambda: parse_address(f"redis://{host}:{port}").connection((host, port)))
        times_s = [await calls_s.get() for _ in range(5)]
        await link.close()
    assert times_s[-1] - times_s[0] > 2 * RECONNECT_DELAY_S
