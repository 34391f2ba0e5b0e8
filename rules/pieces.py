"""Colours and pieces. A piece is `kind | color << 3`, so its kind is `piece & 7`."""

from typing import Final

WHITE: Final = 0
BLACK: Final = 1

EMPTY: Final = 0
PAWN: Final = 1
KNIGHT: Final = 2
BISHOP: Final = 3
ROOK: Final = 4
QUEEN: Final = 5
KING: Final = 6

COLOR_NAMES: Final = ["White", "Black"]
KIND_NAMES: Final = ["", "pawn", "knight", "bishop", "rook", "queen", "king"]
PIECE_LETTERS: Final = ".PNBRQK..pnbrqk"
