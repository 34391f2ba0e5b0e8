import asyncio
import socket as sockets
import time
import tracemalloc

import pytest

from games.errors import Refusal
from services.bench.lines import make_lines
from services.limits import Rate
from services.process.load import Load
from tests.support.clients import Client, Socket, eventually
from tests.support.processes import Arbiter


@pytest.fixture(scope="module")
def limited(server, shared_redis, tmp_path_factory):
    folder, options = tmp_path_factory.mktemp("limited"), ("--trusted-proxies", "127.0.0.1,192.0.2.0/24")
    with Arbiter(folder, shared_redis.url, *options, roles=["game"], rate_limits=True) as arbiter:
        yield arbiter


def test_a_bucket_gives_its_burst_and_then_its_rate():
    rate = Rate("things", 3, 0.5, enabled=True)
    for _ in range(3):
        rate.take("a", now_s=100)
    with pytest.raises(Refusal) as refusal:
        rate.take("a", now_s=100)
    assert refusal.value.retry_after_s == 2
    rate.take("b", now_s=100)
    rate.take("a", now_s=102)


def test_callers_who_have_gone_take_no_memory():
    rate = Rate("things", 3, 0.5, enabled=True)
    tracemalloc.start()
    for second in range(40_000):
        rate.take(f"caller {second}", now_s=second)
    held_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held_bytes < 500_000


def test_only_lasting_lag_that_hurts_running_games_refuses_new_ones():
    load = Load()
    load.last_move_s = time.monotonic()
    for lag_s in (0.001, 0.001, 3, 0.2, 0.2, 0.2, 0.2):
        load.record(lag_s)
    load.require_capacity()
    load.record(0.2)
    with pytest.raises(Refusal, match="too busy"):
        load.require_capacity()
    load.last_move_s -= 60
    load.require_capacity()


async def test_an_overloaded_service_refuses_new_games_and_takes_moves(start, redis, http, tmp_path):
    slow = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    me = await Client(http, slow.url).guest()
    game_id, line = await me.local_game(), iter(make_lines(1, 100)[0])

    async def starve():
        while True:
            slow.freeze()
            await asyncio.sleep(0.3)
            slow.thaw()
            await asyncio.sleep(0.02)

    async def is_refused():
        await me.move(game_id, next(line))
        return (await me.send("POST", "/v1/rooms"))[0] == 503

    starving = asyncio.create_task(starve())
    await eventually(is_refused)
    await me.move(game_id, next(line))
    starving.cancel()


async def test_guessing_room_codes_is_stopped_for_that_address_alone(http, limited):
    anyone = Client(http, limited.url)
    code = (await (await anyone.guest()).post("/v1/rooms", expect=201))["code"]

    async def look(code, address):
        return (await anyone.send("GET", f"/v1/rooms/{code}", headers={"X-Forwarded-For": address}))[0]

    # A client may put what it likes in front; the proxy's own entry is the one that counts.
    statuses = [await look("ZZZZZZ", f"203.0.113.{number}, 198.51.100.7, 192.0.2.1") for number in range(70)]
    assert (statuses[:60], statuses[-1]) == ([404] * 60, 429)
    assert (await look(code, "198.51.100.7"), await look(code, "198.51.100.8")) == (429, 200)


async def test_a_school_that_has_used_up_its_address_still_moves(http, limited):
    anyone, school = Client(http, limited.url), {"X-Forwarded-For": "198.51.100.20"}
    me = await anyone.guest()
    game_id = await me.local_game()
    for _ in range(400):
        async with http.post(f"{limited.url}/v1/players", headers=school) as response:
            if response.status != 201:
                break
    assert (response.status, int(response.headers["Retry-After"]) > 0) == (429, True)
    for move in make_lines(1, 100)[0]:
        await me.post(f"/v1/games/{game_id}/moves", {"move": move}, headers=school)


async def test_a_player_has_a_bounded_number_of_rooms_and_games(anyone):
    me = await anyone.guest()
    await asyncio.gather(*(me.post("/v1/rooms", expect=201) for _ in range(100)))
    assert await me.refusal("POST", "/v1/rooms") == (409, "not_allowed")
    game_ids = [await me.local_game() for _ in range(200)]
    assert await me.refusal("POST", "/v1/games", {"mode": "local"}) == (409, "not_allowed")

    other, socket = await anyone.guest(), await anyone.socket()
    game_ids += [await other.local_game() for _ in range(57)]
    answers = [await socket.ask("watch", game_id=game_id, since=1) for game_id in game_ids]
    assert [answer.get("code") for answer in answers] == [None] * 256 + ["not_allowed"]


@pytest.mark.parametrize(
    ("path", "body", "refusal"),
    [
        ("/v1/players", b" " * 70_000, (413, "too_large")),
        ("/v1/pgn", b" " * (2 * 1024 * 1024 + 1), (413, "too_large")),
        ("/v1/positions", b'{"moves":' + b"[" * 30_000, (400, "invalid_request")),
        ("/v1/positions", {"moves": ["e4"] * 2_001}, (400, "invalid_request")),
    ],
    ids=["body", "pgn", "nesting", "moves"],
)
@pytest.mark.filterwarnings("ignore:Sending a large body")
async def test_what_is_too_much_is_refused(anyone, path, body, refusal):
    assert await anyone.refusal("POST", path, body) == refusal


async def test_a_huge_frame_closes_the_socket(anyone):
    socket = await anyone.socket()
    await socket.websocket.send_str("x" * 270_000)
    assert await socket.closed() in (1009, 1006)  # the close frame can be lost to the reset that follows it


async def test_a_spectator_who_stops_reading_is_closed_and_delays_nobody(anyone, http, server):
    me = await anyone.guest()
    game_id, line = await me.local_game(), make_lines(1, 61)[0]
    for move in line[:-1]:
        await me.move(game_id, move)
    closed_before = server.metric("arbiter_sockets_closed_total", code="1013")
    stalled = await http.ws_connect(f"{server.url}/v1/ws")
    stalled.get_extra_info("socket").setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4_096)
    for _ in range(300):  # each is answered with the whole game, and none of it is read
        await stalled.send_json({"type": "watch", "game_id": game_id, "since": 0})

    reader = Socket(await http.ws_connect(f"{server.url}/v1/ws"))
    await reader.watch(game_id)
    await me.move(game_id, line[-1])
    assert (await reader.expect("move"))["ply"] == 61

    async def is_closed():
        return server.metric("arbiter_sockets_closed_total", code="1013") > closed_before

    await eventually(is_closed)
