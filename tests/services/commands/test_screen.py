import json

import chess.engine
import pytest

from rules import STARTING_FEN, Position
from rules.pgn import read_games, write_game, write_tidy
from tests.support.data import shared_file
from tests.support.operating import error_of, output_of, run
from tests.support.oracle_engine import command_of, game_with

CHEAT = "Zoë [bold]"
ORACLE = ("--analysis-engine", command_of())


def pgn_of(moves, **tags):
    position = start = Position.from_fen(STARTING_FEN)
    parsed = []
    for uci in moves:
        parsed.append(position.parse_move(uci))
        position = position.after(parsed[-1])
    return write_game({"WhiteElo": "1700", "BlackElo": "1700", "TimeControl": "600+5", **tags}, start, parsed)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("screen") / "club.pgn"
    text = "".join(pgn_of(game_with(seed, [0]), White=CHEAT, Black="Second") for seed in range(4))
    path.write_text(
        text + pgn_of(["e2e4"], White="Brief", Black="A bot", BlackTitle="BOT"), encoding="utf-16"
    )
    return path


async def test_each_person_gets_a_line_and_a_game_in_two_files_counts_once(games):
    lines = map(json.loads, (await output_of("screen", games, games, "--json", *ORACLE)).splitlines())
    assert [(line["player"], line["games"], line["verdict"]) for line in lines] == [
        (CHEAT, 4, "suspect"),
        ("Second", 4, "clear"),
        ("Brief", 0, "too_few_moves"),
    ]


async def test_the_table_shows_a_player_who_is_named_as_people_type(games):
    table = await output_of("screen", games, "--player", " zoe\u0308  [BOLD]", *ORACLE)
    assert CHEAT in table and "suspect" in table and "Second" not in table and "Stockfish 15.1" in table


async def test_the_latest_ten_games_count_though_the_file_has_the_newest_first(tmp_path):
    dated = [
        pgn_of(game_with(day, [0] if day > 10 else [], plies=40), White="Late", Date=f"2026.03.{day:02}")
        for day in range(20, 0, -1)
    ]
    (path := tmp_path / "newest-first.pgn").write_text("".join(dated))
    line = json.loads(await output_of("screen", path, "--json", *ORACLE))
    assert (line["games"], line["signals"][0]["value"]) == (10, 1)


async def test_bad_input_is_named(games, tmp_path):
    assert "Did you mean 'Second'?" in await error_of("screen", games, "--player", "Secnod", *ORACLE)
    assert "cannot use 'true' as a UCI engine" in await error_of("screen", games, "--analysis-engine", "true")
    assert "cannot be read" in await error_of("screen", tmp_path / "absent.pgn", *ORACLE)


def test_our_own_engine_judges_without_stockfish_and_says_what_it_cannot_do(tmp_path):
    (path := tmp_path / "one.pgn").write_text(pgn_of(game_with(3, plies=14), White="A"))
    done = run("screen", path, "--json", "--analysis-engine", "own")
    assert json.loads(done.stdout)["engine"] == "Arbiter" and b"to call anybody clear" in done.stderr


@pytest.mark.system
async def test_stockfish_is_found_and_tells_a_real_player_from_itself(tmp_path):
    real = [
        game
        for game in read_games([shared_file("human/league-rapid.pgn").read_bytes()])
        if "p0067" in (game.tags["White"], game.tags["Black"])
    ]
    texts = list(map(write_tidy, real))
    with chess.engine.SimpleEngine.popen_uci("stockfish") as engine:
        for game in real[:6]:
            board = chess.Board()
            for uci, _ in game.moves[:12]:
                board.push_uci(uci)
            while board.ply() < 70 and not board.is_game_over():
                board.push(engine.play(board, chess.engine.Limit(depth=12 if board.turn else 8)).move)
            texts.append(pgn_of([move.uci() for move in board.move_stack], White="Engine"))
    (path := tmp_path / "league.pgn").write_text("".join(texts))
    printed = await output_of("screen", path, "--json", "--player", "p0067", "--player", "Engine")
    assert [json.loads(line)["verdict"] for line in printed.splitlines()] == ["clear", "suspect"]
