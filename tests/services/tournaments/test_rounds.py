"""A Swiss and a round robin, from the first entry to the files."""

import asyncio
import csv
import io
from collections import Counter
from itertools import combinations

import chess.pgn

from tests.support.clients import FOOLS_MATE, play
from tests.support.tournaments import Event


def ids_on(pairing):
    return [pairing[color]["id"] for color in ("white", "black") if pairing[color]]


async def test_a_swiss_runs_by_itself_to_its_standings_and_files(anyone):
    event = await Event.create(anyone, players=4, rounds=3, name='The "Open" \\ =1+1')
    await event.enter(await anyone.guest("=cmd|x"))
    socket = await next(iter(event.players.values())).socket()
    started = await event.do("start")
    assert (started["status"], started["round"], started["players"]) == ("running", 1, 5)
    game = (await socket.expect("game_started"))["game"]
    assert (game["mode"], game["tournament"]["id"], game["tournament"]["round"]) == (
        "tournament",
        event.id,
        1,
    )

    pairings = [pairing for number in (1, 2, 3) for pairing in await event.play_round(number)]
    ended = await event.end()
    assert (ended["status"], ended["reason"], ended["phase"]) == ("finished", "completed", "over")
    assert Counter(await event.points()) == Counter(pairing["white"]["id"] for pairing in pairings)
    assert (
        len({frozenset(ids_on(pairing)) for pairing in pairings}) == 9
    )  # no two meet twice, nor has one two byes
    standings = (await event.read("standings"))["standings"]
    assert list(standings[0]["tiebreaks"]) == ["BH/C1", "BH", "SB", "DE", "WIN"]
    assert [row["rank"] for row in standings] == [1, 2, 3, 4, 5]

    for row in (await event.read("crosstable"))["standings"]:
        assert sum(result["points"] for result in row["results"]) == row["points"]
    lines = {
        int(line[4:8]): line for line in (await event.read("trf")).splitlines() if line.startswith("001")
    }
    assert all(float(lines[row["number"]][80:84]) == row["points"] for row in standings)
    rows = list(csv.DictReader(io.StringIO(await event.read("standings.csv"))))
    assert [row["id"] for row in rows] == [row["player"]["id"] for row in standings]
    assert "'=cmd|x" in [row["name"] for row in rows]
    pgn = io.StringIO(await event.read("pgn"))
    tags = list(iter(lambda: chess.pgn.read_headers(pgn), None))
    assert [(one["Round"], one["Board"], one["Result"]) for one in tags] == [
        (str(pairing["round"]), str(pairing["board"]), "1-0") for pairing in pairings if pairing["black"]
    ]
    first = await event.read("games", limit=4)
    rest = await event.read("games", cursor=first["next"])
    assert [game["id"] for game in first["games"] + rest["games"]] == [one["GameId"] for one in tags]
    await socket.close()


async def test_a_round_that_is_started_twice_has_one_game_a_board(anyone, second_server):
    event = await Event.create(anyone, players=4, pause_ms=None)
    organisers = [event.organiser, event.organiser.on(second_server)] * 2
    await asyncio.gather(*(one.post(f"{event.path}/start") for one in organisers))
    assert await event.organiser.refusal("POST", f"{event.path}/next-round") == (409, "not_allowed")
    await event.play_round(1)
    await event.when(lambda view: view["phase"] == "waiting")
    await asyncio.gather(*(one.post(f"{event.path}/next-round", {"round": 2}) for one in organisers))
    assert (await event.read())["round"] == 2
    for player in event.players.values():
        assert len((await player.get("/v1/me/games"))["games"]) == 2


async def test_a_no_show_of_either_colour_forfeits_and_is_left_out_until_they_return(anyone):
    event = await Event.create(anyone, players=6, first_move_ms=2_000, pause_ms=None)
    await event.do("start")
    first, second, third = await event.round(1)
    await event.me(event.seated(first)[1])  # Black must have come, to win by forfeit.
    await event.seated(second)[0].move(second["game_id"], "e4")
    # Black has not had a turn yet, and so is no absentee.
    await event.win(third, "black")
    await event.when(lambda view: view["phase"] == "waiting")
    assert [(one["result"], one["forfeit"]) for one in await event.round(1)] == [
        ("0-1", True),
        ("1-0", True),
        ("0-1", False),
    ]
    absent = {first["white"]["id"], second["black"]["id"]}
    states = {one: (await event.me(player))["state"] for one, player in event.players.items()}
    assert {one for one, state in states.items() if state == "paused"} == absent

    await event.enter(event.players[absent.pop()])
    await event.do("next-round")
    assert {one for pairing in await event.round(2) for one in ids_on(pairing)} == set(event.players) - absent


async def test_players_can_neither_abort_nor_ask_for_a_rematch(anyone):
    event = await Event.create(anyone, players=2, rounds=1)
    await event.do("start")
    (pairing,) = await event.round(1)
    white, black = event.seated(pairing)
    assert await white.refused(pairing["game_id"], "abort") == (409, "not_allowed")
    await play(white, black, pairing["game_id"], FOOLS_MATE)
    assert await white.refused(pairing["game_id"], "rematch", action="offer") == (409, "not_allowed")


async def test_a_game_that_is_live_at_the_finish_counts_and_the_standings_say_so(anyone):
    event = await Event.create(anyone, players=2)
    await event.do("start")
    (pairing,) = await event.round(1)
    assert (await event.do("finish"))["status"] == "finished"
    standings = await event.read("standings")
    assert not standings["final"] and "will count when they end: 1" in standings["note"]
    await event.win(pairing, "black")
    assert (await event.end())["note"] == "The organiser ended it."
    assert (await event.points())[pairing["black"]["id"]] == 1


async def test_it_waits_for_players_who_have_withdrawn_and_ends_once_they_are_removed(anyone):
    event = await Event.create(anyone, players=3, pause_ms=None)
    await event.do("start")
    await event.play_round(1)
    for player in event.players.values():
        await player.post(f"{event.path}/withdraw")
    await event.when(lambda view: view["phase"] == "waiting")
    waiting = await event.do("next-round")
    assert (waiting["status"], waiting["waiting_for"]) == ("running", "too_few_present")
    for player_id in list(event.players)[1:]:
        await event.organiser.call("DELETE", f"{event.path}/players/{player_id}")
    ended = await event.end()
    assert (ended["reason"], ended["note"]) == ("too_few_players", "Fewer than two players were left.")


async def test_a_swiss_that_runs_out_of_pairings_ends_and_the_form_warns_of_it(anyone):
    form = {"name": "Eight", "system": "swiss", "time_control": "5+0", "rounds": 7, "players": 8}
    (warning,) = (await anyone.post("/v1/tournaments/check", form))["warnings"]
    assert warning["code"] == "is_round_robin" and "round robin" in warning["detail"]
    event = await Event.create(anyone, players=2, rounds=3)
    assert (await event.read())["warnings"][0]["code"] == "is_round_robin"
    await event.do("start")
    await event.play_round(1)
    assert (await event.end())["reason"] == "no_pairing"


async def test_late_entries_and_requested_byes(anyone):
    event = await Event.create(anyone, players=5, pause_ms=None)
    resting = next(iter(event.players.values()))
    for number in (1, 2):
        await resting.post(f"{event.path}/bye", {"round": number})
    await event.do("start")
    assert (await event.me(resting))["state"] == "bye"
    assert await resting.refusal("POST", f"{event.path}/bye", {"round": 9}) == (409, "not_allowed")
    late = await event.enter(await anyone.guest("Late"))
    await event.play_round(1)
    await event.when(lambda view: view["phase"] == "waiting")
    await event.do("next-round")
    assert [(await event.read(f"rounds/{number}"))["byes"][0]["points"] for number in (1, 2)] == [0.5, 0]
    assert late.id in [one for pairing in await event.round(2) for one in ids_on(pairing)]
    assert (await event.points())[resting.id] == 0.5


async def test_it_starts_at_its_time_and_a_hold_keeps_the_next_round_back(anyone):
    event = await Event.create(anyone, players=4, pause_ms=100)
    await event.change(starts_at=(await event.read())["now"] + 200)
    await event.round(1)
    await event.change(held=True)
    await event.play_round(1)
    waiting = await event.when(
        lambda view: view["phase"] == "waiting" and view["now"] > view["started_at"] + 600
    )
    assert (waiting["round"], waiting["next_round_at"]) == (1, None)
    await event.change(held=False)
    await event.round(2)


async def test_the_organiser_and_the_admin_correct_results(anyone, admin):
    event = await Event.create(anyone, players=4, rounds=1)
    await event.do("start")
    live, played = await event.round(1)
    await event.win(played)
    assert (await event.set_result(live, "1/2-1/2"))["corrected"]
    assert (await anyone.game(live["game_id"]))["outcome"]["result"] == "1/2-1/2"
    await event.end()

    await event.set_result(played, "0-1")
    assert [(await event.points())[one] for one in ids_on(played)] == [0, 1]
    assert (await event.read("pgn")).count('[Result "0-1"]') == 1
    await anyone.game_when(played["game_id"], lambda game: game["settled"])
    await admin.post(f"/v1/admin/games/{played['game_id']}/ruling", {"result": "void"})
    await event.when(lambda found: found["pairings"][1]["result"] == "0-0", "rounds/1")
    assert sum((await event.points()).values()) == 1


async def test_an_organiser_has_no_say_in_ratings(anyone):
    event = await Event.create(anyone, players=2, rounds=1, rated=True)
    await event.do("start")
    (pairing,) = await event.round(1)
    await play(*event.seated(pairing), pairing["game_id"], ["e4", "e5"])
    assert (await event.set_result(pairing, "1-0"))["result"] == "1-0"
    assert (await anyone.game_when(pairing["game_id"], lambda game: game["settled"]))[
        "rating_changes"
    ] is None


async def test_a_banned_a_deleted_and_a_removed_player_stop_nothing(anyone, admin):
    event = await Event.create(anyone, players=6, rounds=2)
    await event.do("start")
    pairings = await event.round(1)
    banned, deleted, removed = (event.seated(pairing)[0] for pairing in pairings)
    await admin.call("PUT", f"/v1/admin/bans/{banned.id}")
    await deleted.call("DELETE", "/v1/me")
    await event.organiser.call("DELETE", f"{event.path}/players/{removed.id}")
    assert await removed.refusal("POST", f"{event.path}/join") == (409, "not_allowed")
    await event.win(pairings[2])
    paired = {one for pairing in await event.play_round(2) for one in ids_on(pairing)}
    assert paired == {pairing["black"]["id"] for pairing in pairings}
    await event.end()
    everything = [await event.read(part) for part in ("standings", "rounds/1", "trf", "standings.csv", "pgn")]
    everything.append(await event.read("events", since=0))
    assert deleted.id not in str(everything) and pairings[1]["white"]["name"] not in str(everything)


async def test_all_play_all_twice_with_each_colour_once(anyone):
    event = await Event.create(anyone, "round_robin", players=3, cycles=2)
    assert (await event.do("start"))["rounds"] == 6
    assert await (await anyone.guest()).refusal("POST", f"{event.path}/join") == (409, "not_allowed")
    pairings = [pairing for number in range(1, 7) for pairing in await event.play_round(number)]
    games = sorted(tuple(ids_on(pairing)) for pairing in pairings if pairing["black"])
    assert games == sorted(pair[::step] for pair in combinations(event.players, 2) for step in (1, -1))
    await event.end()
    assert list((await event.points()).values()) == [2, 2, 2]


async def test_the_later_games_of_one_who_leaves_a_round_robin_are_forfeited(anyone):
    event = await Event.create(anyone, "round_robin", players=4)
    await event.do("start")
    leaver = next(iter(event.players.values()))
    await leaver.post(f"{event.path}/withdraw")
    pairings = [pairing for number in (1, 2, 3) for pairing in await event.play_round(number)]
    own = [(one["game_id"] is not None, one["forfeit"]) for one in pairings if leaver.id in ids_on(one)]
    assert own == [(True, False), (False, True), (False, True)]
    assert (await event.end())["reason"] == "completed"
    assert (await event.read("standings"))["note"].endswith("half of theirs: Player 1.")
    own_points = {one.id: (await event.me(one))["points"] for one in event.players.values()}
    assert own_points == await event.points() and sum(own_points.values()) == 3


async def test_the_next_round_can_be_called_as_soon_as_the_last_game_has_ended(anyone):
    event = await Event.create(anyone, "round_robin", players=4, cycles=2, pause_ms=None)
    await event.do("start")
    for number in range(1, 6):
        await event.play_round(number)
        assert (await event.do("next-round"))["round"] == number + 1


async def test_one_who_becomes_a_bot_after_entering_gets_no_game_among_people(anyone):
    event = await Event.create(anyone, players=3)
    bot = next(iter(event.players.values()))
    await bot.post("/api/bot/account/upgrade")
    await event.do("start")
    (pairing,) = await event.round(1)
    assert bot.id not in ids_on(pairing) and (await event.me(bot))["state"] == "withdrawn"
