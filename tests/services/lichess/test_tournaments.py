"""Arenas and Swiss tournaments, with unmodified berserk."""

import time
from datetime import UTC, datetime, timedelta

import berserk
import pytest

from rules import STARTING_FEN
from store.keys import DEFAULT_PREFIX, Key, Keys
from tests.services.lichess.required_fields import assert_has_required
from tests.services.lichess.users import FOOLS_MATE, play, refused
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, wait_until

SWISS = {"clock.limit": 300, "clock.increment": 3, "nbRounds": 5}
ENDGAME = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"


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
    assert [(one["moves"], one["arenaTour"]) for one in anybody.export_arena_games(arena["id"])] == [
        ("f3 e5 g4 Qh4#", {"id": arena["id"], "name": "Soirée"})
    ]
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


async def test_a_rating_condition_has_a_verdict_and_keeps_a_player_out(white):
    arena = white.tournaments.create_arena(3, 2, 20, minRating=1800)
    assert arena["minRating"]["rating"] == 1800 and not arena["verdicts"]["accepted"]
    with refused(400, "at least 1800"):
        white.tournaments.join_arena(arena["id"])


async def test_what_cannot_be_honoured_is_refused_by_name(white):
    for field, choice in [
        ("password", {"password": "secret"}),
        ("conditions.nbRatedGame.nb", {"nbRatedGame": 5}),
        ("streakable", {"streakable": False}),
        ("berserkable", {"berserkable": True}),
        ("description", {"description": "Bring a pencil"}),
        ("variant", {"variant": "atomic"}),
        ("looks like seconds", {"startDate": 1_700_000_000}),
        ("within the next year", {"startDate": 1_700_000_000_000}),
    ]:
        with refused(400, field):
            white.tournaments.create_arena(3, 2, 20, **choice)
    with refused(400, "nbRounds"):
        white.tournaments.create_swiss("team", 300, 0, 99)
    for field, value in [("chatFor", 10), ("conditions.playYourGames", True), ("conditions", {"bots": True})]:
        with refused(400, field):
            white._r.post("/api/swiss/new/team", json=SWISS | {field: value})
    assert (await white.native.get("/v1/tournaments", mine="true"))["tournaments"] == []


async def test_an_edit_keeps_what_it_leaves_out(white):
    async def shown(*names):
        tournament = await white.native.get(f"/v1/tournaments/{swiss_id}")
        return [tournament[name] for name in names]

    async def edit(**fields):
        await white.native.post(f"/api/swiss/{swiss_id}/edit", SWISS | fields)

    fields = {"position": ENDGAME, "chatFor": 0, "conditions.playYourGames": False}
    swiss_id = (await white.native.post("/api/swiss/new/team", SWISS | fields))["id"]
    white.tournaments.edit_swiss(swiss_id, 180, 0, 3)  # berserk adds `rated=true` and `chatFor=20`.
    assert await shown("fen", "rated", "chat", "rounds") == [ENDGAME, False, "off", 3]
    await edit(position=STARTING_FEN, chatFor=30)
    assert await shown("fen", "rated", "chat") == [None, False, "everyone"]
    await edit(variant="chess960", rated=True, visibility="private")
    await edit()
    assert await shown("variant", "rated", "visibility", "chat") == ["chess960", True, "private", "everyone"]


async def test_verdicts_tell_a_bot_that_it_may_not_enter(white, bot):
    swiss = white.tournaments.create_swiss("team", 300, 3, 5)
    words = "Bot players are not allowed"
    assert swiss["verdicts"] == {"accepted": True, "list": [{"condition": words, "verdict": "ok"}]}
    assert bot.tournaments.get_swiss(swiss["id"])["verdicts"] == {
        "accepted": False,
        "list": [{"condition": words, "verdict": words}],
    }


async def test_an_organisers_arenas_are_chosen_by_status_and_come_last_starting_first(white):
    def listed(query):
        path = f"/api/user/{white.id}/tournament/created?{query}"
        return [arena["id"] for arena in white._r.get(path, fmt=berserk.formats.NDJSON_LIST)]

    later, sooner, over = (white.tournaments.create_arena(3, 2, 20, wait_minutes=n)["id"] for n in (60, 5, 5))
    white.tournaments.terminate_arena(over)
    assert listed("") == listed("status=10&status=30") == [later, sooner, over]
    assert (listed("status=20"), listed("status=30&nb=1")) == ([], [over])
    with refused(400, "status"):
        listed("status=created")


async def test_pair_me_asap_keeps_a_player_present_for_a_minute(white, shared_redis):
    def seconds_present():
        with shared_redis.client() as client:
            away_at_ms = client.hget(Keys(DEFAULT_PREFIX).of(Key.PRESENCE, white.id), "away_at")
        return int(away_at_ms) / 1000 - time.time()

    arena_id = (await on_v1(white))["id"]
    await white.native.post(f"/v1/tournaments/{arena_id}/start")
    white.tournaments.join_arena(arena_id)
    assert seconds_present() < 11
    white.tournaments.join_arena(arena_id, should_pair_immediately=True)
    wait_until(lambda: seconds_present() > 30, "the longer wait")
    with shared_redis.client() as client:  # A request is noted only if the last one was a while ago.
        client.hincrby(Keys(DEFAULT_PREFIX).of(Key.PRESENCE, white.id), "seen", -1_000)
    white.account.get()
    assert 30 < seconds_present() < 61
    white.tournaments.terminate_arena(arena_id)


async def test_every_export_has_its_order_its_tournament_and_the_result_that_counts(white, black, bot):
    def games(kind, fmt=berserk.formats.NDJSON_LIST, **query):
        return white._r.get(f"/api/{kind}/{event_id}/games", params=query, fmt=fmt)

    event_id, events = (await on_v1(white, system="round_robin", cycles=2, pause_ms=0))["id"], white.events()
    path = f"/v1/tournaments/{event_id}"
    for player in (white, black):
        player.tournaments.join_swiss(event_id)
    await white.native.post(f"{path}/start")
    ids = [play_the_next_game(white, black, events)[0]["id"] for _ in range(2)]
    wait_until(lambda: white.tournaments.get_swiss(event_id)["status"] == "finished", "the end")
    assert [game["id"] for game in games("swiss", player=black.id.upper())] == ids
    assert [game["id"] for game in games("tournament")] == ids[::-1]
    assert games("swiss", player=bot.id) == []
    with refused(400, "opening"):
        games("swiss", opening=True)

    admin = Client(white.native.http, white.native.url, ADMIN_KEY)
    for ruling, result, status, winner in [
        ("1-0", "1-0", "unknownFinish", "white"),
        ("1/2-1/2", "1/2-1/2", "draw", None),
        ("0-0", "0-0", "unknownFinish", None),
        ("0-1", "0-1", "mate", "black"),
    ]:
        await admin.call("PUT", f"{path}/rounds/1/boards/1", {"result": ruling})
        listed, alone = games("swiss", pgnInJson=True)[0], white.games.export(ids[0])
        for game in (listed, alone, list(white.games.export_by_player(white.id))[-1]):
            assert_has_required("export", game)
            assert (game["status"], game.get("winner"), game["swissTour"]) == (
                status,
                winner,
                {"id": event_id},
            )
        pgns = [listed["pgn"], white.games.export(ids[0], as_pgn=True)]
        for without in ("moves", "clocks", "tags"):
            pgns.append(games("swiss", berserk.formats.TEXT, **{without: False}).split("\n\n\n")[0])
        assert [pgn.split()[-1] for pgn in pgns] == [result.replace("0-0", "*")] * 5
        assert all(f'[Result "{result}"]' in pgn for pgn in pgns[:-1])
