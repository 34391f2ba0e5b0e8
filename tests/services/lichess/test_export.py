import io

import chess.pgn

from tests.services.lichess.users import FOOLS_MATE, play, refused


async def test_a_game_is_exported_as_json_or_pgn(white, bot, anyone):
    game_id = white.game_against(bot, rated=True)
    play(white, bot, game_id, FOOLS_MATE)
    settled = await anyone.game_when(game_id, lambda game: game["settled"])
    game = white.games.export(game_id, clocks=True)
    assert (game["moves"], game["status"], game["winner"]) == ("f3 e5 g4 Qh4#", "mate", "black")
    assert (game["clock"], game["clocks"][:2]) == ({"initial": 300, "increment": 3}, [30_000, 30_000])
    assert game["players"]["black"]["ratingDiff"] == settled["rating_changes"]["black"] > 0
    pgn = white.games.export(game_id, as_pgn=True)
    assert [move.uci() for move in chess.pgn.read_game(io.StringIO(pgn)).mainline_moves()] == FOOLS_MATE
    assert await anyone.get(f"/game/export/{game_id}") == pgn
    with refused(404, "no game"):
        white.games.export("abcdefgh")


async def test_a_player_exports_their_own_games_and_nobody_elses(white, black):
    finished = []
    for _ in range(2):
        finished.insert(0, white.game_against(black))
        play(white, black, finished[0], FOOLS_MATE)
    white.game_against(black)
    assert [game["id"] for game in white.games.export_by_player(white.id)] == finished
    assert len(list(white.games.export_by_player(white.id, as_pgn=True, ongoing=True))) == 3
    assert len(list(white.games.export_by_player(white.id, max=1))) == 1
    with refused(400, "only your own"):
        next(black.games.export_by_player(white.id))
