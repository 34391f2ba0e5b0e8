"""Arenas and Swiss tournaments, with unmodified berserk."""

import time
from datetime import UTC, datetime, timedelta

import berserk
import pytest

from tests.services.lichess.users import FOOLS_MATE, play, refused
from tests.support.processes import wait_until


def play_the_next_game(one, other, events):
    """Returns `gameStart`'s game, the winner and the loser."""
    game = events.expect("gameStart")["game"]
    white, black = (one, other) if game["color"] == "white" else (other, one)
    play(white, black, game["id"], FOOLS_MATE)
    return game, black, white


async def on_v1(organiser, **regulations):
    body = {"name": "Club night", "system": "arena", "time_control": "3+2", **regulations}
    return await organiser.native.post("/v1/tournaments", body, expect=201)


async def test_an_arena_from_its_creation_to_its_results(white, black, bot):
    arena = white.tournaments.create_arena(3, 2, 20, name="Soirée", wait_minutes=0)
    assert arena["clock"] == {"limit": 180, "increment": 2}
    assert (arena["fullName"], arena["minutes"], arena["createdBy"], arena["rated"]) == (
        "Soirée",
        20,
        white.id,
        True,
    )
    events, _ = white.events(), black.events()
    with refused(400, "not open to bots"):
        bot.tournaments.join_arena(arena["id"])
    for player in (white, black):
        player.tournaments.join_arena(arena["id"])
    game = events.expect("gameStart")["game"]
    first, second = (white, black) if game["color"] == "white" else (black, white)
    assert (
        game["tournamentId"]
        == white.game_stream(game["id"]).expect("gameFull")["tournamentId"]
        == arena["id"]
    )
    assert white.tournaments.get_tournament(arena["id"])["me"]["gameId"] == game["id"]
    assert [one["id"] for one in white.tournaments.get()["started"] if one["createdBy"] == white.id] == [
        arena["id"]
    ]

    first.tournaments.withdraw_arena(arena["id"])
    play(first, second, game["id"], FOOLS_MATE)
    wait_until(lambda: next(black.tournaments.stream_results(arena["id"]))["score"], "the result")
    with refused(400, "organiser"):
        black.tournaments.terminate_arena(arena["id"])
    white.tournaments.terminate_arena(arena["id"])

    anybody = berserk.Client(base_url=white.native.url).tournaments
    results = list(anybody.stream_results(arena["id"], sheet=True))
    assert [
        (row["rank"], row["username"], row["score"], row["sheet"], row["performance"]) for row in results
    ] == [
        (1, second.id, 2, {"scores": "2"}, 2000),
        (2, first.id, 0, {"scores": "0"}, 1000),
    ]
    assert len(list(anybody.stream_results(arena["id"], limit=1))) == 1
    shown = anybody.get_tournament(arena["id"])
    assert shown["isFinished"] and [row["name"] for row in shown["podium"]] == [second.id, first.id]
    assert shown["startsAt"] + timedelta(minutes=shown["minutes"]) <= datetime.now(UTC)
    assert anybody.get_tournament(arena["id"], page=2)["standing"] == {"page": 2, "players": []}
    assert [one["moves"] for one in anybody.export_arena_games(arena["id"])] == ["f3 e5 g4 Qh4#"]
    assert [one["id"] for one in white.tournaments.tournaments_by_user(white.id)] == [arena["id"]]
    assert anybody.tournaments_by_user(white.id) == []  # it is unlisted


async def test_a_swiss_from_its_creation_to_its_report(white, black):
    swiss = white.tournaments.create_swiss("any-team", 300, 3, 5, roundInterval=99_999_999)
    assert (swiss["status"], swiss["nbRounds"], swiss["name"]) == ("created", 5, "5+3 Swiss")
    assert 590 <= swiss["nextRound"]["in"] <= 600
    edited = white.tournaments.edit_swiss(swiss["id"], 180, 0, 1, name="One round")
    assert (edited["name"], edited["nbRounds"], edited["clock"]) == (
        "One round",
        1,
        {"limit": 180, "increment": 0},
    )
    events = white.events()
    black.tournaments.join_swiss(swiss["id"])
    black.tournaments.withdraw_swiss(swiss["id"])
    assert black.tournaments.get_swiss(swiss["id"])["nbPlayers"] == 0
    for player in (white, black):
        player.tournaments.join_swiss(swiss["id"])
    with refused(400, "date"):
        white.tournaments.schedule_swiss_next_round(swiss["id"], int(time.time() + 400 * 86_400) * 1000)
    white.tournaments.schedule_swiss_next_round(swiss["id"], int(time.time() + 3_600) * 1000)
    assert 3_500 <= black.tournaments.get_swiss(swiss["id"])["nextRound"]["in"] <= 3_600
    white.tournaments.schedule_swiss_next_round(swiss["id"], int(time.time()) * 1000)
    _, winner, loser = play_the_next_game(white, black, events)
    wait_until(lambda: black.tournaments.get_swiss(swiss["id"])["status"] == "finished", "the end")

    results = black.tournaments.stream_swiss_results(swiss["id"])
    assert [(row["username"], row["points"]) for row in results] == [(winner.id, 1), (loser.id, 0)]
    (pgn,) = black.tournaments.export_swiss_games(swiss["id"], as_pgn=True)
    assert '[Event "One round"]' in pgn and pgn.endswith("0-1")
    trf = black.tournaments.export_swiss_trf(swiss["id"])
    assert trf == await black.native.get(f"/v1/tournaments/{swiss['id']}/trf") and "012 One round" in trf


async def test_a_round_with_a_date_waits_for_it_and_for_the_games_and_later_rounds_wait_to_be_called(
    white, black
):
    created = await on_v1(white, system="round_robin", cycles=2, pause_ms=0)
    swiss_id, events = created["id"], white.events()
    for player in (white, black):
        player.tournaments.join_swiss(swiss_id)
    await white.native.post(f"/api/swiss/{swiss_id}/schedule-next-round", b"")
    assert (await white.native.get(f"/v1/tournaments/{swiss_id}"))["pause_ms"] is None
    game = events.expect("gameStart")["game"]
    white.tournaments.schedule_swiss_next_round(swiss_id, int(time.time() + 3_600) * 1000)
    play(*((white, black) if game["color"] == "white" else (black, white)), game["id"], FOOLS_MATE)
    wait_until(lambda: "nextRound" in white.tournaments.get_swiss(swiss_id), "the round's end")
    assert white.tournaments.get_swiss(swiss_id)["nextRound"]["in"] > 3_500
    white.tournaments.schedule_swiss_next_round(swiss_id, int(time.time()) * 1000)
    assert events.expect("gameStart")["game"]["id"] != game["id"]
    with refused(400, "last round"):
        white.tournaments.schedule_swiss_next_round(swiss_id, int(time.time() + 3_600) * 1000)


@pytest.mark.parametrize("system", ["arena", "swiss", "round_robin"])
async def test_a_bot_finds_any_tournament_open_as_botli_reads_it(white, bot, system):
    created = await on_v1(white, system=system, bots=True)
    path = f"/api/tournament/{created['id']}"
    shown = await bot.native.get(path)
    starts = datetime.fromisoformat(shown["startsAt"])
    assert starts <= datetime.now(UTC) < starts + timedelta(minutes=shown["minutes"])
    assert (shown["id"], shown["fullName"], shown["botsAllowed"]) == (created["id"], "Club night", True)
    assert await bot.native.post(f"{path}/join", b"team=any") == {"ok": True}
    assert (await bot.native.get(path))["me"] == {"rank": 1}
    white.tournaments.terminate_swiss(created["id"])
    assert (await white.native.get(f"/v1/tournaments/{created['id']}"))["status"] == "cancelled"


async def test_a_private_tournament_is_hidden_and_its_code_is_its_password(white, black):
    created = await on_v1(white, visibility="private")
    tournament_id, outsider = created["id"], black.tournaments
    for path in (
        "/api/tournament/{}",
        "/api/swiss/{}",
        "/api/swiss/{}/results",
        "/api/swiss/{}/games",
        "/swiss/{}.trf",
    ):
        assert (await black.native.send("GET", path.format(tournament_id)))[0] == 404
    assert outsider.tournaments_by_user(white.id) == []
    for password in (None, "wrong", (await on_v1(white))["code"]):
        with refused(404, "no tournament"):
            outsider.join_arena(tournament_id, password=password)
    outsider.join_arena(tournament_id, password=created["code"].lower())
    assert outsider.get_tournament(tournament_id)["nbPlayers"] == 1


async def test_what_cannot_be_honoured_is_refused_by_name(white):
    for field, choice in [
        ("password", {"password": "secret"}),
        ("conditions.minRating.rating", {"minRating": 1800}),
        ("streakable", {"streakable": False}),
        ("variant", {"variant": "atomic"}),
        ("looks like seconds", {"startDate": 1_700_000_000}),
        ("within the next year", {"startDate": 1_700_000_000_000}),
    ]:
        with refused(400, field):
            white.tournaments.create_arena(3, 2, 20, **choice)
    with refused(400, "nbRounds"):
        white.tournaments.create_swiss("team", 300, 0, 99)
    assert (await white.native.get("/v1/tournaments", mine="true"))["tournaments"] == []
