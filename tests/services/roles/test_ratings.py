import asyncio

import pytest

from games.ratings import Encounter, Rating, after_period
from services.wiring import Actions
from store.store import open_store
from tests.support.clients import SLOW_MATE, Client, play
from tests.support.processes import Arbiter

RATED = {"rated": True, "time_control": "3+2"}
FIRST_WIN = round(after_period(Rating(), [Encounter(1500, 350, 1)], 0).rating) - 1500


async def settled(player, game_id):
    return await player.game_when(game_id, lambda game: game["settled"])


async def lose(white, black, game_id):
    """White resigns, once the game counts."""
    await play(white, black, game_id, SLOW_MATE[:-1])
    await white.act(game_id, "resign")


async def rating_of(player, speed="blitz"):
    return (await player.get("/v1/me"))["ratings"][speed]


async def test_a_rated_game_moves_both_ratings_in_its_own_speed(anyone):
    white, black, game_id = await anyone.pair(**RATED)
    socket = await white.socket()
    await socket.watch(game_id)
    await play(white, black, game_id, SLOW_MATE)
    assert (await socket.expect("settled"))["rating_changes"] == {"white": -FIRST_WIN, "black": FIRST_WIN}
    assert await rating_of(black) == {
        "rating": 1500 + FIRST_WIN,
        "deviation": 290,
        "games": 1,
        "provisional": True,
    }
    assert (await rating_of(white))["rating"] == 1500 - FIRST_WIN
    assert await rating_of(black, "rapid") == {
        "rating": 1500,
        "deviation": 350,
        "games": 0,
        "provisional": True,
    }
    next_game = await white.game(await white.game_with(black, **RATED))
    assert (next_game["white"]["rating"], next_game["black"]["rating"]) == (
        1500 - FIRST_WIN,
        1500 + FIRST_WIN,
    )
    await socket.close()


@pytest.mark.parametrize(("rated", "ending"), [(False, "resign"), (True, "abort"), (True, "resign")])
async def test_casual_and_unplayed_games_do_not_count(anyone, rated, ending):
    white, _, game_id = await anyone.pair(rated=rated, time_control="3+2")
    await white.act(game_id, ending)
    assert (await settled(white, game_id))["rating_changes"] is None
    assert (await rating_of(white))["games"] == 0


async def test_the_leaderboard_is_in_order_and_forgets_the_deleted(anyone):
    white, black, game_id = await anyone.pair(rated=True, time_control="90+30")
    await lose(white, black, game_id)
    await settled(white, game_id)

    async def ours():
        leaders = (await anyone.get("/v1/leaderboard", speed="classical", limit=100, provisional="true"))[
            "players"
        ]
        return [
            (leader["id"], leader["rating"]) for leader in leaders if leader["id"] in (white.id, black.id)
        ]

    assert await ours() == [(black.id, 1500 + FIRST_WIN), (white.id, 1500 - FIRST_WIN)]
    await black.call("DELETE", "/v1/me")
    assert await ours() == [(white.id, 1500 - FIRST_WIN)]
    assert await anyone.refusal("GET", "/v1/leaderboard", speed="fast") == (400, "invalid_request")


async def test_two_who_meet_again_and_again_take_white_in_turn(anyone):
    players, whites = [await anyone.guest(), await anyone.guest()], []
    for _ in range(4):
        request = {"time_control": "7+8"}
        answers = await asyncio.gather(*(player.post("/v1/seek", request, wait=30) for player in players))
        game = await anyone.game(answers[0]["game_id"])
        whites.append(game["white"]["id"])
        await lose(*sorted(players, key=lambda player: player.id != whites[-1]), game["id"])
    assert whites[0] != whites[1]
    assert whites[2] != whites[3]


@pytest.mark.system
async def test_distant_ratings_meet_after_a_wait(anyone):
    weak, strong, game_id = await anyone.pair(**RATED)
    await lose(weak, strong, game_id)
    await settled(weak, game_id)
    request, asked_ms = {"time_control": "4+3", "rated": True}, (await anyone.game(game_id))["now"]
    answers = await asyncio.gather(*(player.post("/v1/seek", request, wait=30) for player in (weak, strong)))
    assert answers[0] == answers[1]
    window_opens_ms = (2 * FIRST_WIN - 200) * 10
    assert (await anyone.game(answers[0]["game_id"]))["created_at"] >= asked_ms + window_opens_ms - 50


async def test_each_game_counts_once_when_many_settle_at_once_twice_and_after_a_crash(
    start, shared_redis, tmp_path, http, monkeypatch
):
    prefix = "ratings:"
    server = start(Arbiter(tmp_path, shared_redis.url, "--key-prefix", prefix, roles=["game", "matchmaker"]))
    anyone = Client(http, server.url)
    winner, game_ids = await anyone.guest(), []
    for _ in range(6):
        loser = await anyone.guest()
        game_ids.append(await loser.game_with(winner, **RATED))
        await lose(loser, winner, game_ids[-1])

    async def die(*_):
        raise ConnectionError

    async with open_store(shared_redis.url, prefix) as store:
        with monkeypatch.context() as patch:  # a scorekeeper rates both players, and dies
            patch.setattr(store.games, "commit", die)
            with pytest.raises(ConnectionError):
                await Actions(store).scorekeeper.settle(game_ids[0])
        await asyncio.gather(*(Actions(store).scorekeeper.settle(game_id) for game_id in game_ids * 2))
        await Actions(store).scorekeeper.settle(game_ids[1])

    expected = Rating()
    for _ in game_ids:
        expected = after_period(expected, [Encounter(1500, 350, 1)], 0)
    rating = await rating_of(winner)
    assert (rating["games"], rating["rating"]) == (6, round(expected.rating))
    changes = [(await anyone.game(game_id))["rating_changes"] for game_id in game_ids]
    assert sum(change["black"] for change in changes) == rating["rating"] - 1500
    assert {change["white"] for change in changes} == {-FIRST_WIN}
