"""The least that a server can cost: aiohttp passes each move on, with no rules. Usage: PORT REDIS_URL [durable].

The *durable* relay first awaits one APPEND to Redis, which is the least that Arbiter's design can cost.
"""

import asyncio
import sys
from collections import deque
from urllib.parse import urlsplit

import hiredis
import msgspec
from aiohttp import WSMsgType, web

from benchmarks.yardstick import serve

watchers, polls = {}, {}
decode, encode = msgspec.json.decode, msgspec.json.encode


class Journal(asyncio.Protocol):
    """The cheapest client of Redis: one connection, and one line of reply for each command."""

    def __init__(self):
        self._replies, self._loop = deque(), asyncio.get_running_loop()

    def connection_made(self, transport):
        self._write = transport.write

    def append(self, game_id, move):
        self._write(hiredis.pack_command(("APPEND", f"relay:{game_id}", move)))
        self._replies.append(self._loop.create_future())
        return self._replies[-1]

    def data_received(self, data):
        for _ in range(data.count(b"\n")):
            self._replies.popleft().set_result(None)


journal = None


async def connect_to_redis(app):
    global journal
    redis = urlsplit(sys.argv[2])
    _, journal = await asyncio.get_running_loop().create_connection(Journal, redis.hostname, redis.port)


async def create_game(game_id, tokens):
    watchers[game_id] = []


async def relay(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    await socket.send_str('{"type":"hello"}')
    async for frame in socket:
        message = decode(frame.data)
        if message["type"] == "move":
            if journal is not None:
                await journal.append(message["game_id"], message["move"])
            event = encode(
                {"type": "move", "game_id": message["game_id"], "ply": message["ply"], "uci": message["move"]}
            )
            for watcher in watchers[message["game_id"]]:
                await watcher.send_frame(event, WSMsgType.TEXT)
            await socket.send_frame(encode({"type": "ok", "ref": message["ref"]}), WSMsgType.TEXT)
        elif message["type"] == "ping":
            await socket.send_frame(b'{"type":"pong"}', WSMsgType.TEXT)
        else:
            watchers[message["game_id"]].append(socket)
            await socket.send_str('{"type":"snapshot"}')
    return socket


async def post_move(request):
    game_id, move = request.match_info["id"], decode(await request.read())
    if journal is not None:
        await journal.append(game_id, move["move"])
    event = {"type": "move", "game_id": game_id, "ply": move["ply"], "uci": move["move"], "cursor": "0"}
    if (poll := polls.pop(game_id, None)) and not poll.done():
        poll.set_result(event)
    return web.Response(body=encode(event), content_type="application/json")


async def long_poll(request):
    poll = polls[request.match_info["id"]] = asyncio.get_running_loop().create_future()
    event = await asyncio.wait_for(poll, float(request.query["wait"]))
    return web.Response(body=encode({"events": [event]}), content_type="application/json")


if __name__ == "__main__":
    over_http = [web.post("/v1/games/{id}/moves", post_move), web.get("/v1/games/{id}/events", long_poll)]
    serve(relay, create_game, over_http, [connect_to_redis] if "durable" in sys.argv else [])
