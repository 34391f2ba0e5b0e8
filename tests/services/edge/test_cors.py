import re

import pytest
from aiohttp import web

from services.edge.cors import allow_origins
from services.v1.routes import ROUTES
from tests.support.clients import Client
from tests.support.processes import Arbiter

APP = "https://app.example.org"
ALLOW_ORIGIN = "Access-Control-Allow-Origin"


@pytest.fixture(scope="module")
def url(shared_redis, tmp_path_factory):
    options = ["--key-prefix", "cors:", "--cors-origin", "https://App.example.org:443/,capacitor://localhost"]
    with Arbiter(tmp_path_factory.mktemp("cors"), shared_redis.url, *options, roles=["game"]) as server:
        yield server.url
    assert server.errors() == []


def preflight(origin, method="POST"):
    names = "authorization,content-type,idempotency-key"
    return {
        "Origin": origin,
        "Access-Control-Request-Method": method,
        "Access-Control-Request-Headers": names,
    }


async def test_every_route_passes_its_preflight(http, url):
    routes = [(route.method, re.sub(r"{\w+}", "x", route.path)) for route in ROUTES]
    for method, path in [*routes, ("GET", "/api/account")]:
        async with http.options(url + path, headers=preflight(APP, method)) as response:
            assert (response.status, response.headers[ALLOW_ORIGIN]) == (204, APP), path
            assert method in response.headers["Access-Control-Allow-Methods"]
            assert "authorization" in response.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize("origin", [APP, "capacitor://localhost"])
async def test_answers_refusals_and_streams_can_all_be_read(http, url, origin):
    game_id = await (await Client(http, url).guest()).local_game()
    paths = {"/v1/levels": 200, "/v1/me": 401, "/v1/nothing": 404, "/v1/seek": 405, "/arbiter.js": 200}
    for path, status in (paths | {f"/v1/games/{game_id}/events": 200}).items():
        async with http.get(
            url + path, headers={"Origin": origin, "Accept": "text/event-stream"}
        ) as response:
            assert (response.status, response.headers[ALLOW_ORIGIN]) == (status, origin)
            assert "Origin" in response.headers.getall("Vary")
            assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]
            assert "Access-Control-Allow-Credentials" not in response.headers


@pytest.mark.parametrize("origin", ["http://app.example.org", "https://app.example.org.example.com", "null"])
async def test_another_origin_gets_no_permission(http, url, origin):
    async with http.get(url + "/v1/levels", headers={"Origin": origin}) as response:
        assert ALLOW_ORIGIN not in response.headers
    async with http.options(url + "/v1/rooms", headers=preflight(origin)) as response:
        assert ALLOW_ORIGIN not in response.headers
        assert "--cors-origin" in (await response.json())["detail"]


async def test_by_default_no_origin_has_permission(http, server):
    for method in ("GET", "OPTIONS"):
        async with http.request(method, server.url + "/v1/levels", headers=preflight(APP, "GET")) as response:
            assert ALLOW_ORIGIN not in response.headers


async def test_a_star_allows_every_origin(aiohttp_client):
    app = web.Application()
    allow_origins(app, ["*"])
    response = await (await aiohttp_client(app)).options("/", headers=preflight(APP))
    assert (response.status, response.headers[ALLOW_ORIGIN]) == (204, "*")
