"""Who is on the leaderboard that a visitor sees first."""

import asyncio

from games.ratings import FULL_GAME_PLIES
from services.bench.lines import make_lines
from tests.support.clients import play

RAPID = {"rated": True, "time_control": "15+0"}


async def listed(back_end, player, **query):
    leaders = (await back_end.get("/v1/leaderboard", speed="rapid", limit=100, **query))["players"]
    return player.id in [leader["id"] for leader in leaders]


async def resigned_by_white(back_end, white, black, moves):
    game_id = await back_end.arrange(white, black, **RAPID)
    await play(white, black, game_id, moves)
    await white.act(game_id, "resign")
    await back_end.settled(game_id)


async def test_forty_newcomers_who_resign_put_nobody_on_it(back_end):
    farmer = await back_end.user()
    for _ in range(4):
        losers = [await back_end.user() for _ in range(10)]
        await asyncio.gather(*(resigned_by_white(back_end, one, farmer, ["e4", "e5"]) for one in losers))
    rating = (await farmer.get("/v1/me"))["ratings"]["rapid"]
    assert (rating["rating"], rating["games"], rating["provisional"]) == (1548, 40, True)
    assert not await listed(back_end, farmer)
    assert await listed(back_end, farmer, provisional="true")
    history = (await back_end.get(f"/v1/players/{farmer.id}/ratings", speed="rapid"))["ratings"]
    before = [point["rating"] - point["change"] for point in history]
    assert before == [*(point["rating"] for point in history[1:]), 1500]


async def test_an_imported_rating_is_on_it_at_once_if_it_is_certain_and_otherwise_after_a_real_game(back_end):
    certain = await back_end.user(ratings={"rapid": {"rating": 2100, "deviation": 60}})
    nearly = await back_end.user(ratings={"rapid": {"rating": 2100, "deviation": 111}})
    assert [await listed(back_end, player) for player in (certain, nearly)] == [True, False]
    await resigned_by_white(back_end, certain, nearly, ["e4", "e5"])
    assert (await nearly.get("/v1/me"))["ratings"]["rapid"]["deviation"] < 110
    assert [await listed(back_end, player) for player in (certain, nearly)] == [True, False]
    await resigned_by_white(back_end, certain, nearly, make_lines(1, FULL_GAME_PLIES)[0])
    assert await listed(back_end, nearly)
