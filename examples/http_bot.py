"""Plays one game of random moves over HTTP, with the standard library alone.

Usage: python http_bot.py [URL [TIME_CONTROL]]
"""

import json
import random
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
TIME_CONTROL = sys.argv[2] if len(sys.argv) > 2 else "3+2"
headers = {"Content-Type": "application/json"}


def call(path, body=None):
    """Sends a request until it is answered. That is safe: a move with its `ply` is stored once."""
    request = Request(URL + path, None if body is None else json.dumps(body).encode(), headers)
    while True:
        try:
            with urlopen(request, timeout=40) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code == 409:  # the game has moved on, and its events will say how
                return None
            if error.code not in (429, 502, 503, 504):
                sys.exit(f"{path}: {error.read().decode()}")
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException) as error:
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(0.5)


me = call("/v1/players", {"name": "HTTP bot"})
headers["Authorization"] = f"Bearer {me['token']}"
while (seek := call("/v1/seek?wait=25", {"time_control": TIME_CONTROL}))["status"] != "matched":
    pass
path = f"/v1/games/{seek['game_id']}"
game = call(path)
color = "white" if game["white"]["id"] == me["player"]["id"] else "black"

while not game["outcome"]:
    if game["turn"] == color:
        call(f"{path}/moves", {"move": random.choice(game["legal"]), "ply": game["ply"] + 1})
    for event in call(f"{path}/events?since={game['cursor']}&wait=25")["events"]:
        game |= event.get("game", event)  # an event names its fields as the game does
print(game["id"], game["outcome"]["result"], game["outcome"]["reason"])
