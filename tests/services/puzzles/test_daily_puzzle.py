import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest

from games.errors import Refusal
from services.process.children import Children
from services.puzzles import daily, minting, solved
from store.store import open_store


async def todays_solution(shared_redis):
    today = datetime.now(UTC).date()
    async with open_store(shared_redis.url) as store:
        return (await daily.puzzle_of(store.puzzles, today, today)).solution


async def test_the_puzzle_is_judged_move_by_move_and_solving_it_starts_a_streak(anyone, shared_redis):
    me, solution = await anyone.guest(), await todays_solution(shared_redis)
    puzzle = await me.get("/v1/puzzles/daily")
    assert (puzzle["streak"], puzzle["mate_in"]) == (0, (len(solution) + 1) // 2)
    assert await anyone.get("/v1/puzzles/daily") == puzzle | {"streak": None}
    path = f"/v1/puzzles/{puzzle['id']}/attempt"

    wrong = await me.post(path, {"moves": [next(move for move in puzzle["legal"] if move != solution[0])]})
    assert (wrong["status"], wrong["reply"]) == ("wrong", None)
    assert await me.refusal("POST", path, {"moves": ["banana"]}) == (422, "invalid_move")
    begun = await me.post(path, {"moves": solution[:1]})
    assert (begun["status"], begun["reply"]["uci"]) == ("continue", solution[1])
    for _ in range(2):
        ended = await me.post(path, {"moves": solution[::2]})
        assert (ended["status"], ended["legal"], ended["streak"]) == ("solved", [], 1)
    assert (await me.get(f"/v1/puzzles/{puzzle['id']}/solution"))["streak"] == 1
    assert await me.get("/v1/puzzles/daily") == puzzle | {"streak": 1, "solved": True}


async def test_a_hint_names_the_piece_and_the_solution_costs_today_s_streak(anyone, shared_redis):
    me, solution = await anyone.guest(), await todays_solution(shared_redis)
    path = f"/v1/puzzles/{(await me.get('/v1/puzzles/daily'))['id']}"
    assert (await anyone.get(f"{path}/hint"))["square"] == solution[0][:2]
    assert (await me.get(f"{path}/hint", moves=solution[0]))["square"] == solution[2][:2]
    assert await me.refusal("GET", f"{path}/hint", moves=",".join(solution[::2])) == (409, "not_allowed")
    assert await anyone.refusal("GET", f"{path}/solution") == (401, "unauthorized")
    assert tuple(move["uci"] for move in (await me.get(f"{path}/solution"))["moves"]) == solution
    copied = await me.post(f"{path}/attempt", {"moves": solution[::2]})
    assert (copied["status"], copied["streak"]) == ("solved", 0)


async def test_a_past_day_s_solution_is_free_and_solving_it_is_remembered(anyone):
    me = await anyone.guest()
    day = date.fromisoformat((await me.get("/v1/puzzles/daily"))["date"]) - timedelta(3)
    line = (await anyone.get(f"/v1/puzzles/{day}/solution"))["moves"]
    await me.post(f"/v1/puzzles/{day}/attempt", {"moves": [move["san"] for move in line[::2]]})
    days = [await me.get("/v1/puzzles/daily", date=str(day + timedelta(offset))) for offset in (-1, 0, 1)]
    assert [(puzzle["solved"], puzzle["streak"]) for puzzle in days] == [(False, 0), (True, 0), (False, 0)]


def test_solved_days_are_kept_for_a_year_in_little_room():
    first, record = date(2027, 1, 1), b""
    for offset in (5, 0, 700, 335, 699):
        record = solved.with_day(record, first + timedelta(offset))
    assert [n for n in range(800) if solved.includes(record, first + timedelta(n))] == [335, 699, 700]
    assert len(record) < 64


async def test_the_past_year_is_open_and_tomorrow_is_not(anyone):
    today = date.fromisoformat((await anyone.get("/v1/puzzles/daily"))["date"])
    await anyone.get("/v1/puzzles/daily", date=str(today - timedelta(365)))
    for day in (today + timedelta(1), today - timedelta(366)):
        assert await anyone.refusal("GET", "/v1/puzzles/daily", date=str(day)) == (404, "not_found")
        assert await anyone.refusal("POST", f"/v1/puzzles/{day}/attempt", {"moves": ["e4"]}) == (
            404,
            "not_found",
        )


def test_a_streak_ends_when_a_whole_day_is_missed():
    first = date(2027, 1, 1)
    solved_days = (first.toordinal(), first.toordinal() + 2)
    assert [daily.streak_of(solved_days, first + timedelta(days)) for days in (2, 3, 4)] == [3, 3, 0]


def test_minting_begins_ninety_days_before_the_stock_runs_out():
    end = daily.first_unstocked_day()
    assert minting.days_to_mint(end - timedelta(91), set()) == []
    assert minting.days_to_mint(end - timedelta(89), {str(end)}) == [end + timedelta(1)]


@pytest.mark.system
async def test_a_day_after_the_stock_gets_a_minted_puzzle_that_never_changes(redis):
    day, children = daily.first_unstocked_day(), Children(1)
    async with open_store(redis.url) as store:
        with pytest.raises(Refusal, match="not been minted"):
            await daily.puzzle_of(store.puzzles, day, day)
        await minting.mint_for(store.puzzles, children, day)
        await children.close()
        puzzle = await daily.puzzle_of(store.puzzles, day, day)
        assert puzzle.mate_in in (2, 3)
        assert not await store.puzzles.add(str(day), "another diagram", "another line")
        assert not await store.puzzles.add(str(day + timedelta(1)), puzzle.diagram, puzzle.to_line())


async def test_puzzles_that_are_solved_at_once_are_all_remembered(anyone):
    player = await anyone.guest()
    today = date.fromisoformat((await player.get("/v1/puzzles/daily"))["id"])
    days = [str(today - timedelta(back)) for back in (1, 2, 3, 4)]

    async def solve(day):
        line = (await player.get(f"/v1/puzzles/{day}/solution"))["moves"]
        await player.post(f"/v1/puzzles/{day}/attempt", {"moves": [move["uci"] for move in line[::2]]})

    await asyncio.gather(*map(solve, days))
    assert [(await player.get("/v1/puzzles/daily", date=day))["solved"] for day in days] == [True] * 4
