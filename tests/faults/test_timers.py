"""A stall of Redis or of a service takes nothing from the time for a first move, or from any other timer."""

import asyncio
import time

import pytest

from games.entries import Arrangement, Settings
from services.wiring import Actions
from store.store import open_store
from tests.faults.scenes import Table, now_ms, table_on, watching
from tests.faults.test_stalls import STALL_S, TOLERANCE_MS, sender, stalled
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.proxy import Proxy

pytestmark = pytest.mark.system
FIRST_MOVE_MS = 3_000


@pytest.fixture
def arbiter(start, tmp_path, redis):
    return start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY, timers={"claim_win_ms": 1_000}))


@pytest.fixture
def slow(start, tmp_path, redis):
    return start(Arbiter(tmp_path, redis.url, roles=["game"]))


@pytest.fixture
async def players(arbiter, http):
    return [await Client(http, arbiter.url).guest() for _ in range(2)]


async def arrange(white, black, time_control="1+0"):
    body = {
        "white": white.id,
        "black": black.id,
        "time_control": time_control,
        "first_move_ms": FIRST_MOVE_MS,
    }
    game = await Client(white.http, white.url, ADMIN_KEY).post("/v1/admin/games", body, expect=201)
    return Table(white, black, game["id"])


async def forfeit_ms(table):
    game = await table.black.game_when(table.id, lambda game: game["outcome"])
    assert game["outcome"]["reason"] == "forfeit"
    return game["finished_at"]


async def sleep_until(instant_ms):
    await asyncio.sleep((instant_ms - now_ms()) / 1000)


@pytest.mark.parametrize(
    ("hears_by", "time_control", "stall_s"),
    [
        ("socket", "1+0", STALL_S),
        ("long poll", None, STALL_S),
        ("nothing", "1d", STALL_S),
        ("socket", "1+0", 0.3),
    ],
)
async def test_black_has_the_whole_time_after_a_slow_commit_of_whites_move(
    redis, players, hears_by, time_control, stall_s
):
    table = await arrange(*players, time_control)
    send = await sender(table, "socket", table.white)
    news = []
    if hears_by == "socket":
        news.append((await watching(table.black, table.id)).expect("move", ply=1))
    elif hears_by == "long poll":
        news.append(asyncio.create_task(table.black.events(table.id, since=1, wait=30)))
    redis.freeze()
    answer = await send("e4", 1)
    await asyncio.sleep(stall_s)
    thawed_ms = now_ms()
    redis.thaw()
    await asyncio.gather(answer, *news)
    assert await forfeit_ms(table) >= thawed_ms + FIRST_MOVE_MS - TOLERANCE_MS


async def test_a_first_move_in_the_time_that_was_given_back_is_played(redis, players):
    table = await arrange(*players)
    white, black = [await sender(table, "socket", player) for player in players]
    async with stalled(redis):
        answer = await white("e4", 1)
    thawed_ms = now_ms()
    await answer
    await sleep_until(thawed_ms + FIRST_MOVE_MS - 1_000 * STALL_S + 200)
    await (await black("e5", 2))


async def test_white_has_the_whole_time_after_a_slow_start(redis, players, monkeypatch):
    async with open_store(redis.url) as store:
        create, seats = store.records.create, [await store.players.find(player.id) for player in players]

        async def create_in_a_stall(game):
            async with stalled(redis):
                creating = asyncio.create_task(create(game))
            return await creating

        monkeypatch.setattr(store.records, "create", create_in_a_stall)
        game = await Actions(store).starter.start_between(
            *seats, Settings(), "arranged", arrangement=Arrangement(FIRST_MOVE_MS)
        )
    thawed_ms = game.setup.created_ms + 1_000 * STALL_S
    assert await forfeit_ms(Table(*players, game.id)) >= thawed_ms + FIRST_MOVE_MS - TOLERANCE_MS


async def test_white_has_the_whole_time_after_a_frozen_service_tells_them_of_the_game(slow, players):
    socket = await players[0].on(slow).socket()
    async with stalled(slow):
        table = await arrange(*players)
        thawed_ms = now_ms() + 1_000 * STALL_S
    await socket.expect("game_started")
    assert await forfeit_ms(table) >= thawed_ms + FIRST_MOVE_MS - TOLERANCE_MS


@pytest.mark.parametrize("transport", ["socket", "http"])
async def test_a_first_move_that_lies_unread_past_its_deadline_is_played(slow, players, transport):
    table = await arrange(*players)
    send = await sender(table, transport, table.white.on(slow))
    await sleep_until((await table.read())["abort_at"] - 800)
    async with stalled(slow):
        answer = await send("e4", 1)
    await answer
    assert await table.sans() == ["e4"]


async def test_a_first_move_that_is_answered_503_can_be_sent_again_past_its_deadline(
    start, tmp_path, redis, players
):
    link = start(Proxy(redis.port))
    socket = await players[0].on(start(Arbiter(tmp_path, link.redis_url, roles=["game"]))).socket()
    table = await arrange(*players)
    due_ms = (await table.read())["abort_at"]
    await sleep_until(due_ms - 1_000)
    link.target_port = 1
    link.cut()
    assert (await socket.ask("move", game_id=table.id, move="e4", ply=1))["code"] == "unavailable"
    link.target_port = redis.port
    await sleep_until(due_ms + 200)
    await table.play("e4")


async def test_a_slow_commit_is_given_back_to_a_clock_of_days(redis, arbiter, http):
    table = await table_on(http, arbiter, time_control="1d")
    send = await sender(table, "socket", table.white)
    await table.play("e4", "e5")
    async with stalled(redis):
        answer = await send("Nf3", 3)
    thawed_ms = now_ms()
    await answer
    await table.black.game_when(table.id, lambda game: game["clock"]["at"] >= thawed_ms - TOLERANCE_MS)


async def test_no_win_is_claimed_over_a_move_that_lies_unread(arbiter, slow, http):
    table = await table_on(http, arbiter, time_control="10+0")
    send = await sender(table, "http", table.white.on(slow))
    await table.play("e4", "e5")
    await table.black.game_when(table.id, lambda game: (game["claim_win_at"] or 2**62) < game["now"])
    async with stalled(slow):
        answer = await send("Nf3", 3)
        await asyncio.sleep(0.1)  # the kernel dates a move only to within a few milliseconds
        claim = asyncio.create_task(table.black.refused(table.id, "claim-win"))
    await answer
    assert await claim in [(409, "not_allowed"), (503, "unavailable")]
    assert await table.sans() == ["e4", "e5", "Nf3"]


async def test_a_dead_services_player_has_the_grace_in_a_game_of_days(arbiter, slow, http):
    table = await table_on(http, arbiter, time_control="1d")
    await table.play("e4", "e5")
    await watching(table.white.on(slow), table.id)
    await asyncio.sleep(1)  # so that the game is older than the service's last heartbeat
    slow.kill()
    killed_ms = now_ms()
    await table.black.game_when(table.id, lambda game: game["clock"]["at"] > killed_ms)


async def test_a_second_stall_does_not_hide_the_one_in_which_the_game_began(slow, players):
    socket = await players[0].on(slow).socket()
    await socket.do("ping")
    async with stalled(slow):
        table = await arrange(*players)
        thawed_ms = now_ms() + 1_000 * STALL_S
    for _ in range(8):  # A starved process runs for moments, in which it may not get as far as the notice.
        slow.freeze()
        await asyncio.sleep(0.05)
        slow.thaw()
        time.sleep(0.000_1)  # noqa: ASYNC251 - the event loop cannot time so short a wait
    await socket.expect("game_started")
    assert await forfeit_ms(table) >= thawed_ms + FIRST_MOVE_MS - TOLERANCE_MS


async def test_a_slow_start_earns_nothing_once_the_first_move_is_made(redis, players):
    table = await arrange(*players)
    async with open_store(redis.url) as store:
        as_started = await store.games.get(table.id)
        await table.play("e4", "e5")
        await asyncio.sleep(1)
        await Actions(store).announcer.credit_late_start(as_started)
    await table.play("Nf3")
    assert (await table.black.get(f"{table.path}/times"))["moves"][2]["charged_ms"] > 1_000 - TOLERANCE_MS
