"""What a quiet position is worth, in centipawns, to the side to move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.activity import side_weight
from engine.endgames import FULL_SCALE, count, force, mating_bonus, winning_chances
from engine.weights import PLACEMENT, endgame_part, middlegame_part, weight
from rules.board import Board
from rules.pieces import BISHOP, BLACK, KING, PAWN, WHITE

if TYPE_CHECKING:
    from mypy_extensions import i64

_OPENING_FORCE: Final = 62
_TEMPO: Final = 12
# A lead fades as the fifty-move rule nears, so that progress beats shuffling.
_FADE_PLIES: Final = 256


def evaluate(board: Board) -> i64:
    squares = bytes(board.squares)  # Compiled code reads bytes faster than a bytearray.
    one: i64 = 1
    total: i64 = 0
    census: i64 = 0
    white_pawns: i64 = 0
    black_pawns: i64 = 0
    square: i64
    for square in range(64):
        piece: i64 = squares[square]
        if not piece:
            continue
        total += PLACEMENT[piece << 6 | square]
        if piece & 7 != KING:
            census += one << 4 * piece
        if piece == PAWN:
            white_pawns |= one << square
        elif piece & 7 == PAWN:
            black_pawns |= one << square
    total += side_weight(board, squares, WHITE, white_pawns, black_pawns)
    total -= side_weight(board, squares, BLACK, black_pawns, white_pawns)
    white = census & 0xFFFFFFFF
    black = census >> 32
    if board.turn == WHITE:
        return _for_mover(board, total, white, black)
    return _for_mover(board, -total, black, white)


def _for_mover(board: Board, total: i64, own: i64, enemy: i64) -> i64:
    total += _bishop_pair(own) - _bishop_pair(enemy)
    phase: i64 = min(force(own) + force(enemy), _OPENING_FORCE)
    blend = middlegame_part(total) * phase + endgame_part(total) * (_OPENING_FORCE - phase)
    score = blend // _OPENING_FORCE + _TEMPO
    if score >= 0:
        return _usable_lead(board, score, board.turn, own, enemy)
    return -_usable_lead(board, -score, board.turn ^ 1, enemy, own)


def _bishop_pair(census: i64) -> i64:
    return weight(25, 50) if count(census, BISHOP) >= 2 else 0


def _usable_lead(board: Board, lead: i64, color: i64, leader: i64, other: i64) -> i64:
    if not other and force(leader) >= 5:
        lead += mating_bonus(board, color, leader)
    return faded(board, lead * winning_chances(leader, other) // FULL_SCALE)


def faded(board: Board, lead: i64) -> i64:
    return lead * (_FADE_PLIES - min(board.halfmove_clock, 100)) // _FADE_PLIES
