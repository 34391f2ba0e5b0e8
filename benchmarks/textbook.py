"""A durable chess server as the manuals would have it: python-chess, WATCH and MULTI, a subscriber a socket.

It gets uvloop and hiredis, as Arbiter does. Usage: PORT REDIS_URL.
"""

import asyncio
import json
import sys
import time

import chess
import redis.asyncio
from aiohttp import web

from benchmarks.yardstick import serve, token_of

store = redis.asyncio.from_url(
    sys.argv[2], max_connections=10_000, decode_responses=True, socket_timeout=None
)


async def create_game(game_id, tokens):
    game = {
        "tokens": tokens,
        "fen": chess.STARTING_FEN,
        "moves": [],
        "clock_ms": [3_600_000] * 2,
        "at": time.time(),
    }
    await store.set(f"textbook:{game_id}", json.dumps(game))


def play(game, token, message):
    board, side = chess.Board(game["fen"]), len(game["moves"]) % 2
    if game["tokens"][side] != token or message["ply"] != len(game["moves"]) + 1:
        raise ValueError("not your turn")
    move = board.parse_uci(message["move"])
    game["moves"].append(board.san(move))
    board.push(move)
    game["clock_ms"][side] -= round(1000 * (time.time() - game["at"]))
    game["fen"], game["at"] = board.fen(), time.time()
    return {
        "type": "move",
        "game_id": message["game_id"],
        "ply": message["ply"],
        "uci": move.uci(),
        "san": game["moves"][-1],
        "fen": game["fen"],
        "legal": [reply.uci() for reply in board.legal_moves],
        "clock": dict(zip(("white_ms", "black_ms"), game["clock_ms"], strict=True)),
        "over": board.is_game_over(),
    }


async def commit(token, message):
    key = f"textbook:{message['game_id']}"
    async with store.pipeline() as transaction:
        while True:
            try:
                await transaction.watch(key)
                game = json.loads(await transaction.get(key))
                event = play(game, token, message)
                transaction.multi()
                transaction.set(key, json.dumps(game)).publish(key, json.dumps(event))
                return await transaction.execute()
            except redis.WatchError:
                continue


async def forward(subscriber, socket):
    async for published in subscriber.listen():
        is_event = published["type"] == "message"
        await socket.send_str(published["data"] if is_event else '{"type":"snapshot"}')


async def converse(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    await socket.send_str('{"type":"hello"}')
    async with store.pubsub() as subscriber:
        await subscriber.subscribe(f"textbook:{(await socket.receive_json())['game_id']}")
        forwarding = asyncio.create_task(forward(subscriber, socket))
        async for frame in socket:
            message = json.loads(frame.data)
            if message["type"] == "ping":
                await socket.send_json({"type": "pong"})
                continue
            await commit(token_of(request), message)
            await socket.send_json({"type": "ok", "ref": message["ref"]})
        forwarding.cancel()
    return socket


if __name__ == "__main__":
    serve(converse, create_game)
