"""The events of a declined challenge, an upcoming round and a corrected tournament, from the act to its erasure."""

import json
import time

import pytest

from games.entries import Seat
from store.app_events.event import decode_event
from store.fleet.formats import FORMAT
from store.keys import partition_of
from store.store import open_store
from tests.services.webhooks.test_feed import FEED, PAGE, Reader
from tests.services.webhooks.test_webhooks import hooks_to, listen, port, receiver  # noqa: F401
from tests.support.clients import Client, eventually
from tests.support.operating import new_prefix
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.tournaments import Event
from tests.tournaments.hall import regulations_for
from tournaments import entries, organising

UPCOMING = "tournament.round_upcoming"


@pytest.fixture(scope="module")
def server(shared_redis, tmp_path_factory, port):  # noqa: F811
    folder = tmp_path_factory.mktemp("rounds")
    options = [
        "--key-prefix",
        new_prefix(),
        "--admin-key",
        ADMIN_KEY,
        "--database-url",
        f"sqlite:///{folder}/a.sqlite",
    ]
    options += ["--webhook-events", f"challenge.declined,{UPCOMING},tournament.corrected", *hooks_to(port)]
    with Arbiter(folder, shared_redis.url, *options) as server:
        yield server
    assert server.errors() == []


@pytest.fixture
async def reader(http, server, receiver):  # noqa: F811
    admin = Client(http, server.url, ADMIN_KEY)
    return Reader(admin, (await admin.get(FEED, after="latest"))["next"])


@pytest.fixture
def anyone(http, server):
    return Client(http, server.url)


async def told(reader, kind):
    """The data of this type's events, as the feed holds them now."""
    page = await reader.client.get(FEED, after=reader.start, limit=1000)
    PAGE.validate(page)
    return [event["data"] for event in page["events"] if event["type"] == kind]


async def exported_types(reader, player):
    export = await reader.client.get(f"/v1/admin/players/{player.id}/export")
    return {event["type"] for event in export["events"]}


async def erase(reader, player):
    await reader.client.send("DELETE", f"/v1/admin/players/{player.id}")
    await reader.until("player.deleted")

    async def is_forgotten():
        return player.id not in json.dumps(await reader.client.get(FEED, after=reader.start, limit=1000))

    await eventually(is_forgotten)


async def test_a_decline_is_told_once_and_keeps_its_reason_when_a_player_is_erased(anyone, reader, receiver):  # noqa: F811
    challenger, opponent = await anyone.guest("Ann"), await anyone.guest("Ben")
    ids = [
        (await challenger.post("/v1/challenges", {"opponent": opponent.id}, expect=201))["id"]
        for _ in range(3)
    ]
    for _ in range(2):
        await opponent.post(f"/v1/challenges/{ids[0]}/decline", {"reason": "too_fast"})
    await challenger.call("DELETE", f"/v1/challenges/{ids[1]}")
    await opponent.call("PUT", f"/v1/me/blocks/{challenger.id}")
    event = await reader.until("challenge.declined", challenge_id=ids[2])
    assert (event["data"]["challenger"]["name"], event["data"]["opponent"]["id"]) == ("Ann", opponent.id)
    assert "challenge.declined" in await exported_types(reader, challenger)

    async def is_sent():
        return event in [json.loads(call.body) for call in receiver.calls]

    await eventually(is_sent)
    await erase(reader, challenger)
    assert [
        (data["challenge_id"], data["challenger"]["name"], data["decline_reason"])
        for data in await told(reader, "challenge.declined")
    ] == [(ids[0], "Anonymous", "too_fast"), (ids[2], "Anonymous", "generic")]


async def test_a_tournament_tells_of_its_rounds_and_of_a_correction(anyone, reader):
    starts_at = round(time.time() * 1000) + 3_600_000
    event = await Event.create(anyone, "round_robin", 2, cycles=2, starts_at=starts_at, pause_ms=600_000)
    one, other = event.players
    first = await reader.until(UPCOMING, players=[other])
    assert first["data"] == {
        "tournament_id": event.id,
        "title": "Club night",
        "round": 1,
        "players": [other],
        "starts_at": starts_at,
        "metadata": None,
    }
    await event.do("start")
    (pairing,) = await event.play_round(1)
    second = await reader.until(UPCOMING, round=2)
    assert second["data"]["starts_at"] == (await event.read())["next_round_at"]
    await event.change(pause_ms=0)
    await event.play_round(2)
    await reader.until("tournament.finished")
    assert await told(reader, "tournament.corrected") == []

    for _ in range(2):
        await event.set_result(pairing, "0-1")
    podium = (await reader.until("tournament.corrected", tournament_id=event.id))["data"]["podium"]
    white, black = event.seated(pairing)
    assert [(place["player"]["id"], place["points"]) for place in podium] == [(black.id, 2), (white.id, 0)]
    assert {UPCOMING, "tournament.corrected"} <= await exported_types(reader, black)

    await erase(reader, event.players[one])
    assert len(await told(reader, "tournament.corrected")) == 1
    both = ["anonymous", other]
    assert [(data["round"], data["players"]) for data in await told(reader, UPCOMING)] == [
        *[(1, ["anonymous"]), (1, [other]), (1, both)],
        *[(2, both), (2, both)],
    ]


async def test_a_large_field_is_told_in_parts(shared_redis):
    player_ids = [f"p{number}" for number in range(250)]
    async with open_store(shared_redis.url, new_prefix()) as store:
        await store.roster.raise_format(FORMAT)
        created = entries.Created(
            store.time.now_ms(), "event123", "K7MQ2X", b"secret", None, regulations_for("swiss")
        )
        await store.tournaments.create(created)
        await store.tournaments.commit(
            created.id, lambda _, now_ms: [entries.Entered(now_ms, Seat(one, one)) for one in player_ids]
        )
        await store.tournaments.commit(created.id, organising.start)
        events = [
            decode_event(one.subject) for one in await store.outbox.recorded(partition_of(created.id), 9)
        ]
    parts = {event.id: json.loads(bytes(event.data))["players"] for event in events if event.type == UPCOMING}
    assert sorted(map(len, parts.values())) == [50, 100, 100]
    assert sorted(one for part in parts.values() for one in part) == sorted(player_ids)
