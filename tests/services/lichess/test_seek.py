import asyncio

import pytest

from store.store import open_store
from tests.services.lichess.users import User, refused
from tests.support.clients import Client, eventually
from tests.support.processes import Arbiter


def seek(user, *arguments, **options):
    return asyncio.to_thread(user.board.seek, *arguments, **options)


async def has_no_seek(user, redis):
    async with open_store(redis.url) as store:
        return user.id not in [standing.seat.id for standing in await store.lobby.seeks()]


async def test_a_seek_meets_a_native_one_and_the_game_comes_as_an_event(white, black):
    events = white.events()
    await black.native.post("/v1/seek", {"time_control": "7.5+11", "rated": True})
    await seek(white, 7.5, 11, rated=True)
    game = events.expect("gameStart")["game"]
    assert (game["opponent"]["id"], game["rated"], game["source"]) == (black.id, True, "lobby")
    with refused(400, f"playing game {game['id']}"):
        white.board.seek(7.5, 11)


async def test_a_seek_meets_one_on_a_socket_but_not_one_whose_socket_has_closed(
    white, black, new_user, shared_redis
):
    gone = await new_user()
    closing, socket = await gone.native.socket(), await black.native.socket()
    await closing.do("seek", time_control="7+12")
    await closing.close()
    await eventually(lambda: has_no_seek(gone, shared_redis), timeout_s=10)
    await socket.do("seek", time_control="7+12")
    await seek(white, 7, 12)
    game = (await socket.expect("game_started"))["game"]
    assert {game["white"]["id"], game["black"]["id"]} == {white.id, black.id}
    assert (await socket.do("cancel_seek"))["game_id"] == game["id"]
    await socket.close()


async def test_a_bot_meets_only_the_seeker_who_asked_for_one(white, black, bot, http):
    await white.native.post("/v1/seek", {"time_control": "7+13"})
    seeking = asyncio.create_task(seek(bot, 7, 13))
    await white.native.post("/v1/seek", {"time_control": "7+13"}, wait=0.5)
    assert await white.native.call("DELETE", "/v1/seek") == {"status": "cancelled"}
    url, form = f"{black.native.url}/api/board/seek", {"time": 7, "increment": 13, "bots": "true"}
    async with http.post(url, data=form, headers=black.native.headers) as response:
        assert (await response.text()).strip() == ""
    await seeking
    assert [game["opponent"]["id"] for game in bot.games.get_ongoing()] == [black.id]


async def test_hanging_up_withdraws_the_seek(white, http, shared_redis):
    url, form = f"{white.native.url}/api/board/seek", {"time": 7, "increment": 14}
    async with http.post(url, data=form, headers=white.native.headers) as response:
        assert not await has_no_seek(white, shared_redis)
        response.close()
    await eventually(lambda: has_no_seek(white, shared_redis), timeout_s=10)  # sooner than it would lapse


@pytest.mark.system
async def test_any_time_control_is_a_pool_unless_the_operator_lists_them(
    white, black, start, shared_redis, tmp_path, http
):
    default, strict = start(
        Arbiter(tmp_path, shared_redis.url, roles=["game"]),
        Arbiter(tmp_path, shared_redis.url, "--pools", "3+2", roles=["game"]),
    )
    with refused(400, "Choose from 3+2"):
        User(white.native.on(strict)).board.seek(15, 10)
    await asyncio.gather(*(seek(User(user.native.on(default)), 15, 10) for user in (white, black)))
    [game] = white.games.get_ongoing()
    assert (await Client(http, default.url).game(game["gameId"]))["time_control"] == "15+10"


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"color": "white"}, "color"),
        ({"rating_range": (1400, 1600)}, "ratingRange"),
        ({"variant": "horde"}, "variant"),
    ],
)
async def test_a_wish_that_pairing_cannot_meet_is_refused(white, options, field):
    with refused(400, field):
        white.board.seek(10, 0, **options)
