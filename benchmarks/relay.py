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


async def echo_move(request):
    move = decode(await request.read())
    event = {"type": "move", "game_id": request.match_info["id"], "ply": move["ply"], "uci": move["move"]}
    return web.Response(body=encode(event), content_type="application/json")


if __name__ == "__main__":
    serve(relay, create_game, [web.post("/v1/games/{id}/moves", echo_move)])
