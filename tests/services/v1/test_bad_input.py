"""Seeded fuzzing of the parsers, through the doors that clients use."""

import codecs
import json
import random

import pytest
from yarl import URL

from rules import STARTING_FEN
from services.v1.routes import ROUTES

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2**63,
    10**30,
    1.5,
    1e308,
    "",
    " ",
    "\x00",
    "\ud800",
    "٣+٢",
    "é" * 300,
    [],
    [[]],
    {},
]
USUAL_VALUES = {
    "move": "e2e4",
    "moves": ["e4"],
    "ply": 1,
    "fen": STARTING_FEN,
    "time_control": "77+7",
    "action": "claim",
    "square": "e2",
    "text": "hi",
    "name": "x",
    "mode": "local",
    "since": "1-0",
    "variant": "chess960",
    "color": "white",
    "token": "a.b.c",
}


def mangled(value, chance):
    if chance.random() < 0.3:
        return chance.choice(ODD_VALUES)
    if isinstance(value, list):
        return [mangled(item, chance) for item in value]
    if not isinstance(value, str) or chance.random() < 0.3:
        return value
    at = chance.randrange(len(value))
    return value[:at] + chance.choice("0189/-+=. kKpPxO\n²♞") + value[at + chance.randrange(2) :]


def mangled_fields(names, chance):
    return {name: mangled(USUAL_VALUES.get(name, 1), chance) for name in names if chance.random() < 0.7}


async def test_no_request_gives_a_500(anyone):
    chance, me, statuses = random.Random(1), await anyone.guest(), set()
    game_id = await me.local_game(touch_move=True, draws="claim")
    routes = [
        route
        for route in ROUTES
        if (route.method, route.path) != ("DELETE", "/v1/me") and route.body is not bytes
    ]
    for route in routes * 20:
        path = route.path.replace("{game_id}", game_id) if chance.random() < 0.8 else route.path
        if "{" in path:
            odd = chance.choice(["%ff", "%00", "a:commands", "%7B1%7D", "9999-99-99", "x" * 500])
            path = path[: path.index("{")] + odd + path[path.index("}") + 1 :]
        body = json.dumps(mangled_fields(getattr(route.body, "__struct_fields__", ()), chance))
        query = "&".join(
            f"{name}={chance.choice(['%ff', 'nan', '-1', '1e999', '0001-01-01', 'x'])}"
            for name in getattr(route.query, "__struct_fields__", ())
            if chance.random() < 0.5
        )
        url = URL(f"{me.url}{path}?{query}", encoded=True)
        async with me.http.request(route.method, url, data=body, headers=me.headers) as response:
            assert response.status < 500 or "puzzles" in path, (route.method, url, body)
            assert response.status != 500
            statuses.add(response.status)
    assert statuses >= {200, 201, 400, 404, 409}


async def test_no_message_gives_an_internal_error(anyone):
    chance, me, codes = random.Random(2), await anyone.guest(), set()
    socket, game_id = await me.socket(), await me.local_game(touch_move=True, draws="claim")
    fields = {
        "move": ["move", "ply"],
        "draw": ["action", "move"],
        "touch": ["square"],
        "watch": ["since"],
        "chat": ["text"],
    }
    for _ in range(400):
        kind = chance.choice(list(fields))
        body = {"game_id": mangled(game_id, chance) if chance.random() < 0.1 else game_id}
        body |= mangled_fields(fields[kind], chance)
        if "\\ud800" not in json.dumps(body):  # that is not JSON at all, so its `ref` cannot be read
            codes.add((await socket.ask(kind, **body)).get("code"))
    assert "internal_error" not in codes
    assert codes >= {None, "invalid_request", "invalid_move", "not_found"}


async def test_a_problem_names_the_unknown_field(anyone, http):
    async with http.post(f"{anyone.url}/v1/players", json={"nmae": "x"}) as response:
        problem = await response.json()
    assert (response.content_type, problem["status"], problem["code"]) == (
        "application/problem+json",
        400,
        "invalid_request",
    )
    assert "nmae" in problem["detail"]


async def test_a_body_is_read_as_curl_and_notepad_send_it(anyone):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = await anyone.post(
        "/v1/players", codecs.BOM_UTF8 + b'{"name": "x"}\r\n', headers=form, expect=201
    )
    assert answer["player"]["name"] == "x"


@pytest.mark.parametrize(
    ("method", "path", "refusal"),
    [
        ("GET", "/v1/nothing", (404, "not_found")),
        ("PUT", "/v1/me", (405, "method_not_allowed")),
        ("GET", "/v1/ws", (400, "invalid_request")),
    ],
)
async def test_even_a_wrong_route_is_a_problem_document(anyone, method, path, refusal):
    assert await anyone.refusal(method, path) == refusal


@pytest.mark.parametrize(
    ("query", "headers"), [("?_=" + "x" * 9_000, {}), ("", {"Expect": "a miracle"})], ids=["long", "odd"]
)
async def test_a_request_that_reaches_no_route_has_an_id_too(http, server, query, headers):
    async with http.get(f"{server.url}/v1/pools{query}", headers=headers) as response:
        assert (response.status, len(response.headers["X-Request-Id"])) == (400, 16)
