from random import Random

import chess
import pytest

from engine.record import Record
from engine.scores import MATE, moves_to_mate
from engine.table import AT_LEAST, AT_MOST, EXACT, Table, entry_move, entry_score, entry_settles
from engine.thinking import start_search
from tests.engine.support import MIDDLEGAME, flawless, move_of, searched

BEST_MOVES = {
    "forks king and queen": ("q3k3/7p/8/3N4/8/8/6PP/4K3 w - - 0 1", "d5c7"),
    "promotes to a knight with a fork": ("8/2q1P1k1/8/8/8/8/PP6/K7 w - - 0 1", "e7e8n"),
    "takes en passant": ("7k/8/8/3pP3/8/8/8/K7 w - d6 0 2", "e5d6"),
    "mates on the hundredth ply": ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a8"),
}


@pytest.mark.parametrize("name", BEST_MOVES)
def test_it(name):
    fen, best = BEST_MOVES[name]
    assert searched(fen)[0] == best


def test_it_sacrifices_for_mate_and_knows_the_distance():
    move, search = searched("r5k1/p2b1ppp/2n5/1p2q3/3p3N/Q2P2PP/PPP2P1R/1KB2r2 b - - 2 25")
    assert (move, moves_to_mate(search.score)) == ("f1c1", 2)


def test_it_knows_when_it_is_mated():
    assert moves_to_mate(searched("7k/8/6K1/8/8/8/8/R7 b - - 0 1")[1].score) == -1


def test_even_one_ply_sees_that_a_pawn_is_defended():
    assert searched("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", nodes=1)[0] != "d1d5"


def test_it_does_not_stalemate_a_lone_king():
    board = chess.Board("7k/8/8/6Q1/8/8/8/K7 w - - 0 1")
    board.push_uci(searched(board.fen())[0])
    assert not board.is_stalemate()


def test_the_side_that_is_losing_repeats():
    fen = "6k1/8/8/q7/8/8/6PP/6NK b - - 0 1"
    move, search = searched(fen, ["a5a6", "g1h3", "a6a5", "h3g1", "g8g7", "g1h3", "g7g8"], nodes=500)
    assert (move, search.score) == ("h3g1", 0)


def test_the_side_that_is_winning_does_not_repeat():
    fen = "8/5kpp/8/8/8/8/6PP/R5K1 w - - 0 1"
    favourite = searched(fen, nodes=1)[0]
    there_and_back = [favourite, "f7g8", favourite[2:] + favourite[:2], "g8f7"]
    assert searched(fen, there_and_back, nodes=1)[0] != favourite


def test_it_moves_a_pawn_before_the_fifty_moves_run_out():
    move, search = searched("8/8/4k3/7p/8/8/P7/R3K3 w - - 99 80", nodes=500)
    assert move.startswith("a2")
    assert search.score > 300


def test_it_plays_on_when_nobody_claimed_the_fifty_moves():
    move, search = searched("q3k3/7p/8/3N4/8/8/6PP/4K3 w - - 110 90")
    assert move == "d5c7"
    assert search.score > 100


def test_it_castles_in_chess960_when_that_mates():
    assert searched("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1", chess960=True)[1].score == MATE - 1


def test_it_spends_its_nodes_and_no_more():
    assert 1_500 <= searched(MIDDLEGAME, nodes=1_500)[1].nodes <= 1_505


def test_it_has_a_legal_move_when_stopped_at_once_in_a_sea_of_captures():
    record = Record("rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w - - 0 1")
    search = start_search(record, flawless(10**9), 0, lambda: True)
    while search.deepen():
        pass
    assert search.nodes < 200
    assert record.position.uci(search.best_move) in record.position.legal_uci()


def test_the_table_counts_a_mate_from_the_position_itself():
    table = Table()
    table.store(7, 1234, 3, EXACT, MATE - 5, 2)
    assert (entry_move(table.probe(7)), entry_score(table.probe(7), 4)) == (1234, MATE - 7)


@pytest.mark.parametrize(
    ("bound", "depth", "beta", "settles"),
    [(AT_LEAST, 3, 50, True), (AT_LEAST, 3, 51, False), (AT_MOST, 3, 51, True), (AT_MOST, 3, 50, False),
     (EXACT, 4, 50, False)],
)  # fmt: skip
def test_an_entry_settles_only_what_it_has_shown(bound, depth, beta, settles):
    table = Table()
    table.store(7, 0, 3, bound, 50, 0)
    assert entry_settles(table.probe(7), depth, beta, 0) == settles


def moves_to_finish(board, level):
    fen = board.fen()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        moves = [move.uci() for move in board.move_stack]
        board.push_uci(move_of(level, fen, moves) if board.turn else searched(fen, moves, nodes=300)[0])
    assert board.is_checkmate(), (fen, board.fen())
    return board.fullmove_number


@pytest.mark.parametrize("piece", ["Q", pytest.param("R", marks=pytest.mark.system)])
def test_even_the_weakest_level_mates_a_lone_king(piece):
    assert moves_to_finish(chess.Board(f"8/8/8/4k3/8/8/8/1{piece}2K3 w - - 0 1"), level=1) <= 25


@pytest.mark.system
@pytest.mark.parametrize("piece", "QR")
@pytest.mark.parametrize("seed", range(2))
def test_master_mates_a_lone_king_from_anywhere(piece, seed):
    dice = Random(seed)
    board = chess.Board(None)
    while not board.is_valid():
        men = map(chess.Piece.from_symbol, f"K{piece}k")
        board.set_piece_map(dict(zip(dice.sample(chess.SQUARES, 3), men, strict=True)))
    assert moves_to_finish(board, level=8) <= 25
