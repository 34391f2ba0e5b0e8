"""What a capture wins once both sides have taken on that square for as long as it pays. Pins are ignored."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.weights import PIECE_VALUES
from rules.board import Board
from rules.pieces import BISHOP, EMPTY, KING, KNIGHT, PAWN, ROOK
from rules.squares import BISHOP_RAYS, KING_STEPS, KNIGHT_JUMPS, NO_SQUARE, PAWN_ATTACKS, ROOK_RAYS

if TYPE_CHECKING:
    from mypy_extensions import i64


def immediate_gain(board: Board, move: i64) -> i64:
    """Returns the material that a move takes or promotes to, which is 0 for a quiet move."""
    gain: i64 = 0
    if board.is_capture(move):
        gain = PIECE_VALUES[board.squares[move >> 6 & 63] & 7 or PAWN]
    if move >> 12:
        gain += PIECE_VALUES[move >> 12] - PIECE_VALUES[PAWN]
    return gain


def loses_material(board: Board, move: i64, gain: i64) -> bool:
    """Returns whether the recaptures on the move's target square cost more than its `immediate_gain`."""
    squares = board.squares
    origin = move & 63
    piece: i64 = squares[origin]
    at_stake: i64 = PIECE_VALUES[move >> 12 or piece & 7]
    if gain >= at_stake:
        return False
    squares[origin] = EMPTY
    loss = _best_recapture(squares, move >> 6 & 63, board.turn ^ 1, at_stake)
    squares[origin] = piece
    return loss > gain + 20  # The margin makes a bishop for a knight a fair trade.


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
    kind: i64
    for kind in range(PAWN, KING + 1):
        found = _attacker(squares, target, color << 3 | kind)
        if found != NO_SQUARE:
            return found
    return NO_SQUARE


def _attacker(squares: bytearray, target: i64, piece: i64) -> i64:
    """Returns only the first square that `rules.attacks.attackers_of_kind` would, to save building a list."""
    kind = piece & 7
    if kind == PAWN:
        return _stepper(squares, PAWN_ATTACKS[(piece >> 3 ^ 1) << 6 | target], piece)
    if kind in (KNIGHT, KING):
        return _stepper(squares, KNIGHT_JUMPS[target] if kind == KNIGHT else KING_STEPS[target], piece)
    found: i64 = NO_SQUARE if kind == ROOK else _slider(squares, BISHOP_RAYS[target], piece)
    if found == NO_SQUARE and kind != BISHOP:
        found = _slider(squares, ROOK_RAYS[target], piece)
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
