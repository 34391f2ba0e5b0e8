import itertools

import chess
import pytest

from engine import player
from engine.blindness import Blindness
from engine.levels import LEVELS
from engine.openings import LINES
from engine.timing import allowance_ms
from rules import STARTING_FEN, Position, chess960_fen
from tests.engine.support import MIDDLEGAME, move_of

HANGING_QUEEN = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"


@pytest.mark.parametrize("level", range(1, 11))
def test_every_level_varies_from_its_first_move_with_either_colour(level):
    assert len({move_of(level, seed=seed) for seed in range(20)}) >= 3
    assert len({move_of(level, moves=["e2e4"], seed=seed) for seed in range(20)}) >= 3


def test_games_vary_without_a_book():
    assert len({move_of(6, chess960_fen(100), chess960=True, seed=seed) for seed in range(6)}) >= 2


def test_a_turn_that_is_thought_again_gives_the_same_move():
    def moves():
        return [move_of(2, MIDDLEGAME, seed=seed) for seed in (-1, 0, 1, 2, 3, 2**80)]

    assert moves() == moves()


def test_every_line_of_the_book_is_legal():
    for line in LINES:
        board = chess.Board()
        assert [board.push_uci(text).uci() for text in line] == list(line)


@pytest.mark.parametrize(
    ("fen", "chess960"), [(STARTING_FEN, False), (chess960_fen(7), True), (MIDDLEGAME, False)]
)
def test_a_whole_game_is_legal(fen, chess960):
    board = chess.Board(fen, chess960=chess960)
    moves = []
    while len(moves) < 120 and not board.is_game_over():
        moves.append(move_of(1 + len(moves) % 2, fen, moves, chess960=chess960))
        assert moves[-1] in [move.uci() for move in board.legal_moves]
        board.push_uci(moves[-1])


def test_weak_levels_miss_a_hanging_queen_more_often():
    taken = [
        sum(move_of(level, HANGING_QUEEN, seed=seed) == "f3h4" for seed in range(40)) for level in (1, 3)
    ]
    assert 10 < taken[0] < taken[1] < 40


def test_a_long_retreat_is_overlooked_more_often_than_a_step_forward():
    position = Position.from_fen("4k3/8/R7/8/8/8/8/4K3 w - - 0 1")

    def times_missed(text):
        move = position.parse_move(text)
        return sum(Blindness(20, salt).overlooks(position.board(), move) for salt in range(2_000))

    assert 45 < times_missed("Ra7") < 90  # a sixth as obscure as an average move
    assert 670 < times_missed("Ra1") < 800


def test_a_level_that_overlooks_its_only_move_still_plays_it():
    assert {move_of(1, "7k/7p/8/8/8/8/r7/7K w - - 0 1", seed=seed) for seed in range(30)} == {"h1g1"}


@pytest.mark.parametrize(
    ("level", "fen", "moves", "cause"),
    [
        (0, STARTING_FEN, [], "from 1 to 10"),
        (11, STARTING_FEN, [], "from 1 to 10"),
        (1, STARTING_FEN, ["f2f3", "e7e5", "g2g4", "d8h4"], "no legal move"),
        (1, STARTING_FEN, ["e2e5"], "e5"),
    ],
)
def test_a_bad_request_names_its_cause(level, fen, moves, cause):
    with pytest.raises(ValueError, match=cause):
        move_of(level, fen, moves)


@pytest.mark.parametrize(("remaining_ms", "most_s"), [(0, 0.2), (3_000, 0.3), (None, 10), (10**8, 10)])
def test_a_slow_machine_cuts_the_search_short(monkeypatch, remaining_ms, most_s):
    tick_s = most_s / 10 if most_s > 1 else 0.1
    ticks = itertools.count()
    monkeypatch.setattr(player, "time", type("SlowTime", (), {"monotonic": lambda: next(ticks) * tick_s}))
    move = move_of(len(LEVELS), MIDDLEGAME, remaining_ms=remaining_ms)
    assert move in Position.from_fen(MIDDLEGAME).legal_uci()
    assert (next(ticks) - 1) * tick_s <= most_s


@pytest.mark.parametrize(
    ("clock_ms", "increment_ms", "overhead_ms", "moves"),
    [
        (180_000, 2_000, 1_000, 1_000),
        (60_000, 1_000, 500, 1_000),
        (180_000, 0, 20, 200),
        (60_000, 0, 20, 150),
    ],
)
def test_the_clock_lasts_when_every_think_takes_all_that_it_may(clock_ms, increment_ms, overhead_ms, moves):
    for _ in range(moves):
        clock_ms -= allowance_ms(clock_ms, increment_ms) + overhead_ms
        assert clock_ms > 0
        clock_ms += increment_ms
