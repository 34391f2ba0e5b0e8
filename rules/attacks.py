"""Who attacks a square. These functions only read the 64 squares that they are given."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from rules.squares import BISHOP_RAYS, KING_STEPS, KNIGHT_JUMPS, PAWN_ATTACKS, ROOK_RAYS

if TYPE_CHECKING:
    from mypy_extensions import i64


def is_attacked_after(
    squares: bytearray, target: i64, by: i64, left: i64, also_left: i64, entered: i64
) -> bool:
    """Returns whether colour `by` would attack `target` after a move, without making that move.

    The squares `left` and `also_left` count as empty, and `entered` as holding a defender. Any of the three
    may be NO_SQUARE.
    """
    side = by << 3
    square: i64
    piece: i64
    for ray in BISHOP_RAYS[target]:
        for square in ray:
            if square == entered:
                break
            piece = squares[square]
            if piece and square != left and square != also_left:
                if piece == side | BISHOP or piece == side | QUEEN:
                    return True
                break
    for ray in ROOK_RAYS[target]:
        for square in ray:
            if square == entered:
                break
            piece = squares[square]
            if piece and square != left and square != also_left:
                if piece == side | ROOK or piece == side | QUEEN:
                    return True
                break
    for square in KNIGHT_JUMPS[target]:
        if squares[square] == side | KNIGHT and square != entered:
            return True
    for square in PAWN_ATTACKS[(by ^ 1) << 6 | target]:
        if squares[square] == side | PAWN and square != entered and square != also_left:
            return True
    for square in KING_STEPS[target]:  # noqa: SIM110 (a generator is slow when compiled)
        if squares[square] == side | KING:
            return True
    return False


def attackers_of_kind(squares: bytearray, target: i64, piece: i64) -> list[int]:
    """Returns the squares from which a piece of that kind and colour attacks `target`, pinned or not."""
    found: list[int] = []
    kind = piece & 7
    if kind == PAWN:
        _add_steppers(squares, PAWN_ATTACKS[(piece >> 3 ^ 1) << 6 | target], piece, found)
    elif kind == KNIGHT:
        _add_steppers(squares, KNIGHT_JUMPS[target], piece, found)
    elif kind == KING:
        _add_steppers(squares, KING_STEPS[target], piece, found)
    else:
        if kind != ROOK:
            _add_sliders(squares, BISHOP_RAYS[target], piece, found)
        if kind != BISHOP:
            _add_sliders(squares, ROOK_RAYS[target], piece, found)
    return found


def attackers(squares: bytearray, target: i64, by: i64) -> list[int]:
    """Returns the squares of all pieces of colour `by` that attack `target`, in rising order."""
    found: list[int] = []
    for kind in range(PAWN, KING + 1):
        found.extend(attackers_of_kind(squares, target, by << 3 | kind))
    found.sort()
    return found


def _add_steppers(squares: bytearray, steps: list[int], piece: i64, found: list[int]) -> None:
    square: i64
    for square in steps:
        if squares[square] == piece:
            found.append(square)


def _add_sliders(squares: bytearray, rays: list[list[int]], piece: i64, found: list[int]) -> None:
    square: i64
    for ray in rays:
        for square in ray:
            if squares[square]:
                if squares[square] == piece:
                    found.append(square)
                break


def pinned_squares(squares: bytearray, king: i64) -> i64:
    """Returns a bit for the square of each piece that is pinned to this king. Test with `>> square & 1`."""
    color: i64 = squares[king] >> 3
    return _pinned_on(squares, ROOK_RAYS[king], color, ROOK) | _pinned_on(
        squares, BISHOP_RAYS[king], color, BISHOP
    )


def _pinned_on(squares: bytearray, rays: list[list[int]], color: i64, slider: i64) -> i64:
    pinned: i64 = 0
    one: i64 = 1
    square: i64
    for ray in rays:
        shield: i64 = -1
        for square in ray:
            piece: i64 = squares[square]
            if not piece:
                continue
            if piece >> 3 != color:
                if shield >= 0 and (piece & 7 == slider or piece & 7 == QUEEN):
                    pinned |= one << shield
                break
            if shield >= 0:
                break
            shield = square
    return pinned
