"""Knockouts and teams, and what an organiser may and may not do."""

import pytest

from tests.services.groups.school import reason_of
from tests.support.tournaments import Event


async def test_a_knockout_runs_through_its_armageddon_game_to_the_podium(anyone):
    event = await Event.create(anyone, "knockout", 2, time_control="5+3", rated=True)
    await event.do("start")
    for number in (1, 2):
        await event.win(await event.board(1, number))
    decider = await event.board(1, 3)
    game = await anyone.game(decider["game_id"])
    assert decider["armageddon"] and not game["rated"]
    assert (game["clock"]["white_ms"], game["clock"]["black_ms"]) == (300_000, 240_000)
    for player in event.seated(decider):
        await player.act(game["id"], "draw", action="offer")
    await event.end()
    (final,) = (await event.read("bracket"))["rounds"][0]["matches"]
    assert (final["score"], final["winner"], len(final["games"])) == ([1, 1], decider["black"]["id"], 3)
    assert (await event.read("standings"))["podium"][0]["player"] == decider["black"]
    assert await reason_of(anyone, "GET", f"{event.path}/trf") == "knockout_without_trf"


async def test_a_team_swiss_runs_to_its_standings_and_files(anyone):
    event = await Event.create(anyone, team_boards=2, rounds=1)
    for name in ("Zoë's", "=South"):
        players = [await anyone.guest() for _ in range(2)]
        event.players |= {player.id: player for player in players}
        await event.set_team(f"t{len(event.players)}", name=name, players=[player.id for player in players])
    await event.do("start")
    for pairing, color in zip(await event.round(1), ("white", "black"), strict=True):
        await event.win(pairing, color)
    await event.end()
    teams = await event.read("teams")
    scores = [(one["name"], one["match_points"], one["game_points"]) for one in teams["teams"]]
    assert scores == [("Zoë's", 2, 2), ("=South", 0, 0)]
    assert teams["podium"][0]["team"]["id"] == (await event.read("rounds/1"))["matches"][0]["winner"] == "t2"
    assert ",'=South," in await event.read("teams.csv") and "\r\n310 " in await event.read("trf")


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"system": "arena", "team_boards": 4}, "team_boards"),
        ({"system": "knockout", "games": 3}, "games"),
        ({"system": "knockout", "time_control": "3d"}, "time_control"),
        ({"system": "knockout", "max_players": 257}, "max_players"),
        ({"entry": {"min_rating": 2000, "max_rating": 1000}}, "entry.min_rating"),
        ({"keep_apart": "two words"}, "keep_apart"),
    ],
)
async def test_settings_that_do_not_fit_are_refused_by_name(anyone, settings, field):
    form = {"name": "Cup", "system": "swiss", "time_control": "5+0"} | settings
    assert (await anyone.post("/v1/tournaments/check", form, expect=400))["field"] == field


async def test_an_organiser_enters_only_players_who_have_not_left_or_blocked_them(anyone):
    event = await Event.create(anyone, entry={"by_organiser": True})
    willing, unwilling = await anyone.guest(), await anyone.guest()
    assert await reason_of(willing, "POST", f"{event.path}/join") == "entry_by_organiser"
    await unwilling.call("PUT", f"/v1/me/blocks/{event.organiser.id}")
    assert (
        await reason_of(event.organiser, "PUT", f"{event.path}/players/{unwilling.id}")
        == "player_unavailable"
    )
    assert (await event.organiser.call("PUT", f"{event.path}/players/{willing.id}"))["players"] == 1
    await willing.post(f"{event.path}/withdraw")
    assert (await event.organiser.call("PUT", f"{event.path}/players/{willing.id}"))["players"] == 0


async def test_a_stranger_who_was_entered_is_not_taken_from_a_game_or_a_seek(anyone):
    event = await Event.create(anyone, entry={"by_organiser": True})
    (playing, *_), seeking = await anyone.pair(time_control="5+0"), await anyone.guest()
    await seeking.post("/v1/seek", {"time_control": "15+10"})
    for player in (playing, seeking):
        await event.organiser.call("PUT", f"{event.path}/players/{player.id}")
    await event.do("start")
    assert [one["game_id"] for one in await event.round(1)] == [None]
    assert [(await event.me(player))["state"] for player in (playing, seeking)] == ["withdrawn"] * 2


async def test_no_organiser_decides_an_organisers_rated_game_or_awards_themselves_a_lost_one(anyone):
    event, friend = await Event.create(anyone, players=1, rated=True, rounds=1), await anyone.guest()
    await friend.post(f"{event.path}/organisers", {"key": (await event.do("organiser-link"))["key"]})
    await event.enter(event.organiser)
    await event.do("start")
    path = f"{event.path}/rounds/1/boards/1"
    for organiser in (event.organiser, friend):
        for result in ("0-1", "1-0", "0-0"):
            assert await reason_of(organiser, "PUT", path, {"result": result}) == "own_game"
    await event.win(await event.board(1, 1))
    await event.end()
    assert await reason_of(event.organiser, "PUT", path, {"result": "1/2-1/2"}) == "own_game"
    assert (await friend.call("PUT", path, {"result": "1/2-1/2"}))["result"] == "1/2-1/2"


async def test_a_correction_is_told_to_its_players_and_0_0_is_as_the_organiser_said(anyone):
    event = await Event.create(anyone, players=2, rounds=1)
    await event.do("start")
    socket = await event.seated(*await event.round(1))[0].socket()
    (pairing,) = await event.play_round(1)
    await event.end()
    for forfeit in (False, True):
        corrected = await event.set_result(pairing, "0-0", forfeit=forfeit)
        assert (corrected["result"], corrected["forfeit"]) == ("0-0", forfeit)
        assert '[Result "0-0"]' in await event.read("pgn")
    await socket.expect("result_set", tournament_id=event.id, round=1, board=1)


async def test_a_disqualified_winner_is_listed_last_and_on_no_podium(anyone):
    event = await Event.create(anyone, players=2, rounds=1)
    await event.do("start")
    (pairing,) = await event.play_round(1)
    await event.end()
    await event.organiser.call(
        "PATCH", f"{event.path}/players/{pairing['white']['id']}", {"disqualified": True}
    )
    page = await event.read("standings")
    assert [(row["player"], row["state"]) for row in page["standings"]][-1] == (
        pairing["white"],
        "disqualified",
    )
    assert [place["player"] for place in page["podium"]] == [pairing["black"]]


async def test_the_organisers_link_works_on_another_device_until_it_is_replaced(anyone):
    event, phone, late = (
        await Event.create(anyone, visibility="private"),
        await anyone.guest(),
        await anyone.guest(),
    )
    link, redeem = await event.do("organiser-link"), f"/v1/tournaments/{event.code}/organisers"
    assert link["url"].endswith(f"/t/{event.code}#organiser={link['key']}")
    view = await phone.post(redeem, {"key": link["key"]})
    assert (view["organising"], view["me"], view["players"]) == (True, None, 0)
    assert [one["id"] for one in (await phone.get("/v1/tournaments", mine="true"))["tournaments"]] == [
        event.id
    ]
    await phone.post(f"{event.path}/organiser-link")
    assert await reason_of(late, "POST", redeem, {"key": link["key"]}) == "organiser_link_ended"
    await event.organiser.call("DELETE", f"{event.path}/organisers/{phone.id}")
    assert await phone.refusal("GET", event.path) == (404, "not_found")
