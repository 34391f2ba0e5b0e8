"""Screening on the server, from the request or the signal to the case."""

import asyncio

import pytest

from services.fair_play.engine_budget import EngineBudget
from tests.engine.test_external import fake_engine
from tests.services.fair_play.test_thrown_games import cases_about
from tests.services.v1.admin.back_end import BackEnd, player_path
from tests.support.clients import eventually
from tests.support.operating import new_prefix
from tests.support.oracle_engine import WITH_NORMS, command_of, game_with
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.real_games import SPANISH, win
from tests.support.tournaments import Event

RATINGS = {"blitz": {"rating": 1700, "deviation": 60}}


async def cheat_and_victim(back_end, games, **terms):
    cheat, victim = await back_end.user(ratings=RATINGS), await back_end.user(ratings=RATINGS)
    game_ids = []
    for seed in range(games):
        game_ids.append(await back_end.arrange(cheat, victim, **terms))
        await win(cheat, victim, game_ids[-1], game_with(seed, cheats=[0]))
    return cheat, victim, game_ids


def screened(caller, player):
    return caller.post(player_path(player.id, "/fair-play"), wait=30)


async def test_a_cheat_gets_a_case_and_no_punishment_and_their_opponent_is_cleared(
    back_end, moderator, server
):
    cheat, victim, game_ids = await cheat_and_victim(back_end, 4)
    assert (await moderator.get(player_path(cheat.id, "/fair-play")))["status"] == "none"
    found, honest = await screened(moderator, cheat), await screened(moderator, victim)
    assert (found["status"], found["engine"], found["verdict"]) == ("done", WITH_NORMS, "suspect")
    assert (found["games"], found["rating"], found["honest_players"]["as_high"]) == (4, 1700, 0)
    assert (honest["verdict"], await cases_about(moderator, victim)) == ("clear", [])

    used_s = server.metric("arbiter_screening_engine_seconds_total")
    assert (await screened(back_end, cheat))["z"] == found["z"]
    assert server.metric("arbiter_screening_engine_seconds_total") == used_s > 0
    (case,) = await cases_about(moderator, cheat)
    assert (case["kind"], case["game_ids"], case["figures"]["z"]) == ("engine", game_ids[::-1], found["z"])
    assert cheat.id not in str(await back_end.get("/v1/admin/bans"))
    export = str(await back_end.get(player_path(cheat.id, "/export")))
    assert WITH_NORMS not in export and case["id"] not in export

    await cheat.call("DELETE", "/v1/me")
    await eventually(lambda: is_anonymous(back_end, game_ids[0]))
    assert [one["game_ids"] for one in await cases_about(moderator, cheat)] == [game_ids[::-1]]
    await moderator.post(f"/v1/admin/cases/{case['id']}/close")
    assert await cases_about(moderator, cheat) == []


async def is_anonymous(back_end, game_id):
    return (await back_end.game(game_id))["white"]["name"] != "A user"


async def test_aborted_games_bury_nothing_and_a_guests_case_passes_to_their_account(back_end):
    guest, victim, account = await back_end.guest(), await back_end.user(), await back_end.user()
    for seed in range(3):
        await win(guest, victim, await back_end.arrange(guest, victim), game_with(seed, cheats=[0]))
    for _ in range(210):
        await guest.act(await guest.local_game(), "abort")
    assert (await screened(back_end, guest))["verdict"] == "suspect"
    await account.post("/v1/me/merge", {"guest_token": guest.token})
    assert [case["kind"] for case in await eventually(lambda: cases_about(back_end, account))] == ["engine"]


async def test_the_podium_of_a_tournament_of_eight_is_screened_with_nobody_asking(anyone):
    event = await Event.create(anyone, "swiss", 8, rounds=1)
    await event.do("start")
    await event.play_round(1)
    await event.end()
    page = await event.when(
        lambda page: [row["status"] for row in page["players"][:3]] == ["done"] * 3, "fair-play"
    )
    assert {row["status"] for row in page["players"][3:]} == {"none"}


async def test_a_report_leads_to_a_screening_and_one_game_is_too_few(back_end):
    cheat, victim, _ = await cheat_and_victim(back_end, 1)
    await victim.post("/v1/reports", {"player": cheat.id, "text": "Too good"}, expect=201)

    async def figures():
        found = await back_end.get(player_path(cheat.id, "/fair-play"))
        return found["status"] == "done" and found

    found = await eventually(figures)
    assert (found["games"], found["z"], found["verdict"]) == (1, None, "too_few_moves")


async def test_results_far_above_the_rating_lead_to_a_case_with_nobody_asking(back_end):
    cheat, victim, _ = await cheat_and_victim(back_end, 5, rated=True)
    (case,) = await eventually(lambda: cases_about(back_end, cheat))
    assert case["kind"] == "engine"
    assert (await back_end.get(player_path(victim.id, "/fair-play")))["status"] == "none"


async def test_a_bot_is_exempt_and_games_on_one_device_are_not_judged(back_end):
    bot = await back_end.user()
    await bot.post("/api/bot/account/upgrade")
    assert (await screened(back_end, bot))["status"] == "exempt"
    player = await back_end.user()
    game_id = await player.local_game()
    for move in SPANISH:
        await player.move(game_id, move)
    await player.act(game_id, "resign", color="white")
    await back_end.settled(game_id)
    assert (await screened(back_end, player))["games"] == 0


async def test_an_organiser_who_did_not_play_screens_a_finished_event(anyone, moderator):
    event = await Event.create(anyone, "round_robin", 2, cycles=2)
    path, (cheat, honest) = f"{event.path}/fair-play", event.players.values()
    await event.appoint(cheat)
    await event.do("start")
    assert (await event.organiser.post(path, expect=409))["reason"] == "tournament_not_finished"
    for number in (1, 2):
        (board,) = await event.round(number)
        white, black = event.seated(board)
        await win(white, black, board["game_id"], game_with(number, [int(black.id == cheat.id)], plies=80))
    await event.end()

    assert await cheat.refusal("GET", path) == (403, "not_organiser")
    assert (await event.organiser.get(path))["status"] == "none"
    page = await event.organiser.post(path, wait=30)
    verdicts = {row["player"]: row["verdict"] for row in page["players"]}
    assert (page["status"], verdicts) == ("done", {cheat.id: "suspect", honest.id: "too_few_moves"})
    assert [case["kind"] for case in await cases_about(moderator, cheat)] == ["engine"]


async def test_another_engine_judges_afresh_and_without_norms_gives_no_verdict(
    http, start, shared_redis, tmp_path
):
    options = ("--key-prefix", new_prefix(), "--admin-key", ADMIN_KEY)
    first = start(Arbiter(tmp_path, shared_redis.url, *options, "--analysis-engine", command_of()))
    cheat, _, _ = await cheat_and_victim(back_end := BackEnd(http, first.url, ADMIN_KEY), 4)
    assert (await screened(back_end, cheat))["verdict"] == "suspect"
    first.stop()

    second = start(Arbiter(tmp_path, shared_redis.url, *options, "--analysis-engine", command_of("Novel 1")))
    found = await screened(BackEnd(http, second.url, ADMIN_KEY), cheat)
    assert (found["engine"], found["z"], found["verdict"]) == ("Novel 1", None, None)
    assert second.metric("arbiter_screening_engine_seconds_total") > 0


async def test_our_own_engine_takes_over_from_a_program_that_fails(http, start, shared_redis, tmp_path):
    options = ("--key-prefix", new_prefix(), "--admin-key", ADMIN_KEY)
    dying = fake_engine(tmp_path / "dying", on_go="exit")
    back_end = BackEnd(
        http, start(Arbiter(tmp_path, shared_redis.url, *options, "--analysis-engine", dying)).url, ADMIN_KEY
    )
    white, black = await back_end.user(), await back_end.user()
    await win(white, black, await back_end.arrange(white, black), SPANISH[:21])
    found = await screened(back_end, black)
    assert (found["engine"], found["games"], found["moves"] > 0) == ("Arbiter", 1, True)


async def is_held(budget, rank):
    try:
        await asyncio.wait_for(budget.wait_for_turn(rank), 0.01)
    except TimeoutError:
        return True
    return False


@pytest.mark.parametrize(
    ("spent_s", "is_busy", "held"), [(59, False, False), (61, False, True), (0, True, True)]
)
async def test_screening_waits_beyond_its_budget_and_while_the_engine_has_other_work(spent_s, is_busy, held):
    budget = EngineBudget(60, lambda: is_busy)
    budget.spend(spent_s)
    assert await is_held(budget, 0) == held


async def test_a_more_urgent_screening_holds_back_the_others():
    budget = EngineBudget(60, lambda: False)
    with budget.screening(1):
        assert [await is_held(budget, rank) for rank in range(3)] == [False, False, True]
    assert not await is_held(budget, 2)
