"""Whether the pieces on the board could ever give mate, wherever they stood."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rules.pieces import BISHOP, BLACK, KNIGHT, PAWN, QUEEN, ROOK, WHITE

if TYPE_CHECKING:
    from mypy_extensions import i64

# A side's material is a set of these bits. Black's are 8 places above White's.
PAWNS: Final = 1
KNIGHTS: Final = 2
SECOND_KNIGHT: Final = 4
DARK_BISHOPS: Final = 8
LIGHT_BISHOPS: Final = 16
ROOKS: Final = 32
QUEENS: Final = 64


def material_of(squares: bytearray) -> i64:
    material: i64 = 0
    square: i64
    for square in range(64):
        piece: i64 = squares[square]
        if not piece:
            continue
        kind = piece & 7
        side = piece & 8
        bit: i64 = 0
        if kind == PAWN:
            bit = PAWNS
        elif kind == KNIGHT:
            bit = SECOND_KNIGHT if material >> side & KNIGHTS else KNIGHTS
        elif kind == BISHOP:
            bit = LIGHT_BISHOPS if (square ^ square >> 3) & 1 else DARK_BISHOPS
        elif kind == ROOK:
            bit = ROOKS
        elif kind == QUEEN:
            bit = QUEENS
        material |= bit << side
    return material


def lacks_mating_material(material: i64, color: i64) -> bool:
    own = material >> (color << 3) & 255
    other = material >> ((color ^ 1) << 3) & 255
    if own == KNIGHTS:
        # The mated king needs a neighbour of its own side, and a queen there could always take the knight.
        return other & ~QUEENS == 0
    if own in (DARK_BISHOPS, LIGHT_BISHOPS):
        # The king's neighbours of the other shade must be filled, and a rook or queen there would interpose.
        return other & ~(own | ROOKS | QUEENS) == 0
    return own == 0


def is_insufficient(material: i64) -> bool:
    return lacks_mating_material(material, WHITE) and lacks_mating_material(material, BLACK)
