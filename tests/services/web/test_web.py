import re
from urllib.parse import urljoin

import pytest
from aiohttp import web

from services.v1.problems import STATUS_BY_CODE
from services.web import add_routes

REFERENCES = {
    "text/html": r'(?:src|href)="([^"]+)"',
    "text/css": r'url\("([^"]+)"\)',
    "text/javascript": r' from "([^"]+)";',
}


@pytest.fixture
async def client(aiohttp_client):
    app = web.Application()
    add_routes(app)
    return await aiohttp_client(app)


@pytest.mark.parametrize("path", ["/join/abc-234", "/join/ABC234/", "/game/q7ZvsdUF", "/games/", "/Learn"])
async def test_a_link_into_the_client_opens_the_page(client, path):
    response = await client.get(path)
    assert (response.status, response.content_type) == (200, "text/html")
    assert await response.text() == await (await client.get("/")).text()


@pytest.mark.parametrize("path", ["/nope", "/game", "/learn/more", "/v1x", "/apiary"])
async def test_an_unknown_address_shows_the_site_too(anyone, path):
    assert await anyone.send("GET", path) == (404, await anyone.get("/"))


@pytest.mark.parametrize("path", ["/v1", "/v1/", "/v1/nope", "/static/nope.js", "/metrics"])
async def test_programs_still_get_problem_documents(anyone, path):
    assert await anyone.refusal("GET", path) == (404, "not_found")


@pytest.mark.parametrize(("module", "one"), [("main.js", "/game/{id}"), ("admin/main.js", "/admin/bans")])
async def test_the_server_knows_every_page_of_the_router(client, module, one):
    paths = re.findall(r'(?m)^  \["(/[^"]*)", ', await (await client.get(f"/static/js/{module}")).text())
    assert one in paths
    for path in paths:
        assert (await client.get(re.sub(r"{\w+}", "x", path))).status == 200, path


async def test_every_error_code_has_a_players_words(client):
    source = await (await client.get("/static/js/errors.js")).text()
    assert set(STATUS_BY_CODE) - set(re.findall(r"(?m)^  (\w+):", source)) == set()


async def all_referred_to(client, start):
    seen, queue = set(), [start]
    while queue:
        path = queue.pop()
        if path in seen:
            continue
        seen.add(path)
        assert re.match(r"/(?!/)", path), f"{path} is on another host"
        response = await client.get(path)
        assert response.status == 200, path
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        if pattern := REFERENCES.get(response.content_type):
            queue += [urljoin(path, found) for found in re.findall(pattern, await response.text())]
    return seen


async def test_all_that_the_page_refers_to_is_served_from_here(client):
    seen = await all_referred_to(client, "/")
    assert {"/arbiter.js", "/static/img/pieces.svg", "/static/js/board/pointer.js"} <= seen


async def test_players_load_none_of_the_operators_code_and_the_operator_no_players_session(client):
    assert [path for path in await all_referred_to(client, "/") if "admin" in path] == []
    operators = await all_referred_to(client, "/admin")
    assert "/static/js/admin/api.js" in operators and "/static/js/session.js" not in operators


@pytest.mark.parametrize(
    ("path", "status"), [("/Admin/", 200), ("/admin/players/a%2Fb", 200), ("/admin/x", 404)]
)
async def test_every_address_under_admin_shows_the_operators_page(client, path, status):
    response = await client.get(path)
    assert (response.status, await response.text()) == (status, await (await client.get("/admin")).text())


async def test_the_policy_allows_nothing_inline_or_foreign(client):
    policy = (await client.get("/")).headers["Content-Security-Policy"]
    directives = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert directives.pop("require-trusted-types-for") == "'script'"
    assert directives["default-src"] == directives["frame-ancestors"] == "'none'"
    assert set(directives.values()) == {"'self'", "'none'"}


async def test_an_unchanged_file_is_not_sent_twice(client):
    first = await client.get("/arbiter.js")
    assert first.headers["Cache-Control"] == "no-cache"
    held = {"If-None-Match": f'"older", {first.headers["ETag"]}'}
    assert (await client.get("/arbiter.js", headers=held)).status == 304
    assert (await client.get("/static/js/main.js", headers=held)).status == 200


@pytest.mark.parametrize(("accepted", "used"), [("br, gzip", "gzip"), ("identity", None), ("gzip;q=0", None)])
async def test_files_are_compressed_for_those_who_ask(client, accepted, used):
    response = await client.get("/arbiter.js", headers={"Accept-Encoding": accepted})
    assert response.headers.get("Content-Encoding") == used
    assert "class Arbiter " in await response.text()


@pytest.mark.parametrize("path", ["/static/", "/static/routes.py", "/game/export", "/game/export/x", "/v1/x"])
async def test_other_paths_are_left_alone(client, path):
    assert (await client.get(path)).status == 404


async def test_the_importable_module_needs_no_page(client):
    source = await (await client.get("/arbiter.js")).text()
    assert not re.search(r"(?m)^import |\b(document|window|localStorage|location)\.", source)
