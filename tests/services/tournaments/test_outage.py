import asyncio

from clocks import GRACE_MS
from tests.support.clients import Client
from tests.support.tournaments import Event

OUTAGE_MS = 3_500  # longer than the arena, and than the wait for a first move


async def test_an_outage_forfeits_nobody_and_extends_an_arena(own_server, http):
    server = own_server()
    anyone = Client(http, server.url)
    event = await Event.create(anyone, "arena", players=2, duration_ms=3_000, first_move_ms=3_000)
    ends_ms = (await event.do("start"))["ends_at"] + OUTAGE_MS + GRACE_MS
    (pairing,) = await event.round(1)
    server.freeze()
    await asyncio.sleep(OUTAGE_MS / 1000)
    server.thaw()
    extended = await event.when(lambda view: view["ends_at"] >= ends_ms or view["status"] != "running")
    assert extended["status"] == "running"
    await event.seated(pairing)[0].move(pairing["game_id"], "e4")
    await event.win(pairing)
    await event.when(lambda found: found["standings"][0]["points"] == 2, "standings")
