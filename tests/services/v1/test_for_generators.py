"""The rules that make generated clients good. They hold for every route, and tests/clients tries the clients."""

import json
from collections import Counter
from typing import Literal

import msgspec
import pytest

from games.errors import Refusal
from services.v1 import wire
from services.v1.descriptions.type_names import TypeNames
from services.v1.routes import ROUTES
from tests.services.v1.test_descriptions import ASYNCAPI, OPENAPI, objects_in
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY
from tests.support.schemas import resolve

SCHEMAS = OPENAPI["components"]["schemas"]
each_document = pytest.mark.parametrize("document", [OPENAPI, ASYNCAPI], ids=["openapi", "asyncapi"])


@each_document
def test_no_field_that_may_be_left_out_has_a_default(document):
    described = [document["components"], document.get("paths")]
    assert [node for node in objects_in(described) if "default" in node] == []
    assert "By default `false`" in SCHEMAS["SeekRequest"]["properties"]["rated"]["description"]


def test_what_an_answer_always_has_is_required():
    optional = set(SCHEMAS["Game"]["properties"]) - set(SCHEMAS["Game"]["required"])
    # Older events in the feed lack the last two.
    assert optional == {"metadata", "ruling", "black_initial_ms", "spectators"}
    for reference in SCHEMAS["Event"]["oneOf"]:
        assert {"type", "game_id", "seq", "cursor", "at"} <= set(resolve(OPENAPI, reference)["required"])
    assert "plies" not in SCHEMAS["Outcome"]["required"]
    assert SCHEMAS["SeekRequest"]["required"] == ["time_control"]


def test_every_struct_within_a_request_is_known_for_one():
    read = [kind for route in ROUTES for kind in (route.body, route.query) if kind not in (None, bytes)]
    structs = TypeNames(read).structs
    assert [name for name, one in structs.items() if not one.__struct_config__.forbid_unknown_fields] == []


@each_document
def test_each_enum_is_described_once_with_its_type(document):
    enums = [node for node in objects_in(document) if "enum" in node and len(node) > 1]
    assert all("type" in enum and "title" in enum for enum in enums)
    assert max(Counter(frozenset(enum["enum"]) for enum in enums).values()) == 1
    assert document["components"]["schemas"]["Color"]["enum"] == ["black", "white"]


def test_every_answer_has_one_type():
    for route in ROUTES:
        content = OPENAPI["paths"][route.path][route.method.lower()]["responses"][str(route.status)][
            "content"
        ]
        assert len({json.dumps(one["schema"]) for one in content.values()}) == 1, route.path
        assert any(name.startswith(("text/", "application/json")) for name in content), route.path


@pytest.mark.parametrize("path", ["/v1/games/{game_id}/pgn", "/v1/me/games.pgn"])
async def test_a_download_is_plain_text_for_a_client_that_takes_nothing_else(path, anyone, http):
    player = await anyone.guest()
    game_id = await player.local_game()
    await player.move(game_id, "e4")
    url, texts = player.url + path.format(game_id=game_id), set()
    for accepted, given in ("*/*", "application/x-chess-pgn"), ("text/plain", "text/plain"):
        async with http.get(url, headers=player.headers | {"Accept": accepted}) as response:
            assert (response.status, response.content_type) == (200, given)
            texts.add(await response.text())
    assert len(texts) == 1


async def test_the_sample_move_follows_the_sample_game(anyone):
    def example(path):
        return OPENAPI["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"]

    player = await anyone.guest()
    assert example("/v1/games")["color"] == "white"
    game = await player.post("/v1/games", example("/v1/games"), expect=201)
    assert (await player.post(f"/v1/games/{game['id']}/moves", example("/v1/games/{game_id}/moves")))[
        "ply"
    ] == 1


async def test_no_example_is_refused_for_what_it_says(own_server, http):
    """A request that names nothing by its path. It may still name a player who is not there."""
    admin = Client(http, own_server().url, ADMIN_KEY)
    player, statuses = await admin.guest(), {}
    for route in ROUTES:
        body = OPENAPI["paths"][route.path][route.method.lower()].get("requestBody")
        if body and "{" not in route.path:
            (example,) = (content["example"] for content in body["content"].values())
            caller = admin if route.token == "admin" else player
            sent = example.encode() if route.body is bytes else example
            statuses[route.path] = await caller.send(route.method, route.path, sent)
    assert len(statuses) > 10
    assert {path: answer for path, (status, answer) in statuses.items() if status in (400, 422)} == {}


class Rule(wire.Request):
    colors: list[Literal["white", "black"] | None] = []  # noqa: RUF012


class Rules(wire.Request):
    by_speed: dict[Literal["blitz", "rapid"], Rule | None] = {}  # noqa: RUF012


@pytest.mark.parametrize(
    ("body", "choices"),
    [
        ({"by_speed": {"blitz": {"colors": ["white", "red"]}}}, "black, white"),
        ({"by_speed": {"slow": None}}, "blitz, rapid"),
    ],
)
def test_a_wrong_choice_at_any_depth_lists_the_right_ones(body, choices):
    with pytest.raises(Refusal, match=f"It must be one of: {choices}\\.$"):
        wire.decode(msgspec.json.Decoder(Rules), json.dumps(body))


async def test_a_wrong_choice_lists_the_right_ones_in_a_body_a_query_and_a_message(anyone):
    player = await anyone.guest()
    problem = await player.post("/v1/rooms", {"color": "red"}, expect=400)
    assert problem["detail"].endswith("It must be one of: black, random, white.")
    problem = await player.get("/v1/me/games", status="over", expect=400)
    assert problem["detail"].endswith("It must be one of: active, finished.")
    socket = await player.socket()
    await socket.send("rematch", game_id="q7ZvsdUF", action="claim")
    assert (await socket.expect("error"))["detail"].endswith("one of: accept, cancel, decline, offer.")
    await socket.send("dance")
    assert " move, " in (await socket.expect("error"))["detail"]
