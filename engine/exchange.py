"""What a capture wins once both sides have taken on that square for as long as it pays. Pins are ignored."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.weights import PIECE_VALUES
from rules.board import Board
from rules.pieces import BISHOP, EMPTY, KING, KNIGHT, PAWN, QUEEN, ROOK
from rules.squares import BISHOP_RAYS, KING_STEPS, KNIGHT_JUMPS, NO_SQUARE, PAWN_ATTACKS, ROOK_RAYS

if TYPE_CHECKING:
    from mypy_extensions import i64


def immediate_gain(board: Board, move: i64) -> i64:
    """The material that a move takes or promotes to; 0 for a quiet move."""
    gain: i64 = 0
    if board.is_capture(move):
        gain = PIECE_VALUES[board.squares[move >> 6 & 63] & 7 or PAWN]
    if move >> 12:
        gain += PIECE_VALUES[move >> 12] - PIECE_VALUES[PAWN]
    return gain


def loses_material(board: Board, move: i64, gain: i64) -> bool:
    """Whether the replies on its target square cost more than the move's `immediate_gain`."""
    squares = board.squares
    origin = move & 63
    piece: i64 = squares[origin]
    at_stake: i64 = PIECE_VALUES[move >> 12 or piece & 7]
    if gain >= at_stake:
        return False
    squares[origin] = EMPTY
    loss = _best_recapture(squares, move >> 6 & 63, board.turn ^ 1, at_stake)
    squares[origin] = piece
    return loss > gain + 20  # a bishop for a knight is a fair trade


def _best_recapture(squares: bytearray, target: i64, color: i64, prize: i64) -> i64:
    origin = _cheapest_attacker(squares, target, color)
    if origin == NO_SQUARE:
        return 0
    piece: i64 = squares[origin]
    squares[origin] = EMPTY
    gain = prize - _best_recapture(squares, target, color ^ 1, PIECE_VALUES[piece & 7])
    squares[origin] = piece
    return max(gain, 0)


def _cheapest_attacker(squares: bytearray, target: i64, color: i64) -> i64:
    side = color << 3
    found = _stepper(squares, PAWN_ATTACKS[(color ^ 1) << 6 | target], side | PAWN)
    if found == NO_SQUARE:
        found = _stepper(squares, KNIGHT_JUMPS[target], side | KNIGHT)
    if found == NO_SQUARE:
        found = _slider(squares, BISHOP_RAYS[target], side | BISHOP)
    if found == NO_SQUARE:
        found = _slider(squares, ROOK_RAYS[target], side | ROOK)
    if found == NO_SQUARE:
        found = _slider(squares, BISHOP_RAYS[target], side | QUEEN)
    if found == NO_SQUARE:
        found = _slider(squares, ROOK_RAYS[target], side | QUEEN)
    if found == NO_SQUARE:
        found = _stepper(squares, KING_STEPS[target], side | KING)
    return found


def _stepper(squares: bytearray, steps: list[int], piece: i64) -> i64:
    square: i64
    for square in steps:
        if squares[square] == piece:
            return square
    return NO_SQUARE


def _slider(squares: bytearray, rays: list[list[int]], piece: i64) -> i64:
    square: i64
    for ray in rays:
        for square in ray:
            if squares[square] == piece:
                return square
            if squares[square]:
                break
    return NO_SQUARE
