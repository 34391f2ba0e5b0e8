"""Work that is costly, or comes all at once."""

import asyncio

import pytest

from games.errors import Refusal
from services.limits import MAX_OWN_WATCHES, Limits
from services.v1.routes import ROUTES
from store.store import open_store
from tests.greedy.attacks import all_attacks
from tests.greedy.client import carry_out
from tests.greedy.ground import Ground, plant, prepare
from tests.support.clients import Client, eventually
from tests.support.long_games import long_line
from tests.support.processes import Arbiter


def test_every_route_and_message_has_an_attack():
    ground = Ground(
        "", "", "token", "me", "livegame", "finished", 80, {"move": "e4", "ply": 1}, "ROOM", "challenge"
    )
    attacks = {attack.name: attack for attack in all_attacks()}
    expected = {f"{route.method} {route.path}" for route in ROUTES}
    assert expected | {"GET /", "GET /api/stream/event", "GET /v1/ws", "socket watch"} <= set(attacks)
    assert all(attack.make(ground) for attack in attacks.values())


@pytest.mark.system
async def test_a_long_game_watched_from_500_sockets_causes_no_outage(guarded, source, http):
    arbiter, redis = guarded
    ground = await prepare(arbiter.url, redis.url, source, live_plies=80)
    me = await Client(http, arbiter.url).guest()
    game_id, line = await me.local_game(time_control="0.1+0", draws="claim"), iter(long_line(1_900))
    outages = arbiter.metric("arbiter_outages_total")
    attack = next(attack for attack in all_attacks() if attack.name.startswith("500 sockets"))
    attacking = asyncio.create_task(carry_out(attack, ground, 4))
    for _ in range(20):
        assert (await me.move(game_id, next(line)))["outcome"] is None
        await asyncio.sleep(0.15)
    assert (await attacking)["ok"] > 0
    assert arbiter.metric("arbiter_outages_total") == outages


@pytest.mark.system
async def test_recovery_with_250_long_games_watched_causes_no_second_outage(start, redis, http, tmp_path):
    arbiter = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    socket = await Client(http, arbiter.url).socket()
    async with open_store(redis.url) as store:
        for _ in range(250):
            await socket.do("watch", game_id=await plant(store, "both", 600, finished=True), since=602)
    outages = arbiter.metric("arbiter_outages_total")
    redis.freeze()
    await asyncio.sleep(2.5)
    redis.thaw()
    await asyncio.sleep(6)
    assert arbiter.metric("arbiter_outages_total") == outages + 1


def test_a_debt_of_time_refuses_its_debtors_requests_and_nothing_else():
    limits = Limits(enabled=True)
    limits.work_by_player.spend("greedy", 3)
    limits.admit("school", "greedy")
    limits.work_by_player.spend("greedy", 600)
    limits.work_by_address.spend("school", 600)
    for player_id in ("greedy", None):
        with pytest.raises(Refusal, match="costly") as refusal:
            limits.admit("school", player_id)
        assert refusal.value.retry_after_s <= 33
    limits.admit("school", "greedy", is_move=True)
    limits.admit("school", "schoolmate")


@pytest.mark.system
async def test_costly_reads_use_up_a_budget_that_moves_do_not_need(guarded, stranger):
    me, schoolmate = await stranger.guest(), await stranger.guest()
    async with open_store(guarded[1].url) as store:
        game_id = await plant(store, me.id, 600, finished=False)

    async def read_until_refused():
        while True:
            async with me.http.get(
                f"{me.url}/v1/games/{game_id}/events?since=100", headers=me.headers
            ) as response:
                if response.status != 200:
                    return response.status, (await response.json())["detail"]
                await response.read()

    for status, detail in await asyncio.gather(*(read_until_refused() for _ in range(4))):
        assert (status, detail.startswith("Too many costly requests.")) == (429, True)
    assert (await me.move(game_id, long_line(601)[-1]))["ply"] == 601
    assert (await schoolmate.game(game_id))["ply"] == 601


async def test_moves_made_during_a_long_replay_follow_it_in_order(guarded, stranger):
    me, socket = await stranger.guest(), await stranger.socket()
    async with open_store(guarded[1].url) as store:
        game_id = await plant(store, me.id, 500, finished=False)
    await me.game(game_id)
    await socket.send("watch", game_id=game_id, since=1)
    for move in long_line(520)[500:]:
        await me.move(game_id, move)
    await socket.expect("move", ply=520)
    assert [event["ply"] for event in socket.received if event["type"] == "move"] == list(range(1, 521))


async def test_a_school_and_a_busy_bot_are_not_refused(stranger):
    async def play(player):
        game_id = await player.local_game(draws="claim")
        for move in long_line(4):
            await player.move(game_id, move)
            await player.game(game_id)
        await player.get("/v1/me/games")

    pupils = [await stranger.guest() for _ in range(30)]
    await asyncio.gather(*map(play, pupils))
    bot = await stranger.guest()
    challenges = [
        await pupil.post("/v1/challenges", {"opponent": bot.id}, expect=201) for pupil in (pupils * 4)[:100]
    ]
    await asyncio.gather(*(bot.post(f"/v1/challenges/{challenge['id']}/accept") for challenge in challenges))
    socket = await bot.socket()
    await asyncio.gather(*(socket.do("watch", game_id=game_id) for game_id in socket.hello["games"]))
    assert len(socket.hello["games"]) == 100


async def test_a_player_watches_their_own_game_a_bounded_number_of_times(stranger):
    white, black, game_id = await stranger.pair()
    answers = [await (await white.socket()).ask("watch", game_id=game_id) for _ in range(MAX_OWN_WATCHES + 1)]
    assert [answer.get("code") for answer in answers] == [None] * MAX_OWN_WATCHES + ["rate_limited"]
    await (await black.socket()).watch(game_id)


@pytest.mark.system
async def test_sixty_hard_games_do_not_keep_the_engine_from_another_player(start, redis, http, tmp_path):
    anyone = Client(http, start(Arbiter(tmp_path, redis.url, "--engine-processes", "1")).url)
    greedy, other = await anyone.guest(), await anyone.guest()
    settings = {
        "mode": "computer",
        "color": "black",
        "fen": "r3k2r/pp3ppp/2n5/3q4/8/2N2N2/PP3PPP/R2QK2R w KQkq - 0 9",
    }
    for _ in range(60):
        await greedy.post("/v1/games", settings | {"level": 10}, expect=201)
    for level in (1, 6):
        game = await other.post("/v1/games", settings | {"level": level}, expect=201)
        await other.game_when(game["id"], lambda game: game["ply"] == 1)
    assert sum(game["ply"] for game in (await greedy.get("/v1/me/games", limit=100))["games"]) < 30


@pytest.mark.system
async def test_streams_are_told_of_an_outage_in_a_way_that_their_clients_survive(
    start, redis, http, tmp_path
):
    arbiter = start(Arbiter(tmp_path, redis.url, roles=["game"]))
    me = await Client(http, arbiter.url).guest()
    game_id = await me.local_game()
    redis.kill()

    async def is_down():
        return (await me.send("GET", f"/v1/games/{game_id}/events"))[0] == 503

    await eventually(is_down)
    as_stream = {"Accept": "text/event-stream"}
    assert await me.send("GET", f"/v1/games/{game_id}/events", headers=as_stream) == (200, "retry: 1000\n\n")
    for path in ("/api/stream/event", f"/api/board/game/stream/{game_id}"):
        status, body = await me.send("GET", path)
        assert (status, body[0].isalpha()) == (503, True)
    assert "error" in await me.get("/api/account", expect=503)
