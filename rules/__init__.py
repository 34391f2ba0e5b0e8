"""The laws of chess: positions, moves, notation and endings. Pure: it does no I/O.

An engine works on `rules.board` and `rules.movegen`. PGN is in `rules.pgn`.
"""

from rules.chess960 import chess960_fen
from rules.errors import RulesError
from rules.fen import STARTING_FEN
from rules.pieces import BLACK, WHITE
from rules.position import Position
from rules.squares import parse_square, square_name

__all__ = [
    "BLACK",
    "STARTING_FEN",
    "WHITE",
    "Position",
    "RulesError",
    "chess960_fen",
    "parse_square",
    "square_name",
]
