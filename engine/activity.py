"""What one side's pieces do: the squares that they reach, their threats, and their aim at the king."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.pawns import FILE_A, pawn_attacks, pawn_weight, shelter_weight
from engine.weights import weight
from rules.board import Board
from rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from rules.squares import BISHOP_RAYS, KNIGHT_JUMPS, ROOK_RAYS

if TYPE_CHECKING:
    from mypy_extensions import i64

_MAX_KING_DANGER: Final = 450


def _mobility(usual: int, middlegame: int, endgame: int) -> list[int]:
    """Returns a piece's weights by how many squares it reaches.

    A square short of the usual count costs twice what an extra square earns.
    """
    surpluses = [count - usual if count > usual else 2 * (count - usual) for count in range(28)]
    return [weight(middlegame * surplus // 2, endgame * surplus // 2) for surplus in surpluses]


_MOBILITY: Final = [[], [], _mobility(4, 5, 5), _mobility(5, 6, 6), _mobility(6, 3, 6), _mobility(10, 2, 4)]
# For each pair of squares, whether the second is next to a king on the first, or nearly.
_KING_ZONES: Final = bytes(
    [
        abs(max(1, min(6, king & 7)) - (square & 7)) <= 1
        and abs(max(1, min(6, king >> 3)) - (square >> 3)) <= 1
        for king in range(64)
        for square in range(64)
    ]
)

# `_survey` sums three counts in one int.
_REACHED: Final = 1
_NEAR_KING: Final = 1 << 8
_THREATENED: Final = 1 << 16


def _survey(squares: bytes, targets: list[int], piece: i64, guarded: i64, enemy_king: i64) -> i64:
    """Returns the packed counts along a ray, up to the first piece, or over all of a knight's jumps."""
    counts: i64 = 0
    target: i64
    for target in targets:
        if _KING_ZONES[enemy_king << 6 | target]:
            counts += _NEAR_KING
        other: i64 = squares[target]
        if not other:
            counts += _REACHED & ~(guarded >> target)
            continue
        if (other ^ piece) & 8:
            counts += _REACHED
            if ROOK <= other & 7 < KING and other & 7 > piece & 7:
                counts += _THREATENED
        if piece & 7 != KNIGHT:
            break
    return counts


def _survey_piece(squares: bytes, square: i64, piece: i64, guarded: i64, enemy_king: i64) -> i64:
    if piece & 7 == KNIGHT:
        return _survey(squares, KNIGHT_JUMPS[square], piece, guarded, enemy_king)
    counts: i64 = 0
    if piece & 7 != ROOK:
        for ray in BISHOP_RAYS[square]:
            counts += _survey(squares, ray, piece, guarded, enemy_king)
    if piece & 7 != BISHOP:
        for ray in ROOK_RAYS[square]:
            counts += _survey(squares, ray, piece, guarded, enemy_king)
    return counts


def _open_file_weight(square: i64, own_pawns: i64, enemy_pawns: i64) -> i64:
    file: i64 = FILE_A << (square & 7)
    if own_pawns & file:
        return 0
    return weight(12, 6) if enemy_pawns & file else weight(28, 8)


def side_weight(board: Board, squares: bytes, color: i64, own_pawns: i64, enemy_pawns: i64) -> i64:
    """Returns the weight of everything in one side's position besides material and placement."""
    enemy_king = board.king_square(color ^ 1)
    guarded = pawn_attacks(enemy_pawns, color ^ 1)
    total = shelter_weight(board.king_square(color), color, own_pawns, enemy_pawns)
    attackers: i64 = 0
    pressure: i64 = 0
    square: i64
    for square in range(64):
        piece: i64 = squares[square]
        kind = piece & 7
        if not piece or piece >> 3 != color or kind == KING:
            continue
        if kind == PAWN:
            total += pawn_weight(board, square, color, own_pawns, enemy_pawns)
            continue
        counts = _survey_piece(squares, square, piece, guarded, enemy_king)
        total += _MOBILITY[kind][counts & 255] + (counts >> 16) * weight(28, 22)
        if guarded >> square & 1:
            total -= weight(38, 28)
        if kind == ROOK:
            total += _open_file_weight(square, own_pawns, enemy_pawns)
        if counts >> 8 & 255:
            attackers += 1
            pressure += (counts >> 8 & 255) + (3 if kind == QUEEN else 1)
    # An attack grows much faster than the number of pieces in it.
    return total + weight(min(pressure * pressure * min(attackers, 4) // 5, _MAX_KING_DANGER), 0)
