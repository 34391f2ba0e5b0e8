"""Turns the event feed into three push notifications: your move, you are challenged, your round starts soon.

Fill in `send_push`, and run one copy. It needs the package in clients/python.
Usage: ARBITER_ADMIN_KEY=KEY python push_notifications.py [URL [FOLDER]]
"""

import asyncio
import json
import logging
import os
import sqlite3
import sys
import time
from pathlib import Path

from arbiter_client import Admin, ArbiterError, CursorFile
from arbiter_client.types import AnyAppEvent

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
FOLDER = Path(sys.argv[2] if len(sys.argv) > 2 else ".")
WARNING_MS = 5 * 60_000  # A player is told this long before their round.
LATE_MS = 2 * 60_000  # A round's start is no news this long after it.
RETRY_MS = 10_000
KEPT_MS = 30 * 86_400_000

# A push waits here until it is due. Its row stays once it is done, so that an event which is read again after a
# crash, or a round whose start has moved, does not bring it a second time.
outbox = sqlite3.connect(FOLDER / "pushes.sqlite", isolation_level=None)
outbox.execute("CREATE TABLE IF NOT EXISTS pushes (key PRIMARY KEY, player_id, text, event, due_ms, is_done)")
outbox.execute("CREATE INDEX IF NOT EXISTS by_time ON pushes (is_done, due_ms)")


async def send_push(player_id: str, text: str, key: str) -> None:
    """Call your push service here, and raise if that fails.

    Give it `key` as the collapse id. A crash during this call brings the push again, and the phone then shows one.
    """
    print(f"{player_id}: {text}", flush=True)


def now_ms() -> int:
    return int(time.time() * 1000)


def plan(event: AnyAppEvent) -> None:
    def add(subject: str, player_id: str, text: str, due_ms: int) -> None:
        outbox.execute(
            "INSERT INTO pushes VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT (key) DO UPDATE"
            " SET text = excluded.text, event = excluded.event, due_ms = excluded.due_ms WHERE NOT is_done",
            (f"{subject}/{player_id}", player_id, text, json.dumps(event), due_ms),
        )

    if event["type"] == "turn.waiting":
        add(event["id"], event["data"]["player"]["id"], "Your move", now_ms())
    elif event["type"] == "challenge.created":
        if (challenger := event["data"]["challenger"]) and (opponent := event["data"]["opponent"]):
            add(event["id"], opponent["id"], f"You are challenged by {challenger['name']}", now_ms())
    elif event["type"] == "tournament.round_upcoming":
        data = event["data"]
        text = f"Your round {data['round']} of {data['title']} starts soon"
        for player_id in data["players"]:
            add(f"{data['tournament_id']}/{data['round']}", player_id, text, data["starts_at"] - WARNING_MS)


async def is_still_news(admin: Admin, player_id: str, event: AnyAppEvent) -> bool:
    """A push may have waited, for its round or while this program was down."""
    if event["type"] == "turn.waiting":
        game = await admin.get_game(event["data"]["game_id"])
        return not game["outcome"] and game["ply"] == event["data"]["game"]["ply"]
    if event["type"] == "tournament.round_upcoming":
        tournament = await admin.api.get_tournament(event["data"]["tournament_id"])
        if (
            tournament["held"]
            or tournament["phase"] == "over"
            or now_ms() > event["data"]["starts_at"] + LATE_MS
        ):
            return False
        page = await admin.api.get_standings(tournament["id"], player=player_id, limit=1)
        return page["standings"][0]["state"] not in ("withdrawn", "removed", "paused")
    challenge = await admin.api.get_challenge(event["data"]["challenge_id"])
    return challenge["status"] == "pending"


async def deliver(admin: Admin, key: str, player_id: str, text: str, event: str) -> None:
    try:
        if await is_still_news(admin, player_id, json.loads(event)):
            await send_push(player_id, text, key)
            outbox.execute("UPDATE pushes SET is_done = 1 WHERE key = ?", (key,))
            return
    except Exception as error:
        if not (isinstance(error, ArbiterError) and error.code == "not_found"):
            logging.exception("A push has failed, and will be tried again")
            outbox.execute("UPDATE pushes SET due_ms = ? WHERE key = ?", (now_ms() + RETRY_MS, key))
            return
    # A later event may plan this push anew, as when a tournament that was held goes on.
    outbox.execute("DELETE FROM pushes WHERE key = ? AND event = ?", (key, event))


async def deliver_what_is_due(admin: Admin) -> None:
    query = "SELECT key, player_id, text, event FROM pushes WHERE is_done = 0 AND due_ms <= ? ORDER BY due_ms LIMIT 20"
    while True:
        due = outbox.execute(query, (now_ms(),)).fetchall()
        await asyncio.gather(*(deliver(admin, *row) for row in due))
        if not due:
            outbox.execute("DELETE FROM pushes WHERE is_done = 1 AND due_ms < ?", (now_ms() - KEPT_MS,))
            await asyncio.sleep(0.2)


async def main() -> None:
    async with Admin(URL, os.environ["ARBITER_ADMIN_KEY"]) as admin, asyncio.TaskGroup() as tasks:
        tasks.create_task(deliver_what_is_due(admin))
        async for event in admin.feed(CursorFile(FOLDER / "pushes.cursor"), skip_past=True):
            plan(event)


asyncio.run(main())
