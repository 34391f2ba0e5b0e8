"""Which moves to try first: the remembered best, sound captures, killers, then the rest by their record."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.exchange import immediate_gain, loses_material
from engine.scores import MAX_PLY
from engine.weights import PLACEMENT, middlegame_part
from rules.board import Board

if TYPE_CHECKING:
    from mypy_extensions import i64

# A ranked move is `rank << RANK_SHIFT | move`, and the lowest rank goes first.
RANK_SHIFT: Final = 15
MOVE_MASK: Final = 0x7FFF

_SOUND_CAPTURE: Final = 4_000
_KILLER: Final = 4_100
FIRST_ORDINARY_RANK: Final = 4_200
_QUIET: Final = 10_000
_LOSING_CAPTURE: Final = 20_000
_MAX_HISTORY: Final = 4_096


def _capture_merit(board: Board, move: i64, gain: i64) -> i64:
    """Rates a capture: the biggest victim comes first, and for one victim the smallest attacker."""
    return gain - (board.squares[move & 63] & 7)


def sound_captures(board: Board, captures: list[int], least_gain: i64) -> list[int]:
    """Returns the captures as ranked moves, without those that gain too little to matter or lose material."""
    ranked: list[int] = []
    move: i64
    for move in captures:
        gain = immediate_gain(board, move)
        if gain >= least_gain and not loses_material(board, move, gain):
            ranked.append((_SOUND_CAPTURE - _capture_merit(board, move, gain)) << RANK_SHIFT | move)
    if len(ranked) > 1:
        ranked.sort()
    return ranked


@final
class Ordering:
    def __init__(self) -> None:
        self._killers = [0] * (2 * MAX_PLY + 2)
        self._history = [0] * (15 * 64)  # by `piece << 6 | target`

    def ranked(self, board: Board, moves: list[int], remembered: i64, ply: i64) -> list[int]:
        ranked: list[int] = []
        move: i64
        for move in moves:
            rank: i64 = 0 if move == remembered else self._rank(board, move, ply)
            ranked.append(rank << RANK_SHIFT | move)
        ranked.sort()
        return ranked

    def _rank(self, board: Board, move: i64, ply: i64) -> i64:
        gain = immediate_gain(board, move)
        if gain:
            base: i64 = _LOSING_CAPTURE if loses_material(board, move, gain) else _SOUND_CAPTURE
            return base - _capture_merit(board, move, gain)
        if move == self._killers[2 * ply]:
            return _KILLER
        if move == self._killers[2 * ply + 1]:
            return _KILLER + 1
        row: i64 = board.squares[move & 63] << 6
        target = move >> 6 & 63
        # A short search has little history, so a better square breaks the ties.
        arriving: i64 = PLACEMENT[row | target]
        step = middlegame_part(arriving - PLACEMENT[row | move & 63])
        return _QUIET - self._history[row | target] + (step if board.turn else -step)

    def reward(self, board: Board, move: i64, ranked: list[int], depth: i64, ply: i64) -> None:
        """Notes that a quiet move refuted the line, and that the quiet moves ranked before it did not."""
        if move != self._killers[2 * ply]:
            self._killers[2 * ply + 1] = self._killers[2 * ply]
            self._killers[2 * ply] = move
        bonus: i64 = min(16 * depth * depth, _MAX_HISTORY // 4)
        self._adjust(board, move, bonus, bonus)
        earlier: i64
        for earlier in ranked:
            if earlier & MOVE_MASK == move:
                break
            if not immediate_gain(board, earlier & MOVE_MASK):
                self._adjust(board, earlier & MOVE_MASK, -bonus, bonus)

    def _adjust(self, board: Board, move: i64, change: i64, size: i64) -> None:
        index = board.squares[move & 63] << 6 | move >> 6 & 63
        old: i64 = self._history[index]
        self._history[index] = old + change - old * size // _MAX_HISTORY
