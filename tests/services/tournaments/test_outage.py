import asyncio

from clocks import GRACE_MS
from tests.support.clients import Client
from tests.support.tournaments import Event


async def test_an_outage_forfeits_nobody_and_extends_an_arena(own_server, http):
    server, outage_ms = own_server(), 3_500
    anyone = Client(http, server.url)
    event = await Event.create(anyone, "arena", players=2, duration_ms=3_000, first_move_ms=3_000)
    started = await event.do("start")
    (pairing,) = await event.round(1)
    server.freeze()
    await asyncio.sleep(outage_ms / 1000)
    server.thaw()
    extended = await event.when(
        lambda view: view["ends_at"] != started["ends_at"] or view["status"] != "running"
    )
    assert (
        extended["status"] == "running" and extended["ends_at"] >= started["ends_at"] + outage_ms + GRACE_MS
    )
    await event.seated(pairing)[0].move(pairing["game_id"], "e4")
    await event.win(pairing)
    await event.when(lambda found: found["standings"][0]["points"] == 2, "standings")
