"""Seeded random games and real ones, compared ply by ply with an independent implementation."""

from random import Random

import chess
import chess.pgn
import pytest

from rules import BLACK, STARTING_FEN, WHITE, Position, chess960_fen
from rules.errors import InvalidFen
from rules.fen import format_fen, parse_fen
from rules.movegen import legal_captures, legal_moves, pseudo_legal_moves_from
from rules.pgn import read_games
from rules.pieces import QUEEN
from tests.rules.helpers import oracle_ending
from tests.support.data import shared_file


def compare_position(position, board):
    assert position.fen() == board.fen()
    assert sorted(position.legal_uci()) == sorted(move.uci() for move in board.legal_moves)
    assert position.checkers() == [chess.square_name(square) for square in board.checkers()]
    if position.ending() != "dead_position":
        assert position.ending() == oracle_ending(board)
        assert position.ending(claim_draws=True) == oracle_ending(board, claim_draws=True)


def compare_move(position, board, oracle_move):
    uci, san = oracle_move.uci(), board.san(oracle_move)
    move = position.parse_move(uci)
    after = position.after(move)
    assert (position.uci(move), position.san(move, after)) == (uci, san)
    assert position.parse_move(san) == position.parse_move(board.lan(oracle_move)) == move
    board.push(oracle_move)
    return after


def compare_random_game(seed):
    random = Random(seed)
    chess960 = seed % 2 == 1
    fen = chess960_fen(random.randrange(960)) if chess960 else STARTING_FEN
    position, board = Position.from_fen(fen, chess960), chess.Board(fen, chess960=chess960)
    while not position.ending(claim_draws=True) and board.ply() < 400:
        moves = list(board.legal_moves)
        # Left to chance, these would hardly be played.
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        if board.ply() > 1 and random.random() < 0.3:
            earlier = board.move_stack[-2]
            rare += [move for move in moves if move == chess.Move(earlier.to_square, earlier.from_square)]
        position = compare_move(position, board, random.choice(rare or moves))
        compare_position(position, board)


@pytest.mark.parametrize("seed", range(24))
def test_random_games_agree(seed):
    compare_random_game(seed)


@pytest.mark.system
def test_more_random_games_agree():
    for seed in range(100, 120):
        compare_random_game(seed)


@pytest.mark.parametrize("count", [40, pytest.param(500, marks=pytest.mark.system)])
def test_real_games_are_read_and_end_alike(count):
    path = shared_file("pgn/online-games.pgn")
    games = read_games([path.read_bytes()])
    with path.open(encoding="utf-8") as file:
        for _ in range(count):
            game, oracle = next(games), chess.pgn.read_game(file)
            board = oracle.board()
            assert game.moves == [(move.uci(), board.san_and_push(move)) for move in oracle.mainline_moves()]
            assert (game.error, game.result) == (None, oracle.headers["Result"])
            compare_position(game.end, board)


def test_all_960_starting_positions_have_their_numbers():
    for number in range(960):
        assert chess960_fen(number) == chess.Board.from_chess960_pos(number).fen()
    with pytest.raises(ValueError, match="0 to 959"):
        chess960_fen(960)


def test_scattered_pieces_are_refused_or_judged_alike():
    random, accepted = Random(1), 0
    for _ in range(2500):
        board = chess.Board(None)
        board.turn = random.random() < 0.5
        symbols = ["K", "k", *random.choices("PNBBRQpnbbrq", k=random.choice([1, 2, 3, 6, 14]))]
        for square, symbol in zip(random.sample(range(64), len(symbols)), symbols, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        try:
            position = Position.from_fen(board.fen())
        except InvalidFen as refusal:
            assert not board.is_valid() or "at once" in str(refusal), board.fen()
            continue
        accepted += 1
        assert board.is_valid(), board.fen()
        compare_position(position, board)
        for color, oracle_color in ((WHITE, chess.WHITE), (BLACK, chess.BLACK)):
            assert not (board.has_insufficient_material(oracle_color) and position.can_mate(color))
    assert accepted > 500


@pytest.mark.parametrize("seed", range(6))
def test_the_generators_agree_and_unmake_restores_all(seed):
    random = Random(seed)
    board = parse_fen(chess960_fen(random.randrange(960)), chess960=True)
    for _ in range(150):
        moves = legal_moves(board)
        if not moves:
            break
        possible = [move for origin in range(64) for move in pseudo_legal_moves_from(board, origin)]
        assert moves == list(filter(board.keeps_king_safe, possible))
        loud = [move for move in moves if move >> 12 == QUEEN or (board.is_capture(move) and not move >> 12)]
        assert legal_captures(board) == loud
        fen = format_fen(board)
        for move in moves:
            board.unmake(move, board.make(move))
        board.unmake_null(board.make_null())
        assert (format_fen(board), board.key) == (fen, parse_fen(fen, chess960=True).key)
        board.make(random.choice(moves))
