"""Plays a game of random moves over a WebSocket. Usage: python websocket_bot.py [URL [TIME_CONTROL]]"""

import asyncio
import contextlib
import random
import sys

import aiohttp

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
SEEK = {"type": "seek", "time_control": sys.argv[2] if len(sys.argv) > 2 else "3+2"}


def watch(game):
    return {"type": "watch", "game_id": game["id"], "since": game["cursor"]}


async def play(socket, my_id, game):
    """Returns when the game is over, or when the socket should be opened again."""
    await socket.send_json(watch(game) if game else SEEK)
    is_live = False  # during a replay, the position is not yet the present one
    while not game.get("outcome") and (frame := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
        message = frame.json()
        kind = message["type"]
        if kind == "error" and message["code"] in ("unavailable", "rate_limited"):
            return
        if kind == "error" and message["code"] not in ("stale_ply", "game_over"):
            sys.exit(message["detail"])
        if "game" in message or "cursor" in message:
            game |= message.get("game", message)  # an event names its fields as the game does
        if kind == "game_started":
            await socket.send_json(watch(game))
        is_live |= kind in ("synced", "snapshot")
        is_my_turn = is_live and game["legal"] and game[game["turn"]]["id"] == my_id
        if is_my_turn and kind in ("synced", "snapshot", "move"):
            move = {"move": random.choice(game["legal"]), "ply": game["ply"] + 1}
            await socket.send_json({"type": "move", "game_id": game["id"], **move})


async def main():
    async with aiohttp.ClientSession(raise_for_status=True) as http:
        async with http.post(f"{URL}/v1/players", json={"name": "Socket bot"}) as response:
            me, game = await response.json(), {}
        headers = {"Authorization": f"Bearer {me['token']}"}
        while not game.get("outcome"):
            with contextlib.suppress(aiohttp.ClientError, OSError):
                async with http.ws_connect(f"{URL}/v1/ws", headers=headers, heartbeat=10) as socket:
                    await play(socket, me["player"]["id"], game)
            await asyncio.sleep(random.uniform(0.1, 0.5))
    print(game["id"], game["outcome"]["result"], game["outcome"]["reason"])


asyncio.run(main())
