"""Pawn structure and the king's shelter. A set of pawns is an int with a bit for each square."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.weights import distance, weight
from rules.board import Board

if TYPE_CHECKING:
    from mypy_extensions import i64

# A file's mask has only the six ranks that a pawn can stand on, which keeps every mask a machine integer.
FILE_A: Final = 0x0001010101010100
_FILE_H: Final = FILE_A << 7


def _ahead(color: int, square: int) -> int:
    ranks = range(1, square >> 3) if color else range((square >> 3) + 1, 7)
    return sum([1 << (8 * rank + (square & 7)) for rank in ranks])


def beside(mask: i64) -> i64:
    return (mask & ~FILE_A) >> 1 | (mask & ~_FILE_H) << 1


# The squares ahead of a pawn on its file, indexed by `color << 6 | square`.
AHEAD: Final = [_ahead(index >> 6, index & 63) for index in range(128)]


def pawn_attacks(pawns: i64, color: i64) -> i64:
    return beside(pawns) >> 8 if color else beside(pawns) << 8


def pawn_weight(board: Board, square: i64, color: i64, own: i64, enemy: i64) -> i64:
    ahead: i64 = AHEAD[color << 6 | square]
    rank = 7 - (square >> 3) if color else square >> 3
    total: i64 = 0
    if not own & beside(FILE_A << (square & 7)):
        total -= weight(10, 12)
    elif (pawn_attacks(own, color) | beside(own)) >> square & 1:
        total += weight(2 + 2 * rank, 2 * rank)
    if own & ahead:
        total -= weight(8, 18)
    elif not enemy & (ahead | beside(ahead)):
        total += _passed_weight(board, square, color, rank)
    return total


def _passed_weight(board: Board, square: i64, color: i64, rank: i64) -> i64:
    stop = square - 8 if color else square + 8
    urgency = rank * (rank - 1)
    escort = 2 * distance(board.king_square(color ^ 1), stop) - distance(board.king_square(color), stop)
    freedom: i64 = 2 if board.squares[stop] else 3
    return weight(freedom * urgency * 2 // 3, 8 + freedom * urgency + escort * urgency // 2)


def shelter_weight(king: i64, color: i64, own: i64, enemy: i64) -> i64:
    """Returns the cost of missing or far-advanced pawns on the three files before the king."""
    middle = king & 56 | max(1, min(6, king & 7))
    near: i64 = AHEAD[color << 6 | middle]
    cost: i64 = 0
    side: i64
    for side in range(3):
        file = near << side >> 1
        if not own & file:
            cost += 22 if enemy & file else 32
        elif not own & file & ~(file >> 8 if color else file << 8):
            cost += 14 if own & file & (file >> 16 if color else file << 16) else 7
    return weight(-cost, 0)
