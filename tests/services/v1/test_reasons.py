"""An error's reason and values reach the client on every path, and reveal nothing that its words hide."""

import json
import time

import msgspec
import pytest

from games import commands
from games.errors import RelayedRefusal
from games.refusal_reasons import REASONS, Values
from services.actions.play import MAX_CHAT_CHARACTERS
from services.live.inbox import reason_to_leave
from services.v1.descriptions.asyncapi import asyncapi_document
from services.v1.descriptions.openapi import openapi_document
from services.v1.problems import problem_response
from store.games.records import Queued
from store.players.records import PlayerNotice
from store.store import open_store
from tests.support.clients import Client
from tests.support.parts import node_without_a_port
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.schemas import validator
from tests.support.tournaments import Event

OPENAPI = openapi_document()
PROBLEM = validator(OPENAPI, {"$ref": "#/components/schemas/Problem"})


@pytest.fixture(scope="module")
def server(shared_redis, tmp_path_factory):
    options = ("--key-prefix", "reasons:", "--admin-key", ADMIN_KEY)
    with Arbiter(tmp_path_factory.mktemp("reasons"), shared_redis.url, *options) as server:
        yield server
    assert server.errors() == []


@pytest.fixture
def anyone(http, server):
    return Client(http, server.url)


def grounds_in(error):
    return {name: error[name] for name in error.keys() - {"type", "title", "status", "detail", "ref"}}


async def refused(client, method, path, body=None, **options):
    _, problem = await client.send(method, path, body, **options)
    PROBLEM.validate(problem)
    return grounds_in(problem)


@pytest.mark.parametrize(
    ("path", "body", "reason", "field"),
    [
        ("/v1/games", {}, "missing_field", "mode"),
        ("/v1/games", {"mode": "local", "colour": "white"}, "unknown_field", "colour"),
        ("/v1/games", {"mode": "local", "x" * 500: 1}, "unknown_field", "x" * 100),
        ("/v1/games", {"mode": "local", "rated": "yes"}, "invalid_field", "rated"),
        ("/v1/games", {"mode": "other"}, "invalid_field", "mode"),
        ("/v1/games", {"mode": "local", "time_control": "soon"}, "invalid_field", "time_control"),
        ("/v1/games", {"mode": "local", "level": 2}, "conflicting_field", "level"),
        ("/v1/games?colour=white", {"mode": "local"}, "unknown_field", "colour"),
        ("/v1/positions", {"moves": ["e4", 5]}, "invalid_field", "moves[1]"),
        ("/v1/games", [], "malformed_body", None),
        ("/v1/games", b"{", "malformed_body", None),
    ],
)
async def test_bad_input_names_its_kind_and_its_field(anyone, path, body, reason, field):
    expected = {"code": "invalid_request", "reason": reason} | ({"field": field} if field else {})
    assert await refused(await anyone.guest(), "POST", path, body) == expected


async def test_a_socket_and_a_request_get_the_same_fields(anyone):
    white, black, game_id = await anyone.pair()
    socket, text = await white.socket(), "a" * (MAX_CHAT_CHARACTERS + 1)
    expected = {
        "code": "invalid_request",
        "reason": "text_too_long",
        "field": "text",
        "limit": MAX_CHAT_CHARACTERS,
    }
    assert await refused(white, "POST", f"/v1/games/{game_id}/chat", {"text": text}) == expected
    assert grounds_in(await socket.ask("chat", game_id=game_id, text=text)) == expected

    await white.act(game_id, "draw", action="offer")
    await black.act(game_id, "draw", action="decline")
    too_soon = {"code": "not_allowed", "reason": "draw_offer_too_soon", "wait_moves": 5}
    assert grounds_in(await socket.ask("draw", game_id=game_id, action="offer")) == too_soon
    assert await refused(black, "POST", f"/v1/games/{game_id}/moves", {"move": "e5"}) == {
        "code": "not_your_turn"
    }
    await socket.close()


async def test_a_refusal_by_the_matchmaker_keeps_its_reason(http, start, redis, tmp_path):
    """Two commands race: the decline lands between the second offer's vetting and its queueing."""
    start(Arbiter(tmp_path, redis.url, roles=["matchmaker"]))
    service = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    white, black, game_id = await Client(http, service.url).pair()
    await white.act(game_id, "draw", action="offer")
    await black.act(game_id, "draw", action="decline")
    async with open_store(redis.url) as store:
        queued = Queued(b"raced", store.time.now_ms(), commands.Draw(white.id, "offer", None))
        answer = await node_without_a_port(store).hub.submit(game_id, queued, is_new=True, timeout_s=20)
    assert (answer.code, answer.grounds) == (
        "not_allowed",
        {"reason": "draw_offer_too_soon", "wait_moves": 5},
    )
    event = (await white.events(game_id))[-1]
    assert (event["type"], event["reason"]) == ("command_refused", "draw_offer_too_soon")


async def test_a_ban_tells_its_end_and_its_text_to_every_kind_of_connection(http, server, anyone):
    player, admin = await anyone.guest(), Client(http, server.url, ADMIN_KEY)
    game_id, until = await player.local_game(), round(time.time() * 1000) + 3_600_000
    socket, headers = await player.socket(), player.headers | {"Accept": "text/event-stream"}
    expected = {"code": "banned", "reason": "banned_from_server", "until": until, "ban_reason": "Spam"}
    async with http.get(f"{server.url}/v1/games/{game_id}/events", headers=headers) as stream:
        await stream.content.readuntil(b"data: ")
        await admin.call("PUT", f"/v1/admin/bans/{player.id}", {"reason": "Spam", "until": until})
        await stream.content.readuntil(b"event: error\ndata: ")
        assert grounds_in(json.loads(await stream.content.readline())) == expected
    assert grounds_in(await socket.expect("error")) == expected
    assert await refused(player, "GET", "/v1/me") == expected
    handshake = {"Connection": "Upgrade", "Upgrade": "websocket"}
    assert await refused(player, "GET", "/v1/ws", headers=handshake) == expected
    assert await refused(anyone, "GET", "/v1/ws") == {
        "code": "invalid_request",
        "reason": "malformed_request",
    }


async def test_what_is_hidden_has_the_reason_of_what_is_missing(anyone):
    stranger = await anyone.guest()
    white, black, game_id = await anyone.pair(visibility="private")
    event = await Event.create(anyone, visibility="private")
    for kind, hidden_id in (("game", game_id), ("tournament", event.id)):
        for an_id in (hidden_id, "q7ZvsdUF"):
            found = await refused(stranger, "GET", f"/v1/{kind}s/{an_id}")
            assert found == {"code": "not_found", "reason": f"no_such_{kind}"}

    chat = "POST", f"/v1/games/{game_id}/chat", {"text": "Hello"}
    await black.call("PUT", f"/v1/me/blocks/{white.id}")
    when_blocked = await refused(white, *chat)
    await black.call("DELETE", f"/v1/me/blocks/{white.id}")
    await black.call("PATCH", "/v1/me/preferences", {"chat": False})
    assert (
        await refused(white, *chat) == when_blocked == {"code": "not_allowed", "reason": "chat_unavailable"}
    )


def test_what_another_release_relays_is_passed_on_as_far_as_it_is_known():
    earlier = msgspec.msgpack.decode(msgspec.msgpack.encode(["expelled", "Banned."]), type=PlayerNotice)
    assert grounds_in(json.loads(problem_response(reason_to_leave(earlier)).body)) == {"code": "banned"}
    later = RelayedRefusal("not_allowed", "No.", {"reason": "new", "limit": 1, "new_value": 2})
    assert grounds_in(json.loads(problem_response(later).body)) == {
        "code": "not_allowed",
        "reason": "new",
        "limit": 1,
    }


@pytest.mark.parametrize(("document", "name"), [(OPENAPI, "Problem"), (asyncapi_document(), "Error")])
def test_the_descriptions_list_every_reason_and_make_its_fields_optional(document, name):
    schema = document["components"]["schemas"][name]
    assert all(f"| `{reason}` |" in document["info"]["description"] for reason in REASONS)
    for field in ("reason", *Values.__annotations__):
        described = schema["properties"][field]
        assert described.keys() == {"type", "description"} and field not in schema["required"]
