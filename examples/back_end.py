"""An app's back end, with the standard library alone: two users, a game between them, and its result from the feed.

Usage: ARBITER_ADMIN_KEY=KEY python back_end.py [URL]
"""

import json
import os
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
ADMIN_KEY = os.environ["ARBITER_ADMIN_KEY"]


def call(method, path, body=None, token=ADMIN_KEY):
    """Sends a request until it is answered. Every try has the same key, so it takes effect once."""
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid.uuid4())}
    request = Request(URL + path, body and json.dumps(body).encode(), headers, method=method)
    while True:
        try:
            with urlopen(request, timeout=40) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code not in (429, 502, 503, 504):
                sys.exit(f"{path}: {error.read().decode()}")
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException) as error:
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(0.5)


# A real back end stores this with what it has done about each event, and goes on from there after a restart.
after = call("GET", "/v1/admin/events?after=latest")["next"]

tokens = []
for user_id, name in (("user-1", "Player one"), ("user-2", "Player two")):
    call("PUT", f"/v1/admin/players/{user_id}", {"name": name})
    tokens.append(call("POST", f"/v1/admin/players/{user_id}/tokens", {"ttl_ms": 3_600_000})["token"])

settings = {"time_control": "5+3", "rated": True, "first_move_ms": 60_000, "metadata": {"match": 17}}
game = call("POST", "/v1/admin/games", {"white": "user-1", "black": "user-2", **settings})

# This part is the users' own: their apps get the tokens, and play.
for ply, move in enumerate(["f3", "e5", "g4", "Qh4#"]):
    call("POST", f"/v1/games/{game['id']}/moves", {"move": move, "ply": ply + 1}, tokens[ply % 2])

while not game["settled"]:
    page = call("GET", f"/v1/admin/events?after={after}&wait=25")
    for event in page["events"]:
        if event["type"] == "game.finished" and event["data"]["game_id"] == game["id"]:
            game = event["data"]["game"]
    after = page["next"]
print(f"Match {game['metadata']['match']} was game {game['id']}, and ended {game['outcome']['result']}")
