"""Plays a random move at once in every game of one player's. Usage: python bot.py URL TOKEN"""

import asyncio
import random
import sys

from arbiter_client import Arbiter, ArbiterError


async def main(url: str, token: str) -> None:
    async with Arbiter(url, token) as client:
        client.watch_turns(lambda game: client.move(game, random.choice(game["legal"])))
        async for news in client.news():
            if news["type"] == "game_started":
                print(f"Playing game {news['game_id']}", flush=True)


if len(sys.argv) != 3:
    sys.exit(__doc__)
try:
    asyncio.run(main(*sys.argv[1:]))
except ArbiterError as error:
    sys.exit(str(error))
