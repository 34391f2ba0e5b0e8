"""The shipped HAProxy configuration: whom it routes to, whom it cuts, and what it answers by itself."""

import asyncio
import json
import ssl
import time
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web

from clocks import GRACE_MS
from services.process.door import Door
from services.process.listening import serving, take_port
from services.process.ops import Health, ops_app
from tests.deploy.stack import HAProxy
from tests.support.certificates import make_certificate
from tests.support.clients import Client
from tests.support.processes import PATIENCE_S, Arbiter, free_port, wait_until
from tests.support.proxy import Proxy

pytestmark = pytest.mark.system

LONGER_THAN_EVICTION_S = 3.5
EVICTING = "Ending any connections"  # as the proxy logs it


@pytest.fixture
def site(start, tmp_path, redis, http):
    """Two services behind the proxy. The first reaches Redis by a wire that can be made to lose everything."""
    wire = start(Proxy(redis.port))
    first, second = start(Arbiter(tmp_path, wire.redis_url, roles=["game"]), Arbiter(tmp_path, redis.url))
    proxy = start(HAProxy(tmp_path, {"game-1": first, "game-2": second}))
    return SimpleNamespace(first=first, second=second, wire=wire, proxy=proxy, anyone=Client(http, proxy.url))


async def socket_on_first(site, player):
    site.second.freeze()
    site.proxy.wait_for_services("game-1")
    socket = await player.socket()
    site.second.thaw()
    site.proxy.wait_for_services("game-1", "game-2")
    return socket


@pytest.mark.parametrize("fault", ["frozen", "cut off"])
async def test_the_players_of_a_failed_service_are_back_within_the_grace(site, fault):
    white, black, game_id = await site.anyone.pair(time_control="1+0")
    socket = await socket_on_first(site, white)
    await white.move(game_id, "e4")
    before = await black.move(game_id, "e5")

    failed_s = time.monotonic()
    if fault == "frozen":
        site.first.freeze()
    else:
        site.wire.loses = lambda data: True
    await asyncio.to_thread(site.proxy.wait_for_services, "game-2")
    out_s = time.monotonic() - failed_s
    await socket.closed()
    await (await white.socket()).do("move", game_id=game_id, move="Nf3", ply=3)
    back_s = time.monotonic() - failed_s
    print(f"{fault}: out of rotation after {out_s:.2f} s, moved again after {back_s:.2f} s")
    assert back_s < GRACE_MS / 1000
    for _ in range(10):
        await black.get("/v1/me")
    await white.game_when(game_id, lambda game: game["clock"]["white_ms"] > before["clock"]["white_ms"] - 500)


async def test_a_request_that_hangs_on_a_frozen_service_is_ended(site):
    token = (await site.anyone.guest()).token
    site.first.freeze()
    # These connections are new, since HAProxy may close a reused one without an answer, for its client to retry.
    async with aiohttp.ClientSession() as http:
        player = Client(http, site.proxy.url, token)
        answers = await asyncio.wait_for(
            asyncio.gather(*(player.send("POST", "/v1/rooms", {}) for _ in range(4))), 10
        )
    assert {status for status, _ in answers} == {201, 503}
    assert {body["code"] for status, body in answers if status == 503} == {"unavailable"}


async def test_nobody_is_cut_while_there_is_no_better_service(site, redis):
    player = await site.anyone.guest()
    sockets = [await player.socket() for _ in range(4)]
    redis.freeze()
    await asyncio.to_thread(site.proxy.wait_for_services)
    await asyncio.sleep(LONGER_THAN_EVICTION_S)
    assert await player.get("/healthz") == {"status": "ok"}
    redis.thaw()
    await asyncio.to_thread(site.proxy.wait_for_services, "game-1", "game-2")
    assert EVICTING not in site.proxy.log()
    assert 1006 not in {socket.websocket.close_code for socket in sockets}  # closed with no close frame

    site.second.stop()
    socket = await player.socket()
    site.first.freeze()
    await asyncio.to_thread(site.proxy.wait_for_services)
    asking = asyncio.create_task(player.get("/v1/me"))
    await asyncio.sleep(0.3)
    site.first.thaw()
    await asking
    await socket.send("ping")
    await socket.expect("pong")


@pytest.fixture
async def mock():
    """Stands for both services. It shows what reaches them, and at /drop it hangs up without an answer."""
    seen = asyncio.Queue()

    async def answer(request):
        if request.path.endswith("/drop"):
            seen.put_nowait(await request.read())
            request.transport.abort()
        elif request.path == "/hold":
            seen.put_nowait("held")
            try:
                await asyncio.Event().wait()
            finally:
                seen.put_nowait("left")
        elif request.path == "/api/stream/event":
            stream = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
            await stream.prepare(request)
            async for piece in request.content.iter_any():
                await stream.write(piece)
            return stream
        return web.json_response(
            [request.headers.getall(f"X-Forwarded-{name}", []) for name in ("For", "Proto")]
        )

    runner, port = (
        web.ServerRunner(web.Server(answer, handler_cancellation=True), shutdown_timeout=0.1),
        free_port(),
    )
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    service = SimpleNamespace(port=port, ops_port=port)
    yield SimpleNamespace(seen=seen, services={"game-1": service, "game-2": service})
    await runner.cleanup()


async def test_bytes_pass_both_ways_before_a_body_is_whole(start, tmp_path, mock):
    reader, writer = await asyncio.open_connection("127.0.0.1", start(HAProxy(tmp_path, mock.services)).port)
    writer.write(b"POST /api/stream/event HTTP/1.1\r\nHost: a\r\nContent-Length: 1000\r\n\r\n")
    for line in (b"one\n", b"two\n"):
        writer.write(line)
        await asyncio.wait_for(reader.readuntil(line), PATIENCE_S)
    writer.close()


async def test_a_service_learns_that_a_waiting_client_has_gone(start, tmp_path, mock):
    _, writer = await asyncio.open_connection("127.0.0.1", start(HAProxy(tmp_path, mock.services)).port)
    writer.write(b"GET /hold HTTP/1.1\r\nHost: a\r\n\r\n")
    assert await asyncio.wait_for(mock.seen.get(), 10) == "held"
    writer.close()
    assert await asyncio.wait_for(mock.seen.get(), 10) == "left"


async def eviction_of_first(proxy):
    await asyncio.to_thread(wait_until, lambda: f"{EVICTING} to game-1" in proxy.log(), "the eviction")


async def test_a_stopping_service_is_not_cut_while_it_answers(start, tmp_path, mock):
    health, ops_port = Health(heartbeats=None), free_port()
    health.stopping = True
    stopping = SimpleNamespace(port=mock.services["game-1"].port, ops_port=ops_port)
    async with serving(ops_app(health, ["game"], []), Door(take_port("127.0.0.1", ops_port, "--ops-port"))):
        proxy = start(HAProxy(tmp_path, mock.services | {"game-1": stopping}))
        await asyncio.to_thread(proxy.wait_for_services, "game-2")
        await asyncio.sleep(LONGER_THAN_EVICTION_S)
        assert EVICTING not in proxy.log()
    await eviction_of_first(proxy)


async def test_a_service_that_is_not_being_checked_is_cut(start, tmp_path, mock):
    """HAProxy stops checking a container whose name no longer resolves, as it does a `disabled` server."""
    port = mock.services["game-1"].port
    gone = SimpleNamespace(port=port, ops_port=f"{port} disabled")
    await eviction_of_first(start(HAProxy(tmp_path, mock.services | {"game-1": gone})))


async def test_a_move_that_was_sent_is_not_sent_again(start, tmp_path, mock, http):
    anyone = Client(http, start(HAProxy(tmp_path, mock.services)).url)
    assert await anyone.refusal("POST", "/drop", b"e4") == (503, "unavailable")
    assert (mock.seen.get_nowait(), mock.seen.qsize()) == (b"e4", 0)


@pytest.mark.parametrize(
    ("behind", "address"),
    [("", "127.0.0.1"), ("10.0.0.0/8", "127.0.0.1"), ("10.0.0.0/8 127.0.0.1", "192.0.2.7")],
)
async def test_only_a_named_front_is_believed_about_the_address(start, tmp_path, mock, http, behind, address):
    anyone = Client(http, start(HAProxy(tmp_path, mock.services, PROXY_BEHIND=behind)).url)
    assert await anyone.get("/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.7"}) == [[address], ["http"]]


async def test_with_a_folder_of_certificates_it_speaks_tls(start, tmp_path, mock, http):
    public, key = make_certificate(tmp_path)
    (folder := tmp_path / "tls").mkdir()
    (folder / "site.pem").write_text(public.read_text() + key.read_text())
    proxy = start(HAProxy(tmp_path, mock.services, PROXY_TLS_DIR=str(folder)))
    trusting = ssl.create_default_context(cafile=public)
    async with http.get(f"https://127.0.0.1:{proxy.port}/", ssl=trusting) as response:
        assert await response.json() == [["127.0.0.1"], ["https"]]


@pytest.mark.parametrize("services", ["gone", "hanging up"])
async def test_its_own_answers_suit_each_kind_of_client(start, tmp_path, mock, services):
    nobody = dict.fromkeys(mock.services, SimpleNamespace(port=free_port(), ops_port=free_port()))
    proxy = start(HAProxy(tmp_path, nobody if services == "gone" else mock.services))

    async def ask(method, path, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        async with aiohttp.request(method, proxy.url + path, headers=headers) as response:
            assert response.headers.get("Access-Control-Allow-Origin") == "*", response
            return response.status, response.content_type, await response.text(), response.headers

    status, kind, body, headers = await ask("POST", "/v1/drop", Origin="https://app.example")
    assert (status, kind, json.loads(body)["code"]) == (503, "application/problem+json", "unavailable")
    assert (headers["Retry-After"], headers["Access-Control-Expose-Headers"]) == ("1", "Retry-After")

    asked = {"Access_Control_Request_Method": "PATCH", "Access_Control_Request_Headers": "authorization,a"}
    status, _, _, headers = await ask("OPTIONS", "/v1/drop", **asked)
    allowed = [headers[f"Access-Control-Allow-{name}"] for name in ("Methods", "Headers")]
    assert (status, allowed) == (200, ["PATCH", "authorization,a"])

    answer = await ask("GET", "/v1/drop", Accept="text/event-stream")
    assert answer[:3] == (200, "text/event-stream", "retry: 1000\n\n")

    for path in ("/api/stream/drop", "/api/bot/game/stream/drop"):
        answer = await ask("GET", path)
        assert answer[:3] == (503, "text/plain", "No game service answered. Connect again.\n\n")
