"""Squares (a1 = 0, b1 = 1, h8 = 63), and tables of where a piece goes from each.

The tables are lists because compiled code walks a list without an iterator. Nothing may change them.
"""

from typing import Final

from rules.errors import quoted

NO_SQUARE: Final = -1
FILE_NAMES: Final = "abcdefgh"
SQUARE_NAMES: Final = [file + rank for rank in "12345678" for file in FILE_NAMES]
_SQUARES_BY_NAME: Final = {name: square for square, name in enumerate(SQUARE_NAMES)}


def parse_square(text: str) -> int:
    square = _SQUARES_BY_NAME.get(text.strip().lower())
    if square is None:
        raise ValueError(f"{quoted(text)} is not a square: write one from a1 to h8")
    return square


def square_name(square: int) -> str:
    return SQUARE_NAMES[square]


def shade(square: int) -> int:
    """Returns 0 for a dark square, and 1 for a light one."""
    return (square ^ square >> 3) & 1


def _rays(square: int, directions: list[tuple[int, int]]) -> list[list[int]]:
    rays = []
    for file_step, rank_step in directions:
        ray = []
        file, rank = square % 8 + file_step, square // 8 + rank_step
        while 0 <= file < 8 and 0 <= rank < 8:
            ray.append(rank * 8 + file)
            file, rank = file + file_step, rank + rank_step
        if ray:
            rays.append(ray)
    return rays


def _steps(directions: list[tuple[int, int]]) -> list[list[int]]:
    return [[ray[0] for ray in _rays(square, directions)] for square in range(64)]


_STRAIGHT: Final = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_DIAGONAL: Final = [(1, 1), (1, -1), (-1, -1), (-1, 1)]

ROOK_RAYS: Final = [_rays(square, _STRAIGHT) for square in range(64)]
BISHOP_RAYS: Final = [_rays(square, _DIAGONAL) for square in range(64)]
KING_STEPS: Final = _steps(_STRAIGHT + _DIAGONAL)
KNIGHT_JUMPS: Final = _steps([(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)])
# Indexed by `color << 6 | square`.
PAWN_ATTACKS: Final = _steps([(-1, 1), (1, 1)]) + _steps([(-1, -1), (1, -1)])
