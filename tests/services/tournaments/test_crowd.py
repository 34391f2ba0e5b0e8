"""A large field that watches its own tournament."""

import asyncio
import itertools

from services.live.tournament_hub import CROWD
from tests.support.tournaments import Event

FIELD = 4 * CROWD


async def test_a_crowd_gets_its_own_news_and_everybodys_but_not_each_entry(anyone):
    event, sockets = await Event.create(anyone, "arena", duration_ms=600_000), []
    for player in await asyncio.gather(*(anyone.guest() for _ in range(FIELD))):
        sockets.append(await player.socket())
        await sockets[-1].do("watch_tournament", tournament_id=event.id)
        event.players[player.id] = player
    await asyncio.gather(*map(event.enter, list(event.players.values())))

    async def last_view(socket):
        while (message := await socket.expect(tournament_id=event.id))["seq"] <= FIELD:
            pass
        return message

    await asyncio.gather(*map(last_view, sockets))
    told = [[one for one in socket.received if "tournament_id" in one] for socket in sockets]
    assert sum(map(len, told)) < FIELD * FIELD / 10
    for messages in told:
        for earlier, later in itertools.pairwise(messages):
            assert later["type"] == "tournament_snapshot" or later["seq"] == earlier["seq"] + 1
    assert len((await event.read("events", since=1))["events"]) == FIELD

    await event.change(name="Renamed")
    await asyncio.gather(*(socket.expect("tournament_changed", change="settings") for socket in sockets))
    await next(iter(event.players.values())).post(f"{event.path}/withdraw")
    assert (await sockets[0].expect("tournament_player", seq=FIELD + 3))["state"] == "withdrawn"
    await sockets[1].expect("tournament_player", seq=FIELD + 3)
    await asyncio.gather(*(socket.close() for socket in sockets))
