"""An app's back end: two users, a game between them, and its result from the feed.

It needs the package in clients/python. Usage: ARBITER_ADMIN_KEY=KEY python back_end.py [URL]
"""

import asyncio
import os
import sys

from arbiter_client import Admin, Arbiter

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
USERS = {"user-1": "Player one", "user-2": "Player two"}


async def play(token: str, game_id: str) -> None:
    """This part is a user's own: their app gets the token, and plays."""
    async with Arbiter(URL, token) as client:
        client.watch_turns(lambda game: client.move(game, ["f3", "e5", "g4", "Qh4#"][game["ply"]]))
        async for game, _ in client.watch(game_id):
            if game["outcome"]:
                break


async def main() -> None:
    async with Admin(URL, os.environ["ARBITER_ADMIN_KEY"]) as admin:
        tokens = []
        for user_id, name in USERS.items():
            await admin.put_player(user_id, name=name)
            tokens.append((await admin.issue_token(user_id, ttl_ms=3_600_000))["token"])
        started = await admin.start_game(
            white="user-1", black="user-2", time_control="5+3", rated=True, metadata={"match": 17}
        )
        await asyncio.gather(*(play(token, started["id"]) for token in tokens))

        # A real back end gives the feed a store for its cursor, as push_notifications.py does.
        async for event in admin.feed():
            if event["type"] == "game.finished" and event["data"]["game_id"] == started["id"]:
                game = event["data"]["game"]
                print(
                    f"Match {game['metadata']['match']} was game {game['id']}, and ended {game['outcome']['result']}"
                )
                break


asyncio.run(main())
