import asyncio
import contextlib
import sqlite3
import sys
import time

from tests.clients.packages import ROOT, WITH_PYTHON_CLIENT
from tests.support.clients import Client, eventually
from tests.support.processes import ADMIN_KEY, Arbiter, Process
from tests.support.tournaments import Event

_HOUR_MS = 3_600_000


async def test_each_push_is_sent_once_and_only_while_it_is_news(http, start, tmp_path):
    server = start(Arbiter(tmp_path, None, "--admin-key", ADMIN_KEY))
    command = [sys.executable, ROOT / "examples/push_notifications.py", server.url, tmp_path]
    env = {"PYTHONPATH": WITH_PYTHON_CLIENT["PYTHONPATH"], "ARBITER_ADMIN_KEY": ADMIN_KEY}
    pusher, anyone = start(Process(command, tmp_path / "pushes.log", env)), Client(http, server.url)
    expected = []

    def done_count():
        with contextlib.closing(sqlite3.connect(tmp_path / "pushes.sqlite")) as outbox:
            return outbox.execute("SELECT count(*) FROM pushes WHERE is_done").fetchone()[0]

    async def pushed(*more):
        expected.extend(more)
        await eventually(lambda: asyncio.to_thread(lambda: done_count() >= len(expected)))
        assert sorted(pusher.log().splitlines()) == sorted(expected)

    await eventually(lambda: asyncio.to_thread((tmp_path / "pushes.cursor").exists))
    white, black = await anyone.guest("White"), await anyone.guest()
    await white.post("/v1/challenges", {"opponent": black.id}, expect=201)
    game_id = await white.game_with(black, time_control="3d")
    await pushed(f"{black.id}: You are challenged by White", f"{white.id}: Your move")

    # A turn and a challenge pass while the example is down. Then it reads the whole feed again.
    pusher.kill()
    await white.move(game_id, "e4")
    await asyncio.sleep(1.5)
    await black.move(game_id, "e5")
    withdrawn = await white.post("/v1/challenges", {"opponent": black.id}, expect=201)
    await white.call("DELETE", f"/v1/challenges/{withdrawn['id']}")
    event = await Event.create(anyone, name="Club night", starts_at=int(time.time() * 1000) + _HOUR_MS)
    stays, leaves = await anyone.guest(), await anyone.guest()
    for player in (stays, leaves):
        await event.enter(player)
    (tmp_path / "pushes.cursor").write_text("0")
    pusher.launch()
    await pushed(f"{white.id}: Your move")

    await leaves.post(f"{event.path}/withdraw")
    await event.change(starts_at=int(time.time() * 1000) + 200_000)
    await pushed(f"{stays.id}: Your round 1 of Club night starts soon")
    await event.change(starts_at=int(time.time() * 1000) + 100_000)
    await black.post("/v1/challenges", {"opponent": white.id}, expect=201)
    await pushed(f"{white.id}: You are challenged by {(await black.get('/v1/me'))['name']}")
