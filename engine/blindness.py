"""The weak levels' main fault, which is also people's: some moves simply do not occur to them."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from engine.weights import distance
from rules.board import Board
from rules.pieces import KNIGHT

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Blindness:
    """One turn's blind spots. A move that is missed is missed throughout that turn's search."""

    def __init__(self, percent: i64, salt: i64) -> None:
        self.percent = percent
        self._salt = salt & 0xFFFFFFF

    def overlooks(self, board: Board, move: i64) -> bool:
        mixed = (move * 40_503 + self._salt) & 0xFFFFFFF
        mixed = (mixed ^ mixed >> 13) * 1_540_483_477 & 0xFFFFFFF
        mixed = (mixed ^ mixed >> 15) * 1_540_483_477 & 0xFFFFFFF
        return (mixed >> 8) % 600 < self.percent * _obscurity(board, move)


def _obscurity(board: Board, move: i64) -> i64:
    """Rates how hard a move is to see: 6 on average, and more for long moves, retreats and knights' jumps."""
    origin = move & 63
    target = move >> 6 & 63
    obscurity = 2 * distance(origin, target) - 1
    if board.squares[origin] & 7 == KNIGHT:
        obscurity += 2
    if target >> 3 > origin >> 3 if board.turn else target >> 3 < origin >> 3:
        obscurity += 2
    return obscurity
