"""Sets of squares as the bits of an int, and where each kind of piece steps from all of them at once."""

from collections.abc import Callable, Iterator

from rules.pieces import BISHOP, KING, KNIGHT, QUEEN, ROOK, WHITE

EVERYWHERE = (1 << 64) - 1

_NOT_A = EVERYWHERE ^ 0x0101010101010101
_NOT_H = EVERYWHERE ^ 0x8080808080808080


def _sideways(squares: int) -> int:
    return squares << 1 & _NOT_A | squares >> 1 & _NOT_H


def forward(squares: int, color: int) -> int:
    return squares << 8 & EVERYWHERE if color == WHITE else squares >> 8


def pawn_attacks(squares: int, color: int) -> int:
    return forward(_sideways(squares), color)


def _diagonal_steps(squares: int) -> int:
    beside = _sideways(squares)
    return beside << 8 & EVERYWHERE | beside >> 8


def _straight_steps(squares: int) -> int:
    return _sideways(squares) | squares << 8 & EVERYWHERE | squares >> 8


def king_steps(squares: int) -> int:
    beside = _sideways(squares)
    row = beside | squares
    return beside | row << 8 & EVERYWHERE | row >> 8


def _knight_jumps(squares: int) -> int:
    one = _sideways(squares)
    two = (squares << 1 & _NOT_A) << 1 & _NOT_A | (squares >> 1 & _NOT_H) >> 1 & _NOT_H
    return (one << 16 | two << 8) & EVERYWHERE | one >> 16 | two >> 8


# A slide is a series of single steps, so these are enough to find everywhere that a piece can go.
STEPS: dict[int, Callable[[int], int]] = {
    KNIGHT: _knight_jumps,
    BISHOP: _diagonal_steps,
    ROOK: _straight_steps,
    QUEEN: king_steps,
    KING: king_steps,
}


def flood(start: int, kind: int, allowed: int) -> int:
    """Returns the start, and every square that a piece reaches from it over allowed squares only."""
    step = STEPS[kind]
    reached = start
    while (grown := reached | step(reached) & allowed) != reached:
        reached = grown
    return reached


def each_square(squares: int) -> Iterator[int]:
    """Yields each square of the set, as a set of one."""
    while squares:
        lowest = squares & -squares
        yield lowest
        squares ^= lowest
