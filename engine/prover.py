"""Proves forced mates by trying every move of both sides. Nothing is estimated.

Distances count the attacker's moves. Repetition and the fifty-move rule play no part, as in chess problems.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.board import Board
from rules.movegen import has_legal_move, legal_moves

if TYPE_CHECKING:
    from mypy_extensions import i64


def mating_moves(board: Board, within: i64) -> list[int]:
    """Returns every move that forces mate in at most `within` moves."""
    refutations = [0] * (within + 1)
    return [move for move in legal_moves(board) if _forces_mate(board, move, within, refutations)]


def shortest_mate(board: Board, within: i64) -> int | None:
    """Returns in how many moves the side to move forces mate, or None if it takes more than `within`."""
    refutations = [0] * (within + 1)
    distance: i64
    for distance in range(1, within + 1):
        if _can_mate(board, distance, refutations):
            return distance
    return None


def mates_after_check(board: Board, within: i64) -> bool:
    """Returns whether a check forces mate in `within` moves, at a tenth of the cost of trying all moves."""
    refutations = [0] * (within + 1)
    move: i64
    for move in legal_moves(board):
        undo = board.make(move)
        mates = board.in_check() and _is_lost(board, within - 1, refutations)
        board.unmake(move, undo)
        if mates:
            return True
    return False


def _can_mate(board: Board, within: i64, refutations: list[int]) -> bool:
    move: i64
    for move in legal_moves(board):  # noqa: SIM110 (a generator is slow when compiled)
        if _forces_mate(board, move, within, refutations):
            return True
    return False


def _forces_mate(board: Board, move: i64, within: i64, refutations: list[int]) -> bool:
    undo = board.make(move)
    mates = _is_lost(board, within - 1, refutations)
    board.unmake(move, undo)
    return mates


def _is_lost(board: Board, within: i64, refutations: list[int]) -> bool:
    """Returns whether the defender, to move, is mated now or within that many more attacking moves."""
    if within == 0:
        return board.in_check() and not has_legal_move(board)
    defences = legal_moves(board)
    if not defences:
        return board.in_check()
    # The defence that held against the last attacking move usually holds against this one too.
    if refutations[within] in defences:
        defences.remove(refutations[within])
        defences.insert(0, refutations[within])
    defence: i64
    for defence in defences:
        undo = board.make(defence)
        holds = not _can_mate(board, within, refutations)
        board.unmake(defence, undo)
        if holds:
            refutations[within] = defence
            return False
    return True
