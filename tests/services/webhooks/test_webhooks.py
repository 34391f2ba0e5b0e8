import asyncio
import base64
import io
import json
from datetime import UTC, datetime
from typing import NamedTuple

import chess.pgn
import pytest
from aiohttp import web
from msgspec.structs import replace
from standardwebhooks import Webhook, WebhookVerificationError

from clocks.time_control import DAY_MS
from games.due import REMINDER_LEAD_MS
from games.log import begin
from services.errors import CannotStart
from services.v1.descriptions.openapi import openapi_document
from services.webhooks.sender import AT_ONCE, signer_for
from store.store import open_store
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.processes import Arbiter, free_port
from tests.support.schemas import validator

SECRET = "whsec_" + base64.b64encode(b"a key that only these tests use.").decode()
DESCRIBED = validator(openapi_document(), {"$ref": "#/components/schemas/AnyAppEvent"})


class Call(NamedTuple):
    headers: dict
    body: bytes

    @property
    def data(self):
        return json.loads(self.body)["data"]


class Receiver:
    """The operator's back end."""

    def __init__(self):
        self.calls, self.status, self.answering = [], 204, asyncio.Event()
        self.answering.set()

    async def serve(self, request):
        self.calls.append(Call(dict(request.headers), await request.read()))
        status = self.status
        await self.answering.wait()
        return web.Response(status=status, headers={"Location": "/hook"})

    def got(self, kind, game_id):
        verified = [(call, Webhook(SECRET).verify(call.body, call.headers)) for call in self.calls]
        for _, payload in verified:
            DESCRIBED.validate(payload)
        return [
            call
            for call, payload in verified
            if (payload["type"], call.data.get("game_id")) == (kind, game_id)
        ]

    async def wait_for(self, kind, game_id, count=1):
        async def check():
            calls = self.got(kind, game_id)
            return calls if len(calls) >= count else None

        return await eventually(check)


@pytest.fixture(scope="module")
def port():
    return free_port()


def hooks_to(port):
    return ["--webhook-url", f"http://127.0.0.1:{port}/hook?key=hidden-word", "--webhook-secret", SECRET]


@pytest.fixture(scope="module")
def sender(shared_redis, tmp_path_factory, port):
    folder = tmp_path_factory.mktemp("webhooks")
    with Arbiter(
        folder, shared_redis.url, "--key-prefix", "hooks:", *hooks_to(port), timers={"webhook_retry_ms": 500}
    ) as server:
        yield server
    assert server.errors() == []
    assert "hidden-word" not in server.log()


@pytest.fixture
def caller(http, sender):
    return Client(http, sender.url)


@pytest.fixture
def listen(aiohttp_server):
    async def on(port):
        receiver, app = Receiver(), web.Application()
        app.router.add_post("/hook", receiver.serve)
        await aiohttp_server(app, port=port)
        return receiver

    return on


@pytest.fixture
async def receiver(listen, port):
    return await listen(port)


async def test_a_game_is_told_from_start_to_finish_and_signed(caller, receiver):
    white, black = await caller.guest('Zoë "♞"'), await caller.guest()
    game_id = await white.game_with(black, rated=True, time_control="3+2")
    await play(white, black, game_id, FOOLS_MATE)
    [started] = await receiver.wait_for("game.started", game_id)
    assert (started.data["game"]["ply"], started.data["game"]["white"]["name"]) == (0, 'Zoë "♞"')
    [finished] = await receiver.wait_for("game.finished", game_id)
    assert finished.data["game"]["rating_changes"]["black"] > 0
    assert chess.pgn.read_game(io.StringIO(finished.data["pgn"])).end().board().is_checkmate()
    assert started.headers["webhook-id"] != finished.headers["webhook-id"]
    with pytest.raises(WebhookVerificationError):
        Webhook(SECRET).verify(finished.body.replace(b"0-1", b"1-0"), finished.headers)


async def test_a_failing_receiver_gets_the_same_webhook_again(caller, receiver):
    receiver.status = 302  # neither followed, nor taken for success
    white, _, game_id = await caller.pair()
    await white.act(game_id, "resign")
    await receiver.wait_for("game.finished", game_id)
    await white.act(game_id, "chat", text="Well played")
    receiver.status, failed = 200, len(receiver.got("game.finished", game_id))
    attempts = await receiver.wait_for("game.finished", game_id, failed + 1)
    assert len({(call.headers["webhook-id"], call.body) for call in attempts}) == 1


async def test_a_receiver_that_was_down_catches_up(caller, sender, listen, port):
    failures = sender.metric("arbiter_webhooks_total", result="failed")
    game_id = await (await caller.guest()).local_game()

    async def has_failed():
        return sender.metric("arbiter_webhooks_total", result="failed") > failures

    await eventually(has_failed)
    assert await (await listen(port)).wait_for("game.started", game_id)


async def test_a_receiver_that_hangs_delays_no_game(caller, receiver):
    receiver.answering.clear()
    player = await caller.guest()
    for _ in range(AT_ONCE + 1):
        await player.local_game()

    async def holds_every_sender():
        return len(receiver.calls) >= AT_ONCE

    await eventually(holds_every_sender)
    white, black, game_id = await caller.pair()
    await play(white, black, game_id, FOOLS_MATE)
    await white.game_when(game_id, lambda game: game["settled"])
    receiver.answering.set()
    assert await receiver.wait_for("game.finished", game_id)


async def test_only_a_player_who_is_not_connected_is_waited_for(caller, receiver):
    white, black = await caller.guest(), await caller.guest()
    sockets = [await white.socket(), await black.socket()]
    watched, local = await white.game_with(black), await (await caller.guest()).local_game()
    await white.move(watched, "e4")
    absent = await caller.guest()
    unwatched = await white.game_with(absent)
    await white.move(unwatched, "e4")

    [call] = await receiver.wait_for("turn.waiting", unwatched)
    assert (call.data["player"]["id"], call.data["color"], call.data["game"]["ply"]) == (
        absent.id,
        "black",
        1,
    )
    assert receiver.got("turn.waiting", watched) == receiver.got("turn.waiting", local) == []

    await sockets[1].close()  # in the middle of the turn
    [call] = await receiver.wait_for("turn.waiting", watched)
    assert call.data["player"]["id"] == black.id
    assert len(receiver.got("turn.waiting", unwatched)) == 1
    await sockets[0].close()


@pytest.mark.system
async def test_a_webhook_outlives_its_sender(start, shared_redis, tmp_path, http, listen):
    port, prefix = free_port(), ["--key-prefix", "restart:"]
    receiver = await listen(port)
    scorekeeper, game_service = start(
        Arbiter(tmp_path, shared_redis.url, *prefix, *hooks_to(port), roles=["scorekeeper"]),
        Arbiter(tmp_path, shared_redis.url, *prefix, roles=["game"]),
    )
    receiver.answering.clear()
    white, black, game_id = await Client(http, game_service.url).pair()
    await receiver.wait_for("game.started", game_id)
    scorekeeper.kill()  # before it has an answer
    receiver.answering.set()
    await play(white, black, game_id, FOOLS_MATE)
    scorekeeper.start()
    first, second = await receiver.wait_for("game.started", game_id, 2)
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert await receiver.wait_for("game.finished", game_id)


@pytest.mark.parametrize(
    ("secret", "receivers_keys"),
    [
        (SECRET + "\n", [SECRET]),
        (SECRET.rstrip("="), [SECRET]),
        ("0123456789abcdef" * 4, ["0123456789abcdef" * 4, b"0123456789abcdef" * 4]),
        ("plain words, née text", ["plain words, née text".encode()]),
    ],
)
def test_a_secret_verifies_as_its_receiver_would_read_it(secret, receivers_keys):
    now = datetime.now(UTC)
    headers = {"webhook-id": "id", "webhook-timestamp": str(int(now.timestamp()))}
    headers["webhook-signature"] = signer_for(secret).sign("id", now, b"[1]")
    assert all(Webhook(key).verify(b"[1]", headers) == [1] for key in receivers_keys)


@pytest.mark.parametrize("secret", ["whsec_", "whsec_not base64!", "whsec_é", " "])
def test_a_broken_secret_is_refused_at_the_start(secret):
    with pytest.raises(CannotStart, match="--webhook-secret"):
        signer_for(secret)


async def test_in_a_game_of_days_even_a_connected_player_is_told_and_later_reminded(
    caller, receiver, shared_redis
):
    white, black, game_id = await caller.pair(time_control="3 days", rated=True)
    socket = await black.socket()
    await white.move(game_id, "e4")

    async def told():
        return [call for call in receiver.got("turn.waiting", game_id) if call.data["color"] == "black"]

    assert "reminder" not in (await eventually(told))[0].data
    await socket.close()
    async with open_store(shared_redis.url, "hooks:") as store:
        assert await store.histories.live_by_minutes(black.id) == []
        old = (await store.games.get(game_id)).setup
        nearly_over_ms = store.time.now_ms() - 3 * DAY_MS + REMINDER_LEAD_MS - 2_000
        store.roster.are_turns_wanted = True
        await store.records.create(begin(replace(old, id="Nearly3d", created_ms=nearly_over_ms)))
    first, second = await receiver.wait_for("turn.waiting", "Nearly3d", 2)
    assert [call.data.get("reminder") for call in (first, second)] == [None, True]
    assert first.headers["webhook-id"] != second.headers["webhook-id"]
    await black.move(game_id, "e5")
    await white.act(game_id, "resign")
    assert (await receiver.wait_for("game.finished", game_id))[0].data["game"]["rating_changes"]["black"] > 0
    assert (await black.get("/v1/me"))["ratings"]["correspondence"]["games"] == 1
    assert await white.refusal("POST", "/v1/seek", {"time_control": "3d"}) == (400, "invalid_request")
