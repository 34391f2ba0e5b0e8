"""What the admin does is in the feed, once."""

import asyncio
import hashlib
import subprocess
import sys

from tests.clients.packages import ROOT, WITH_PYTHON_CLIENT
from tests.services.v1.admin.back_end import player_path
from tests.support.processes import ADMIN_KEY, PATIENCE_S


async def read_until(back_end, after, last_type):
    events = []
    async with asyncio.timeout(PATIENCE_S):
        while last_type not in [event["type"] for event in events]:
            page = await back_end.get("/v1/admin/events", after=after, wait=5)
            events, after = events + page["events"], page["next"]
    return events


async def test_each_act_on_a_player_is_recorded_and_a_repeat_is_not(back_end):
    start = (await back_end.get("/v1/admin/events", after="latest"))["next"]
    ada = await back_end.user(name="Ada", ratings={"blitz": 1800})
    for name in ("Ada", "Ada L", "Ada L", "Ada"):
        await back_end.call("PUT", player_path(ada.id), {"name": name, "ratings": {"blitz": 1800}})
    await back_end.call("DELETE", player_path(ada.id, "/tokens"))
    events = await read_until(back_end, start, "player.tokens_revoked")
    own = [event for event in events if event["data"].get("player_id") == ada.id]
    assert [(event["type"], event["data"].get("name")) for event in own] == [
        ("player.updated", "Ada"),
        ("player.token_issued", None),
        ("player.updated", "Ada L"),
        ("player.updated", "Ada"),
        ("player.tokens_revoked", None),
    ]
    assert ada.token not in str(events)

    start = (await back_end.get("/v1/admin/events", after="latest"))["next"]
    await back_end.call("DELETE", player_path(ada.id))
    events = await read_until(back_end, start, "player.deleted")
    assert {"id_sha256": hashlib.sha256(ada.id.encode()).hexdigest()} in [event["data"] for event in events]


async def test_each_act_on_a_game_is_recorded_and_a_repeat_is_not(back_end):
    start = (await back_end.get("/v1/admin/events", after="latest"))["next"]
    game_id = await back_end.arrange(await back_end.user(), await back_end.user())
    gift = {"color": "white", "add_ms": 1_000}
    for _ in range(2):
        await back_end.post(f"/v1/admin/games/{game_id}/time", gift, headers={"Idempotency-Key": "once"})
    for result in ("1-0", "1-0", "void", "void"):
        await back_end.rule(game_id, result)
    events = await read_until(back_end, start, "game.corrected")
    assert [event["type"] for event in events if event["data"].get("game_id") == game_id] == [
        "game.started",
        "game.time_added",
        "game.ruled",
        "game.finished",
        "game.ruled",
        "game.corrected",
    ]


async def test_the_example_does_the_whole_round(back_end):
    printed = await asyncio.to_thread(
        subprocess.check_output,
        [sys.executable, ROOT / "examples/back_end.py", back_end.url],
        env=WITH_PYTHON_CLIENT | {"ARBITER_ADMIN_KEY": ADMIN_KEY},
        timeout=PATIENCE_S,
        text=True,
    )
    (game,) = (await back_end.get("/v1/admin/games", player="user-1"))["games"]
    assert printed == f"Match 17 was game {game['id']}, and ended 0-1\n"
    assert game["rating_changes"] == {"white": -162, "black": 12}  # A short game gains little.
