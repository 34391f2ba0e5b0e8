import io

import chess.pgn

from tests.services.lichess.required_fields import assert_has_required
from tests.services.lichess.users import FOOLS_MATE, play, refused


async def test_a_game_is_exported_as_json_or_pgn(white, bot, anyone):
    game_id = white.game_against(bot, rated=True)
    play(white, bot, game_id, FOOLS_MATE)
    settled = await anyone.game_when(game_id, lambda game: game["settled"])
    game = white.games.export(game_id, clocks=True)
    assert (game["moves"], game["status"], game["winner"]) == ("f3 e5 g4 Qh4#", "mate", "black")
    assert (game["clock"], game["clocks"][:2]) == (
        {"initial": 300, "increment": 3, "totalTime": 420},
        [30_000, 30_000],
    )
    assert game["players"]["black"]["ratingDiff"] == settled["rating_changes"]["black"] > 0
    pgn = white.games.export(game_id, as_pgn=True)
    assert [move.uci() for move in chess.pgn.read_game(io.StringIO(pgn)).mainline_moves()] == FOOLS_MATE
    assert await anyone.get(f"/game/export/{game_id}") == pgn
    with refused(404, "no game"):
        white.games.export("abcdefgh")


async def test_a_player_exports_their_own_games(white, black):
    finished = []
    for _ in range(2):
        finished.insert(0, white.game_against(black))
        play(white, black, finished[0], FOOLS_MATE)
    white.game_against(black)
    assert [game["id"] for game in white.games.export_by_player(white.id)] == finished
    assert len(list(white.games.export_by_player(white.id, as_pgn=True, ongoing=True))) == 3
    assert len(list(white.games.export_by_player(white.id, max=1))) == 1


async def test_others_get_only_a_players_public_games(white, black, anyone):
    games = {
        each: await white.native.game_with(black.native, visibility=each)
        for each in ("public", "unlisted", "private")
    }
    assert [game["id"] for game in black.games.export_by_player(white.id, ongoing=True)] == [games["public"]]
    assert (await anyone.get(f"/api/games/user/{white.id}", ongoing="true")).count("[Event ") == 1
    assert {game["id"] for game in white.games.export_by_player(white.id, ongoing=True)} == set(
        games.values()
    )
    with refused(404, "no user"):
        next(black.games.export_by_player("nobody-here"))


async def test_a_players_games_are_filtered(white, black, bot):
    older, newer = white.game_against(black, rated=True), bot.game_against(white, clock_limit=900)
    began_ms = (await white.native.game(newer))["created_at"]
    for selection, game_id in (
        ({"vs": black.id.upper()}, older),
        ({"rated": False}, newer),
        ({"color": "white"}, older),
        ({"perf_type": "bullet,rapid"}, newer),
        ({"since": began_ms}, newer),
        ({"until": began_ms - 1}, older),
    ):
        assert [game["id"] for game in white.games.export_by_player(white.id, ongoing=True, **selection)] == [
            game_id
        ]


async def test_moves_tags_and_clocks_can_each_be_left_out_of_pgn(white, black):
    game_id = white.game_against(black)
    play(white, black, game_id, FOOLS_MATE)
    whole = white.games.export(game_id, as_pgn=True)
    assert whole.count("%clk") == 4
    assert (
        white.games.export(game_id, as_pgn=True, tags=False, clocks=False).strip()
        == "1. f3 e5 2. g4 Qh4# 0-1"
    )
    assert (
        white.games.export(game_id, as_pgn=True, moves=False).strip()
        == whole.partition("\n\n")[0] + "\n\n0-1"
    )
    listed = next(white.games.export_by_player(white.id, pgn_in_json=True, tags=False, clocks=False))
    assert listed["pgn"].strip() == "1. f3 e5 2. g4 Qh4# 0-1"


async def test_evals_are_those_of_a_review_if_there_is_one(white, black):
    game_id = white.game_against(black)
    play(white, black, game_id, FOOLS_MATE)
    assert "analysis" not in white.games.export(game_id, evals=True)
    review = await white.native.post(f"/v1/games/{game_id}/review?wait=25")
    assert "analysis" not in white.games.export(game_id)
    game = white.games.export(game_id, evals=True)
    assert_has_required("export", game)
    assert game["analysis"][1]["eval"] == review["moves"][1]["cp"]
    assert game["analysis"][2:] == [
        {"mate": -1, "best": review["moves"][2]["best"], "judgment": {"name": "Blunder"}}
    ]
    loser, winner = (game["players"][color]["analysis"] for color in ("white", "black"))
    assert (loser["blunder"], loser["accuracy"]) == (1, round(review["accuracy"]["white"]))
    assert winner["acpl"] < 100 < 450 < loser["acpl"]
    for clocks in (True, False):
        pgn = white.games.export(game_id, as_pgn=True, evals=True, clocks=clocks)
        assert (pgn.count("%eval"), pgn.count("%clk")) == (3, 4 * clocks)


async def test_chess960_is_rated_apart_from_the_speeds(white, bot, anyone):
    game_id = white.game_against(bot, rated=True, variant="chess960")
    for player in (white, bot):
        player.board.make_move(game_id, (await anyone.game(game_id))["legal"][0])
    white.board.resign_game(game_id)
    settled = await anyone.game_when(game_id, lambda game: game["settled"])
    perfs = bot.account.get()["perfs"]
    assert (perfs["chess960"]["games"], perfs["blitz"]["games"]) == (1, 0)
    assert perfs["chess960"]["rating"] == 1500 + settled["rating_changes"]["black"] > 1500
    assert (await bot.native.get("/v1/me"))["ratings"]["chess960"]["games"] == 1
    assert (await anyone.game(white.game_against(bot, variant="chess960")))["black"]["rating"] > 1500
