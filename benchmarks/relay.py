"""The limit: aiohttp passes each move on, with no rules and no storage. Usage: PORT."""

import msgspec
from aiohttp import WSMsgType, web

from benchmarks.yardstick import serve

watchers = {}
decode, encode = msgspec.json.decode, msgspec.json.encode


async def create_game(game_id, tokens):
    watchers[game_id] = []


async def relay(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    async for frame in socket:
        message = decode(frame.data)
        if message["type"] == "watch":
            watchers[message["game_id"]].append(socket)
            await socket.send_str('{"type":"snapshot"}')
            continue
        event = encode(
            {"type": "move", "game_id": message["game_id"], "ply": message["ply"], "uci": message["move"]}
        )
        for watcher in watchers[message["game_id"]]:
            await watcher.send_frame(event, WSMsgType.TEXT)
        await socket.send_frame(encode({"type": "ok", "ref": message["ref"]}), WSMsgType.TEXT)
    return socket


if __name__ == "__main__":
    serve(relay, create_game)
