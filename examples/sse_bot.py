"""Plays one game of random moves against the computer, and follows it as server-sent events.

It needs the standard library alone. Usage: python sse_bot.py [URL]
"""

import json
import random
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
headers = {"Content-Type": "application/json"}


def post(path, body):
    with urlopen(Request(URL + path, json.dumps(body).encode(), headers), timeout=10) as response:
        return json.load(response)


def follow(path):
    """Returns the game once it is over. Asked without `since`, a stream opens with a snapshot."""
    request = Request(f"{URL}{path}/events", headers=headers | {"Accept": "text/event-stream"})
    game = {}
    with urlopen(request, timeout=30) as stream:  # a comment comes every 10 s
        for line in stream:
            if not (line.startswith(b"data:") and line.endswith(b"\n")):
                continue
            event = json.loads(line.removeprefix(b"data:"))
            game |= event.get("game", event)  # an event names its fields as the game does
            if game["outcome"]:
                return game
            if event["type"] in ("snapshot", "move") and game["turn"] == "white":
                post(f"{path}/moves", {"move": random.choice(game["legal"]), "ply": game["ply"] + 1})
    return None


headers["Authorization"] = f"Bearer {post('/v1/players', {'name': 'Stream bot'})['token']}"
game_id = post("/v1/games", {"mode": "computer", "level": 3, "color": "white"})["id"]
game = None
while game is None:
    try:
        game = follow(f"/v1/games/{game_id}")
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError) and error.code not in (409, 429, 502, 503, 504):
            sys.exit(error.read().decode())
        time.sleep(1)
print(game["id"], game["outcome"]["result"], game["outcome"]["reason"])
