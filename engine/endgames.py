"""What material alone says: the phase of the game, leads too small to win, and how to mate a lone king.

A census packs the count of each piece into one int, in four bits at `4 * piece`. In one side's census, the
counts are at `4 * kind`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.weights import distance
from rules.board import Board
from rules.pieces import BISHOP, KNIGHT, PAWN, QUEEN, ROOK
from rules.squares import shade

if TYPE_CHECKING:
    from mypy_extensions import i64

FULL_SCALE: Final = 16
_KNIGHT_AND_BISHOP: Final = 1 << 4 * KNIGHT | 1 << 4 * BISHOP
_TWO_KNIGHTS: Final = 2 << 4 * KNIGHT


def count(census: i64, kind: i64) -> i64:
    return census >> 4 * kind & 15


def force(census: i64) -> i64:
    """Returns the value of one side's pieces other than its pawns, counted in pawns."""
    minors = count(census, KNIGHT) + count(census, BISHOP)
    return 3 * minors + 5 * count(census, ROOK) + 9 * count(census, QUEEN)


def winning_chances(leader: i64, other: i64) -> i64:
    """Returns how much of its lead the leader can expect to use, out of FULL_SCALE."""
    if count(leader, PAWN):
        return FULL_SCALE
    if force(leader) <= 3 or leader == _TWO_KNIGHTS:
        return 0
    return FULL_SCALE if force(leader) - force(other) > 3 else 3


def mating_bonus(board: Board, color: i64, census: i64) -> i64:
    """Returns the bonus for driving a lone king to a corner that allows mate, and for closing in on it."""
    lone_king = board.king_square(color ^ 1)
    file = lone_king & 7
    rank = lone_king >> 3
    if census == _KNIGHT_AND_BISHOP:
        if shade(board.squares.index(color << 3 | BISHOP)):
            file = 7 - file
        cornered = 4 * max(7 - file - rank, file + rank - 7)
    else:
        cornered = 2 * (max(file, 7 - file) + max(rank, 7 - rank) - 8)
    return 300 + 10 * cornered + 20 * (7 - distance(board.king_square(color), lone_king))
