"""The event feed, as an app's back end reads it."""

import asyncio
import json

import pytest
from standardwebhooks import Webhook

from games import commands
from games.entries import Ruling
from services.errors import CannotStart
from services.settings import ServerSettings
from services.v1.descriptions.openapi import openapi_document
from services.webhooks.sender import AT_ONCE
from store.store import open_store
from tests.services.webhooks.test_webhooks import SECRET, hooks_to, listen, port, receiver  # noqa: F401
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.schemas import validator

FEED = "/v1/admin/events"
PAGE = validator(openapi_document(), {"$ref": "#/components/schemas/FeedPage"})
SENT = "game.finished, chat.posted,turn.waiting game.corrected"


@pytest.fixture(scope="module")
def feeder(shared_redis, tmp_path_factory, port):  # noqa: F811
    folder = tmp_path_factory.mktemp("feed")
    options = ["--key-prefix", "feed:", "--admin-key", ADMIN_KEY, "--webhook-events", SENT, *hooks_to(port)]
    # A worker may come back to this module, and its keys must then meet the same database.
    options += ["--database-url", f"sqlite:///{folder.parent}/feed.sqlite"]
    with Arbiter(folder, shared_redis.url, *options, timers={"webhook_retry_ms": 500}) as server:
        yield server
    assert server.errors() == []


class Reader:
    def __init__(self, client, after):
        self.client, self.start, self.after, self.events = client, after, after, []

    async def until(self, kind, **data):
        """The first event of this type with these data."""

        async def check():
            for event in self.events:
                if event["type"] == kind and data.items() <= event["data"].items():
                    return event
            page = await self.client.get(FEED, after=self.after, wait=5, limit=2)
            PAGE.validate(page)
            self.after = page["next"]
            self.events += page["events"]
            return None

        return await eventually(check)


@pytest.fixture
async def reader(http, feeder):
    client = Client(http, feeder.url, ADMIN_KEY)
    return Reader(client, (await client.get(FEED, after="latest"))["next"])


@pytest.fixture
def caller(http, feeder):
    return Client(http, feeder.url)


async def test_a_game_is_told_in_order_and_can_be_read_again(caller, reader, receiver):  # noqa: F811
    white, black = await caller.guest('Zoë "♞"'), await caller.guest()
    game_id = (await white.post("/v1/challenges", {"opponent": black.id, "color": "white"}, expect=201))["id"]
    challenge = await reader.until("challenge.created", challenge_id=game_id)
    assert (challenge["data"]["challenger"]["name"], challenge["data"]["opponent"]["id"]) == (
        'Zoë "♞"',
        black.id,
    )
    await black.post(f"/v1/challenges/{game_id}/accept")
    await black.act(game_id, "chat", text="good luck")
    await play(white, black, game_id, FOOLS_MATE)
    finished = await reader.until("game.finished", game_id=game_id)
    told = [event for event in reader.events if event["data"].get("game_id") == game_id]
    told = [event for event in told if event["type"] != "turn.waiting"]
    assert [event["type"] for event in told] == ["game.started", "chat.posted", "game.finished"]
    assert (told[1]["data"]["text"], told[1]["data"]["player"]["id"]) == ("good luck", black.id)
    again = await reader.client.get(FEED, after=f" {reader.start}\n", limit=1000)
    assert again["events"][: len(reader.events)] == reader.events

    for event in (told[1], finished):
        [call] = await receiver.wait_for(event["type"], game_id)
        assert Webhook(SECRET).verify(call.body, call.headers) == event
        assert call.headers["webhook-id"] == event["id"]
    assert receiver.got("game.started", game_id) == []


async def test_rulings_are_told_with_the_metadata_that_no_player_sees(caller, reader, shared_redis):
    white, black = await caller.guest(), await caller.guest()
    body = {
        "white": white.id,
        "black": black.id,
        "time_control": "5+0",
        "rated": True,
        "metadata": {"fixture": 7},
    }
    game_id = (await reader.client.post("/v1/admin/games", body, expect=201))["id"]
    await play(white, black, game_id, FOOLS_MATE[:2])
    async with open_store(shared_redis.url, "feed:") as store:
        await store.games.commit(game_id, commands.AddTime(1, 9_000), store.time.now_ms())
        await play(white, black, game_id, FOOLS_MATE[2:])
        finished = await reader.until("game.finished", game_id=game_id)
        await store.games.commit(game_id, commands.Rule(0, Ruling(note="engine")), store.time.now_ms())
    corrected = await reader.until("game.corrected", game_id=game_id)
    assert await reader.until("game.time_added", game_id=game_id, color="black", add_ms=9_000)
    assert await reader.until("game.ruled", game_id=game_id, result="1-0", note="engine")
    for event, result in ((finished, "0-1"), (corrected, "1-0")):
        game = event["data"]["game"]
        assert (game["outcome"]["result"], game["metadata"]) == (result, {"fixture": 7})
        assert game["rating_changes"][game["outcome"]["winner"]] > 0
    assert "fixture" not in json.dumps([await white.game(game_id), await white.events(game_id)])


async def test_a_receiver_that_hangs_does_not_hold_up_the_feed(caller, reader, receiver):  # noqa: F811
    receiver.answering.clear()
    for _ in range(2):
        white, _, game_id = await caller.pair()
        for number in range(AT_ONCE // 2 + 1):
            await white.act(game_id, "chat", text=str(number))

    async def holds_every_sender():
        return len(receiver.calls) >= AT_ONCE

    await eventually(holds_every_sender)
    white, black, game_id = await caller.pair()
    await white.move(game_id, "e4")
    waiting = await reader.until("turn.waiting", game_id=game_id, color="black")
    assert receiver.got("turn.waiting", game_id) == []
    receiver.answering.set()
    assert waiting["id"] in [
        call.headers["webhook-id"] for call in await receiver.wait_for("turn.waiting", game_id)
    ]
    await black.act(game_id, "resign")


async def test_many_long_polls_hold_no_connection_and_all_wake(caller, reader):
    polls = [asyncio.create_task(reader.client.get(FEED, after=reader.after, wait=30)) for _ in range(20)]
    await reader.client.get(FEED, limit=1)
    await (await caller.guest()).local_game()
    assert all(page["events"] for page in await asyncio.gather(*polls))


async def test_a_deleted_player_is_anonymous_in_the_feed(caller, reader):
    white, black = await caller.guest("Wilhelmina"), await caller.guest()
    game_id = await white.game_with(black)
    assert "Wilhelmina" in str(await reader.until("game.started", game_id=game_id))
    await white.send("DELETE", "/v1/me")
    await reader.until("game.finished", game_id=game_id)

    async def is_gone():
        told = str(await reader.client.get(FEED, after=reader.start, limit=1000))
        return "Wilhelmina" not in told and white.id not in told and black.id in told

    await eventually(is_gone)


async def test_a_deleted_line_of_chat_is_emptied_in_the_feed(caller, reader):
    white, _, game_id = await caller.pair()
    await white.act(game_id, "chat", text="an insult")
    seq = (await reader.until("chat.posted", game_id=game_id, text="an insult"))["data"]["seq"]
    await white.act(game_id, "resign")
    await reader.until("game.finished", game_id=game_id)
    await reader.client.call("DELETE", f"/v1/admin/games/{game_id}/chat/{seq}")
    await reader.until("chat.deleted", game_id=game_id, seq=seq)
    assert "an insult" not in str(await reader.client.get(FEED, after=reader.start, limit=1000))


@pytest.mark.parametrize(
    ("query", "refusal"),
    [
        ({"after": "yesterday"}, (400, "invalid_request")),
        ({"after": "9" * 40 + "-00000000"}, (400, "invalid_request")),
        ({"after": "999999999999999999-0badc0de"}, (410, "feed_rewound")),
        ({"after": "0-0badc0de"}, (410, "feed_rewound")),
        ({"limit": 0}, (400, "invalid_request")),
        ({"limit": 1001}, (400, "invalid_request")),
        ({"wait": 31}, (400, "invalid_request")),
    ],
)
async def test_a_bad_query_is_refused(reader, query, refusal):
    assert await reader.client.refusal("GET", FEED, **query) == refusal


async def test_without_a_database_the_option_is_named(admin):
    status, problem = await admin.send("GET", FEED)
    assert (status, problem["code"]) == (501, "needs_database")
    assert "--database-url" in problem["detail"]


def test_turns_are_filed_only_for_those_who_ask():
    hooks = {"webhook_url": "http://127.0.0.1/", "webhook_secret": SECRET}
    assert ServerSettings(admin_key=(ADMIN_KEY,)).wants_turns
    assert not ServerSettings().wants_turns
    assert not ServerSettings(admin_key=(ADMIN_KEY,), no_feed_turns=True).wants_turns
    assert not ServerSettings(admin_key=(ADMIN_KEY,), redis_url="redis://127.0.0.1").wants_turns
    assert ServerSettings(**hooks, no_feed_turns=True).wants_turns
    assert not ServerSettings(**hooks, webhook_events=("game.finished",)).wants_turns
    assert ServerSettings(**hooks).wants_turns
    assert ServerSettings(**hooks, webhook_events=("All",)).wants_turns
    assert ServerSettings(feed_turns=True).wants_turns
    with pytest.raises(CannotStart, match=r"chat\.posted.*not 'game\.ended'"):
        ServerSettings(webhook_events=("game.ended",))
