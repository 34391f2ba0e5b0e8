from random import Random

import chess
import pytest

from engine.evaluation import evaluate
from engine.exchange import immediate_gain, loses_material
from engine.weights import endgame_part, middlegame_part, weight
from rules import Position


def score(fen):
    return evaluate(Position.from_fen(fen).board())


@pytest.mark.parametrize("seed", range(4))
def test_neither_colour_nor_wing_is_favoured(seed):
    dice = Random(seed)
    board = chess.Board()
    board.castling_rights = 0
    while board.ply() < 160 and not board.is_game_over():
        board.push(dice.choice(list(board.legal_moves)))
        assert score(board.fen()) == score(board.mirror().fen()), board.fen()
        assert score(board.fen()) == score(board.transform(chess.flip_horizontal).fen()), board.fen()


@pytest.mark.parametrize("middlegame", [-9000, -1, 0, 1, 9000])
@pytest.mark.parametrize("endgame", [-9000, -1, 0, 1, 9000])
def test_a_weight_keeps_both_of_its_parts(middlegame, endgame):
    packed = weight(middlegame, endgame)
    assert (middlegame_part(packed), endgame_part(packed)) == (middlegame, endgame)


BETTER_AND_WORSE = {
    "a passed pawn": ("4k3/p7/8/6P1/8/8/8/4K3", "4k3/7p/8/6P1/8/8/8/4K3"),
    "joined pawns": ("4k3/ppp5/8/8/8/8/PP6/4K3", "4k3/ppp5/8/8/8/P7/P7/4K3"),
    "a central king in the ending": ("4k3/p7/8/8/4K3/8/P7/8", "4k3/p7/8/8/8/8/P7/6K1"),
    "a castled king among pieces": (
        "rnbq1rk1/pppppppp/8/8/8/8/PPPPPPPP/RNBQ1RK1",
        "rnbq1rk1/pppppppp/8/8/4K3/8/PPPPPPPP/RNBQ1R2",
    ),
    "a rook on an open file": ("6k1/p1p3p1/8/8/8/8/P1P3P1/1R4K1", "6k1/p1p3p1/8/8/8/8/P1P3P1/2R3K1"),
    "a lone king at the edge": ("3k4/8/3K4/8/8/8/8/R7", "8/8/3K4/8/3k4/8/8/R7"),
    "a lone king in the bishop's corner": ("7k/8/8/4K3/8/8/8/2B2N2", "k7/8/8/3K4/8/8/8/2B2N2"),
}


@pytest.mark.parametrize("name", BETTER_AND_WORSE)
def test_it_prefers(name):
    better, worse = BETTER_AND_WORSE[name]
    assert score(f"{better} w - - 0 1") > score(f"{worse} w - - 0 1")


@pytest.mark.parametrize("men", ["4K3", "3NK3", "3BK3", "2NNK3"])
def test_a_lead_that_cannot_force_mate_is_worth_nothing(men):
    assert score(f"4k3/8/8/8/8/8/8/{men} w - - 0 1") == 0


def test_nine_queens_are_not_mistaken_for_a_mate_or_a_loss():
    assert 8_000 < score("7k/6pp/8/8/8/QQQQ4/QQQQQ3/RRBBNNK1 w - - 0 1") < 20_000


@pytest.mark.parametrize(
    ("fen", "text", "loses"),
    [
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", True),
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", False),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", False),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", True),
        ("4k3/8/4p3/3n4/8/8/6B1/4K3 w - - 0 1", "Bxd5", False),
        ("4k3/5p2/8/8/2B5/8/8/4KR2 w - - 0 1", "Bxf7+", False),
        ("3rk3/P7/8/8/8/8/8/4K3 w - - 0 1", "a8=Q", True),
    ],
)
def test_an_exchange_is_counted_to_its_end(fen, text, loses):
    position = Position.from_fen(fen)
    board, move = position.board(), position.parse_move(text)
    assert loses_material(board, move, immediate_gain(board, move)) == loses
    assert board.squares == position.board().squares
