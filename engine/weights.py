"""What a piece is worth on each square, in centipawns. Every table here comes from a formula.

A weight has a middlegame and an endgame part. Both live in one int, so that one addition sums both.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

if TYPE_CHECKING:
    from mypy_extensions import i64

# These values, indexed by kind, are for judging trades. The king's only has to outweigh everything else.
PIECE_VALUES: Final = [0, 100, 325, 335, 510, 975, 10_000]


def weight(middlegame: i64, endgame: i64) -> i64:
    return middlegame + endgame * 65536


def endgame_part(packed: i64) -> i64:
    return (packed + 32768) >> 16


def middlegame_part(packed: i64) -> i64:
    return packed - endgame_part(packed) * 65536


def _inwardness(line: int) -> int:
    """Returns 0 for a file or rank on the edge, up to 3 for the middle two."""
    return min(line, 7 - line)


def _pawn(file: int, rank: int) -> int:
    centre = max(0, _inwardness(file) - 1)
    space = 5 * centre * min(rank - 1, 2) + 3 * max(0, rank - 3) ** 2
    blocks_own_pieces = 8 if centre == 2 and rank == 1 else 0
    return weight(78 + 3 * min(_inwardness(file), 2) + space - blocks_own_pieces, 104 + (rank - 1) ** 2)


def _knight(file: int, rank: int) -> int:
    rim = (3 - _inwardness(file)) ** 2 + (3 - _inwardness(rank)) ** 2
    return weight(335 - 5 * rim // 2 + 4 * min(rank, 5), 335 - 2 * rim)


def _bishop(file: int, rank: int) -> int:
    centrality = _inwardness(file) + _inwardness(rank)
    long_diagonal = 8 if _inwardness(file) == _inwardness(rank) else 0
    return weight(335 + 2 * centrality + long_diagonal - (12 if rank == 0 else 0), 325 + 3 * centrality)


def _rook(file: int, rank: int) -> int:
    seventh = 16 if rank == 6 else 0
    return weight(460 + 4 * _inwardness(file) + seventh - (8 if 0 < rank < 4 else 0), 560 + rank + seventh)


def _queen(file: int, rank: int) -> int:
    return weight(985 + 2 * _inwardness(file), 1000 + 6 * (_inwardness(file) + _inwardness(rank)) + 2 * rank)


def _king(file: int, rank: int) -> int:
    files_from_castled = abs(_inwardness(file) - 1)
    rim = (3 - _inwardness(file)) ** 2 + (3 - _inwardness(rank)) ** 2
    return weight(-16 * files_from_castled - 22 * min(rank, 4), 3 * min(rank, 5) - 4 * rim)


def _placement() -> list[int]:
    formulas = {PAWN: _pawn, KNIGHT: _knight, BISHOP: _bishop, ROOK: _rook, QUEEN: _queen, KING: _king}
    table = [0] * (15 * 64)
    for kind, formula in formulas.items():
        for square in range(64):
            value = formula(square & 7, square >> 3)
            table[kind << 6 | square] = value
            table[(8 | kind) << 6 | square ^ 56] = -value
    return table


# Each weight is a piece's material and square together, from White's side, indexed by `piece << 6 | square`.
PLACEMENT: Final = _placement()


def distance(one: i64, other: i64) -> i64:
    """Returns the distance between two squares, in king's moves."""
    files = (one & 7) - (other & 7)
    ranks = (one >> 3) - (other >> 3)
    return max(max(files, -files), max(ranks, -ranks))
