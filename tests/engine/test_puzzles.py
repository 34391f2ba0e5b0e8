import chess
import pytest

from engine.puzzles import Puzzle, judge_attempt, mint_puzzle, prove_puzzle
from rules import STARTING_FEN, Position
from rules.errors import IllegalMove, InvalidMove
from tests.engine import oracle

IN_THREE = Puzzle(
    "rnb2rk1/p3q1pp/2p5/3pp2Q/1p1P4/3B4/PPP2PPP/R3K2R w KQ - 0 14", ("d3h7", "g8h8", "h7g6", "h8g8", "h5h7")
)
IN_TWO = Puzzle("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", ("f7f8r", "h7h6", "f8h8"))
FRUITFUL_SEED = 29
BARREN_SEED = 23


def fen_after(puzzle, moves):
    board = chess.Board(puzzle.fen)
    for text in moves:
        board.push_uci(text)
    return board.fen()


@pytest.mark.parametrize("puzzle", [IN_TWO, IN_THREE])
def test_a_position_with_one_solution_is_proved_with_its_line(puzzle):
    assert prove_puzzle(Position.from_fen(puzzle.fen)) == puzzle


@pytest.mark.parametrize(
    "fen",
    [
        pytest.param("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", id="no mate"),
        pytest.param("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", id="mate in one"),
        pytest.param("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", id="two first moves"),
        pytest.param("7k/8/1Q6/5K2/8/8/8/8 w - - 0 1", id="two last moves"),
    ],
)
def test_any_other_position_is_no_puzzle(fen):
    assert prove_puzzle(Position.from_fen(fen)) is None


@pytest.mark.parametrize(
    ("moves", "status", "reply", "plies"),
    [
        ([], "continue", None, 0),
        (["Bxh7+"], "continue", ("g8h8", "Kh8"), 2),
        (["d3h7", " bg6 "], "continue", ("h8g8", "Kg8"), 4),
        (["Bh7", "h7-g6", "Qh7#"], "solved", None, 5),
        (["Bh7", "Bg6", "Qh7", "a3"], "solved", None, 5),
    ],
)
def test_right_moves_are_answered_however_they_are_typed(moves, status, reply, plies):
    verdict = judge_attempt(IN_THREE, moves)
    assert (verdict.status, verdict.reply) == (status, reply)
    assert verdict.position.fen() == fen_after(IN_THREE, IN_THREE.solution[:plies])


@pytest.mark.parametrize(
    ("puzzle", "moves", "played"),
    [
        (IN_THREE, ["Qxh7+", "Bg6"], ["h5h7"]),
        (IN_THREE, ["Bxh7+", "Bf5+"], ["d3h7", "g8h8", "h7f5"]),
        (IN_TWO, ["f8=Q"], ["f7f8q"]),
    ],
)
def test_a_wrong_move_ends_the_attempt_and_reveals_nothing(puzzle, moves, played):
    verdict = judge_attempt(puzzle, moves)
    assert (verdict.status, verdict.reply, verdict.position.fen()) == (
        "wrong",
        None,
        fen_after(puzzle, played),
    )


@pytest.mark.parametrize(("text", "error"), [("mate!", InvalidMove), ("Qa8", IllegalMove)])
def test_what_is_not_a_legal_move_is_an_error_and_no_verdict(text, error):
    with pytest.raises(error):
        judge_attempt(IN_THREE, ["Bxh7+", text])


def test_a_puzzle_survives_its_stored_form():
    assert Puzzle.from_line(IN_THREE.to_line() + "\r\n") == IN_THREE
    assert (IN_TWO.mate_in, IN_THREE.mate_in) == (2, 3)


@pytest.mark.parametrize("line", ["", STARTING_FEN, f"{STARTING_FEN}\te2e4 e7e5"])
def test_a_line_without_a_solution_is_refused(line):
    with pytest.raises(ValueError, match="a puzzle is a FEN"):
        Puzzle.from_line(line)


@pytest.mark.system
def test_a_minted_puzzle_is_sound():
    oracle.assert_sound(mint_puzzle(FRUITFUL_SEED))


def test_a_game_without_a_puzzle_gives_none():
    assert mint_puzzle(BARREN_SEED) is None


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", ("a2a7", "h8g8", "b1b8")),
        Puzzle(IN_TWO.fen, ("f7f8r", "h7h6", "f8g8")),
    ],
)
def test_the_independent_solver_notices_an_unsound_puzzle(puzzle):
    with pytest.raises(AssertionError):
        oracle.assert_sound(puzzle)
