import base64
import hashlib
import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import get_args

import jsonschema_rs
import msgspec
import pytest
import schemathesis
from playwright.async_api import async_playwright, expect

from games.event_types import Event
from services.v1.descriptions.asyncapi import asyncapi_document
from services.v1.descriptions.glossary import ERROR_CODES
from services.v1.descriptions.openapi import openapi_document
from services.v1.pgn_import import read_pgn_as_json
from services.v1.problems import STATUS_BY_CODE
from services.v1.routes import ROUTES
from services.v1.routes.rules import ImportedGames
from services.v1.websocket import messages
from tests.browser.conftest import QUIET_FLAGS
from tests.support.processes import PATIENCE_S
from tests.support.schemas import mismatch_in, resolve, validator
from tournaments.view_types import TournamentEvent

OPENAPI, ASYNCAPI = openapi_document(), asyncapi_document()
MESSAGES = ASYNCAPI["channels"]["socket"]["messages"]
DOCS = Path(__file__).resolve().parents[3] / "docs"


def objects_in(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from objects_in(child)


async def test_the_server_serves_both_documents(anyone):
    assert await anyone.get("/openapi.json") == OPENAPI
    assert await anyone.get("/asyncapi.json") == ASYNCAPI


def test_the_openapi_document_keeps_to_its_specification():
    schemathesis.openapi.from_dict(OPENAPI).validate()
    with pytest.raises(jsonschema_rs.ValidationError):
        schemathesis.openapi.from_dict(OPENAPI | {"tags": [{}]}).validate()


@pytest.mark.parametrize("document", [OPENAPI, ASYNCAPI], ids=["openapi", "asyncapi"])
def test_schemas_are_valid_and_references_lead_somewhere(document):
    for schema in document["components"]["schemas"].values():
        jsonschema_rs.meta.validate(schema)
    assert all(resolve(document, node) for node in objects_in(document) if "$ref" in node)


def test_every_route_has_a_name_a_summary_and_an_answer():
    operations = [OPENAPI["paths"][route.path][route.method.lower()] for route in ROUTES]
    assert len({operation["operationId"] for operation in operations}) == len(ROUTES)
    for route, operation in zip(ROUTES, operations, strict=True):
        assert operation["summary"] != operation["operationId"]
        assert operation["responses"][str(route.status)]["content"]
        assert set(route.refuses) <= set(STATUS_BY_CODE)


def test_every_http_example_fits_its_schema():
    contents = [content for node in objects_in(OPENAPI) for content in node.get("content", {}).values()]
    assert len(contents) > len(ROUTES)
    for schema, example in {
        repr(content): (content["schema"], content["example"]) for content in contents
    }.values():
        validator(OPENAPI, schema).validate(example)


def test_every_message_has_an_example_that_the_server_would_read_or_write():
    unions = {"client": messages.ClientMessage, "server": messages.ServerMessage | Event | TournamentEvent}
    assert len(MESSAGES) == sum(len(get_args(union)) for union in unions.values())
    for name, message in MESSAGES.items():
        example = message["examples"][0]["payload"]
        validator(ASYNCAPI, message["payload"]).validate(example)
        msgspec.convert(example, unions[name.partition("_")[0]])


def test_the_check_of_socket_traffic_can_fail():
    move = MESSAGES["server_move"]["examples"][0]["payload"]
    assert mismatch_in(move) is None
    for wrong in ({"type": "watch"}, {"ply": "1"}, {"extra": 1}, {"clock": {"white_ms": 1}}):
        assert mismatch_in(move | wrong)


@pytest.mark.parametrize(
    "pgn", [b"", b'[White "Zo\xeb"]\n\n1. e4 (1. Ke2) e5 1-0\n\n1. e4 Ke3 *\n\n[FEN "nonsense"]\n\n1. e4 1/2']
)
def test_an_import_has_the_shape_that_is_described(pgn):
    answer = read_pgn_as_json(pgn)
    assert msgspec.json.encode(msgspec.json.decode(answer, type=ImportedGames)) == answer


def test_the_guides_explain_every_error_code_and_message():
    assert set(ERROR_CODES) == set(STATUS_BY_CODE)
    guides = "".join(
        (DOCS / name).read_text() for name in ("http-client.md", "mobile-client.md", "tournaments.md")
    )
    explained = set(re.findall(r"`(\w+)`", guides))
    assert {*ERROR_CODES, *(message["name"] for message in MESSAGES.values())} - explained == set()


@pytest.mark.system
async def test_the_viewer_shows_the_api_and_asks_no_other_host(server, anyone):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_FLAGS)
        page, asked, errors = await browser.new_page(), [], []
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        await page.goto(server.url + "/docs/")
        await page.get_by_text("Players", exact=True).first.click()
        await page.get_by_text("Become a guest").first.click()
        await page.get_by_role("button", name="Send API Request").click()
        await expect(page.get_by_text("201 Created")).to_be_visible(timeout=PATIENCE_S * 1000)

        player = await anyone.guest()
        await page.goto(server.url + "/docs#/operations/open_room")
        await expect(page.get_by_text("chess960", exact=True).first).to_be_visible(timeout=PATIENCE_S * 1000)
        await expect(page.get_by_text("any", exact=True)).to_have_count(0)
        await page.goto(server.url + "/docs#/operations/get_events")
        await page.get_by_label("game_id", exact=True).fill(await player.local_game())
        await page.get_by_role("button", name="Send API Request").click()
        await expect(page.get_by_text("200 OK")).to_be_visible(timeout=PATIENCE_S * 1000)
        await browser.close()
    assert [url for url in asked if not url.startswith((server.url + "/", "data:", "blob:"))] == []
    assert errors == []  # which is also where a request would show that the page's policy blocked


async def test_the_page_lets_no_other_script_run_than_the_one_that_is_served(anyone):
    script = (files("stopments") / "static/web-components.min.js").read_bytes()
    digest = base64.b64encode(hashlib.sha384(script).digest()).decode()
    assert re.findall(r'<script [^>]*integrity="sha384-([^"]+)"', await anyone.get("/docs")) == [digest]


async def test_the_viewers_script_comes_whole_and_only_once(server, http):
    url = f"{server.url}/docs/web-components.min.js"
    async with http.head(url) as response:
        assert (response.status, response.content_type) == (200, "text/javascript")
    async with http.get(url) as response:
        assert await response.read() == (files("stopments") / "static/web-components.min.js").read_bytes()
    async with http.get(url, headers={"If-None-Match": response.headers["ETag"]}) as response:
        assert response.status == 304
