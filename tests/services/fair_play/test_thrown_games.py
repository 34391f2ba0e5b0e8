"""Thrown games earn next to nothing, open a case, and can be voided."""

import asyncio

import pytest

from store.fair_play.voidings import Voiding
from store.store import open_store
from tests.services.fair_play.conftest import MODERATOR
from tests.services.v1.admin.back_end import player_path
from tests.support.clients import eventually
from tests.support.real_games import SPANISH, win
from tests.support.tournaments import Event


async def throw(back_end, winner, loser):
    return await win(winner, loser, await back_end.arrange(winner, loser, rated=True), SPANISH[:2])


async def cases_about(back_end, player, **query):
    return (await back_end.get("/v1/admin/cases", player=player.id, **query))["cases"]


@pytest.mark.parametrize("accomplices", [1, 20])
async def test_twenty_quick_resignations_gain_under_fifty_points_and_open_one_case(back_end, accomplices):
    booster, losers = await back_end.user(), [await back_end.user() for _ in range(accomplices)]
    for number in range(20):
        await throw(back_end, booster, losers[number % accomplices])
    assert 1500 < (await back_end.blitz(booster))["rating"] < 1550
    assert [(case["kind"], len(case["game_ids"])) for case in await cases_about(back_end, booster)] == [
        ("boosting", 20)
    ]
    kinds = [case["kind"] for case in await cases_about(back_end, losers[0])]
    assert kinds == (["sandbagging"] if accomplices == 1 else [])


async def test_a_closed_case_comes_back_only_on_new_games_and_its_player_is_never_told(back_end, moderator):
    booster, loser = await back_end.user(), await back_end.user()
    game_ids = [(await throw(back_end, booster, loser))["id"] for _ in range(4)]
    (case,) = await cases_about(moderator, booster)
    assert (case["game_ids"], case["status"], case["figures"]) == (game_ids, "open", None)

    closed = await moderator.post(f"/v1/admin/cases/{case['id']}/close", {"note": "Warned"})
    assert (closed["status"], closed["note"], closed["moderator"]) == ("closed", "Warned", MODERATOR)
    assert await back_end.post(f"/v1/admin/cases/{case['id']}/close") == closed
    await throw(back_end, booster, loser)
    assert await cases_about(back_end, booster, status="open") == []
    for _ in range(3):
        await throw(back_end, booster, loser)
    assert len(await cases_about(back_end, booster, status="open")) == 1

    async def is_in_the_feed():
        events = (await back_end.get("/v1/admin/events", limit=1_000))["events"]
        told = [event["type"] for event in events if event["data"].get("case_id") == case["id"]]
        return told == ["case.opened", "case.closed"]

    await eventually(is_in_the_feed)
    export = await back_end.get(player_path(booster.id, "/export"))
    assert "game.finished" in str(export) and case["id"] not in str(export)

    await booster.call("DELETE", "/v1/me")
    await eventually(lambda: has_no_case(back_end, booster))


async def has_no_case(back_end, player):
    return await cases_about(back_end, player) == []


async def test_voiding_gives_the_victims_their_ratings_back_once(back_end, moderator):
    given = {"ratings": {"blitz": {"rating": 1700, "deviation": 80}}}
    cheat, early, victim, drawer, winner = [await back_end.user(**given) for _ in range(5)]
    before = await win(cheat, early, await back_end.arrange(cheat, early, rated=True))
    won = [await win(cheat, victim, await back_end.arrange(cheat, victim, rated=True)) for _ in range(3)]
    drawn = await win(cheat, drawer, await back_end.arrange(cheat, drawer, rated=True))
    await back_end.rule(drawn["id"], "1/2-1/2")
    lost = await win(winner, cheat, await back_end.arrange(winner, cheat, rated=True))
    casual = await win(cheat, victim, await back_end.arrange(cheat, victim))
    path, order = player_path(cheat.id, "/void-games"), {"since": won[0]["created_at"]}

    assert await moderator.post(path, order) == {"voided": 4, "done": True}
    for game in [*won, drawn]:
        assert (await back_end.settled(game["id"]))["outcome"]["score"] is None
    for game in (before, lost, casual):
        assert (await back_end.game(game["id"]))["outcome"] == game["outcome"]
    assert [(await back_end.blitz(one))["rating"] for one in (victim, drawer)] == [1700, 1700]
    assert (await back_end.get(f"/v1/admin/games/{drawn['id']}"))["ruling"]["moderator"] == MODERATOR

    await back_end.rule(won[0]["id"], "1-0")
    restored = await back_end.blitz(victim)
    assert await back_end.post(path, order) == {"voided": 0, "done": True}
    assert await back_end.blitz(victim) == restored and restored["rating"] < 1700


async def test_voiding_takes_no_point_from_a_victim_in_a_tournament(anyone, back_end):
    event = await Event.create(anyone, "round_robin", 2, rated=True)
    await event.do("start")
    (board,) = await event.round(1)
    cheat, victim = event.seated(board)
    await win(cheat, victim, board["game_id"])
    await event.end()
    await event.set_result(board, "0-1")
    assert (await back_end.post(player_path(cheat.id, "/void-games"), {"since": 0}))["voided"] == 1
    await back_end.settled(board["game_id"])
    await asyncio.sleep(0.5)  # The director hears of a correction by now.
    assert await event.points() == {victim.id: 1, cheat.id: 0}


async def test_an_order_to_void_is_carried_out_though_its_process_died(back_end, server, shared_redis):
    cheat, victim = await back_end.user(), await back_end.user()
    game = await throw(back_end, cheat, victim)
    async with open_store(
        shared_redis.url, server.command[server.command.index("--key-prefix") + 1]
    ) as store:
        await store.voidings.file(Voiding(cheat.id, 0, store.time.now_ms(), None), store.time.now_ms())
    await back_end.game_when(game["id"], lambda game: game["outcome"]["score"] is None)
