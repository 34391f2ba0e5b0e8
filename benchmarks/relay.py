"""The limit: aiohttp passes each move on, with no rules and no storage. Usage: PORT."""

import asyncio

import msgspec
from aiohttp import WSMsgType, web

from benchmarks.yardstick import serve

watchers, polls = {}, {}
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


async def post_move(request):
    game_id, move = request.match_info["id"], decode(await request.read())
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
    serve(relay, create_game, over_http)
