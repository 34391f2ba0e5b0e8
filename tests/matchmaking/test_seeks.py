"""Each test seeks in a pool of its own, since the server is shared."""

import asyncio

from aiohttp import WSMsgType

from store.store import open_store
from tests.support.clients import Client, eventually, play
from tests.support.processes import Arbiter
from tests.support.seeking import still_waits


def seek(player, pool, wait=0, **body):
    return player.post("/v1/seek", {"time_control": pool, **body}, wait=str(wait))


async def test_two_strangers_meet_and_seeking_again_names_their_game(anyone, second_server):
    first, second = await anyone.guest(), (await anyone.guest()).on(second_server)
    assert await seek(first, "11+1") == {"status": "waiting"}
    matched = await seek(second, "11 + 1", wait=30)
    assert matched["status"] == "matched"
    assert await seek(first, "11+2") == await first.call("DELETE", "/v1/seek") == matched
    game = await first.game(matched["game_id"])
    assert ({game["white"]["id"], game["black"]["id"]}, game["mode"]) == ({first.id, second.id}, "random")
    await first.act(game["id"], "abort")
    assert await seek(first, "11+1") == {"status": "waiting"}


async def test_a_player_never_meets_themselves_nor_gets_two_games(anyone, second_server):
    me = await anyone.guest()
    twice = await asyncio.gather(seek(me, "12+1", wait=0.5), seek(me.on(second_server), "12+1", wait=0.5))
    assert twice == [{"status": "waiting"}] * 2
    assert await still_waits(me, {"time_control": "12+1"})
    await seek(me, "12+2")
    in_old_pool, in_new_pool = await anyone.guest(), await anyone.guest()
    assert await still_waits(in_old_pool, {"time_control": "12+1"})
    game_id = (await seek(in_new_pool, "12+2", wait=30))["game_id"]
    assert (await seek(me, "12+1"))["game_id"] == game_id


async def test_a_rush_on_two_services_gives_everybody_one_game(anyone, second_server):
    players = [await anyone.guest() for _ in range(30)]
    callers = [caller for player in players for caller in (player, player.on(second_server))]
    answers = await asyncio.gather(*(seek(caller, "13+1", wait=30) for caller in callers))
    game_ids = [answer["game_id"] for answer in answers]
    assert game_ids[::2] == game_ids[1::2]
    assert len(set(game_ids)) == 15


async def test_rated_and_casual_seeks_do_not_meet_and_a_cancelled_one_meets_nobody(anyone):
    rated, casual, late = [await anyone.guest() for _ in range(3)]
    await seek(rated, "14+1", rated=True)
    assert await still_waits(casual, {"time_control": "14+1"})
    assert await casual.call("DELETE", "/v1/seek") == {"status": "cancelled"}
    assert await still_waits(late, {"time_control": "14+1"})


async def test_a_sockets_seek_goes_with_it(anyone, shared_redis):
    leaver = await anyone.guest()
    socket = await leaver.socket()
    await socket.do("seek", time_control="15+1")
    await socket.close()

    async def is_gone():
        with shared_redis.client() as redis:
            return not redis.hexists("arbiter:{0}:seeks", leaver.id)

    await eventually(is_gone, timeout_s=10)  # sooner than it would lapse
    assert await still_waits(await anyone.guest(), {"time_control": "15+1"})


async def test_a_seek_lapses_when_its_player_goes_silent_and_only_then(own_server, shared_redis, http):
    server = own_server(seek_lifetime_ms=3_000, ping_interval_s=0.5)
    anyone = Client(http, server.url)
    asked_once, silent, listening = [await anyone.guest() for _ in range(3)]
    await (await listening.socket()).do("seek", time_control="16+3")
    deaf = await http.ws_connect(f"{anyone.url}/v1/ws", headers=silent.headers, autoping=False)
    await deaf.send_json({"type": "seek", "time_control": "16+2", "id": "deaf"})
    async for frame in deaf:
        if frame.type == WSMsgType.TEXT and frame.json().get("id") == "deaf":
            break
    await seek(asked_once, "16+1")

    async def one_is_left():
        return len(await store.lobby.seeks()) == 1

    prefix = server.command[server.command.index("--key-prefix") + 1]
    async with open_store(shared_redis.url, prefix) as store:
        await eventually(one_is_left)
    for pool in ("16+1", "16+2"):
        assert await still_waits(await anyone.guest(), {"time_control": pool})
    assert (await seek(await anyone.guest(), "16+3", wait=30))["status"] == "matched"


async def test_a_random_game_that_nobody_starts_is_aborted(own_server, http):
    anyone = Client(http, own_server(random_abort_ms=1_000).url)
    await seek(await anyone.guest(), "3+2")
    game_id = (await seek(await anyone.guest(), "3+2", wait=30))["game_id"]
    game = await anyone.game(game_id)
    assert game["outcome"] or game["abort_at"] <= game["now"] + 1_000
    assert (await anyone.game_when(game_id, lambda game: game["outcome"]))["outcome"]["reason"] == "aborted"


async def test_only_the_operators_pools_can_be_sought(start, shared_redis, http, tmp_path):
    own = start(Arbiter(tmp_path, shared_redis.url, roles=["game"], env={"ARBITER_POOLS": "1+0, 15+10"}))
    me = await Client(http, own.url).guest()
    assert (await me.get("/v1/pools"))["pools"] == ["1+0", "15+10"]
    status, problem = await me.send("POST", "/v1/seek", {"time_control": "3+2"})
    assert status == 400 and "1+0, 15+10" in problem["detail"]


async def test_a_game_that_ends_unplayed_is_unrated_and_no_turn_with_a_colour(anyone):
    async def game_between(first, second):
        await seek(first, "19+7", rated=True)
        return await first.game((await seek(second, "19+7", wait=30, rated=True))["game_id"])

    players = {player.id: player for player in [await anyone.guest(), await anyone.guest()]}
    game = await game_between(*players.values())
    dodger, other = players[game["white"]["id"]], players[game["black"]["id"]]
    await play(dodger, other, game["id"], ["e4", "e5"])
    await other.act(game["id"], "resign")
    for ending in ("abort", "resign", "abort", "abort"):
        game = await game_between(dodger, await anyone.guest())
        assert game["black"]["id"] == dodger.id
        await dodger.act(game["id"], ending)
        if ending == "resign":
            settled = await anyone.game_when(game["id"], lambda game: game["settled"])
            assert (settled["outcome"]["result"], settled["rating_changes"]) == ("1-0", None)
    assert (await dodger.get("/v1/me"))["ratings"]["rapid"]["games"] == 1


async def test_a_repeat_with_since_gets_the_game_that_the_seek_led_to_even_if_that_is_over(anyone):
    me, other = await anyone.guest(), await anyone.guest()
    earlier = await me.game(await me.local_game())
    since = earlier["now"]
    assert await seek(me, "29+1", since=since - 1_000) == {"status": "waiting"}  # Only a random game counts.
    game = await other.game((await seek(other, "29+1", wait=30))["game_id"])
    await other.act(game["id"], "abort")
    await me.local_game()

    matched, socket = {"status": "matched", "game_id": game["id"]}, await me.socket()
    assert await seek(me, "29+1", since=since) == matched
    assert (await socket.do("seek", time_control="29+1", since=since)).items() >= matched.items()
    assert await seek(me, "29+1", since=game["created_at"] + 1) == {"status": "waiting"}
    assert await me.refusal("POST", "/v1/seek", {"time_control": "29+1", "since": since // 1000}) == (
        400,
        "invalid_request",
    )
    await me.call("DELETE", "/v1/seek")


async def test_a_seek_ends_when_an_arranged_game_of_minutes_starts(anyone, admin):
    async def arrange(control):
        body = {"white": white.id, "black": black.id, "time_control": control}
        await admin.post("/v1/admin/games", body, expect=201)

    white, black = await anyone.guest(), await anyone.guest()
    socket = await black.socket()
    await socket.do("seek", time_control="19+7")
    held = asyncio.create_task(seek(white, "19+8", wait=30))
    await arrange("3d")
    await arrange(None)
    assert not (await asyncio.wait([held], timeout=0.2))[0]
    await arrange("5+0")
    assert await held == {"status": "cancelled"}
    await socket.send("ping")
    await socket.expect("seek_ended")
    await socket.close()
