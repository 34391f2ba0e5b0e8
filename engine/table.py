"""The transposition table: what the search has learnt about each position, in one int."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.evaluation import evaluate
from engine.network import Network
from engine.scores import INFINITE, is_mate
from rules.board import Board

if TYPE_CHECKING:
    from mypy_extensions import i64

AT_LEAST: Final = 1
AT_MOST: Final = 2
EXACT: Final = 3

# A full table takes about 100 MB. Only an analysis without a limit fills it.
_MAX_ENTRIES: Final = 500_000


@final
class Table:
    def __init__(self, network: Network | None = None) -> None:
        self._network = network
        self._entries: dict[int, int] = {}
        self._static_scores: dict[int, int] = {}

    def static_score(self, board: Board) -> i64:
        """Returns the position's cached evaluation, which is the network's if the table has one."""
        key: int = board.key ^ board.halfmove_clock
        score = self._static_scores.get(key, INFINITE)
        if score == INFINITE:
            if len(self._static_scores) >= _MAX_ENTRIES:
                self._static_scores.clear()
            score = evaluate(board) if self._network is None else self._network.evaluate(board)
            self._static_scores[key] = score
        return score

    def probe(self, key: i64) -> i64:
        """Returns a position's entry. A missing one is 0, which has no move and settles nothing."""
        return self._entries.get(key, 0)

    def store(self, key: i64, move: i64, depth: i64, bound: i64, score: i64, ply: i64) -> None:
        if len(self._entries) >= _MAX_ENTRIES:
            self._entries.clear()
        # A mate's distance is stored as from this position, since another path may reach it at another ply.
        if is_mate(score):
            score += ply if score > 0 else -ply
        self._entries[key] = move | bound << 15 | depth << 17 | (score + INFINITE) << 25


def entry_move(entry: i64) -> i64:
    return entry & 0x7FFF


def entry_score(entry: i64, ply: i64) -> i64:
    score = (entry >> 25) - INFINITE
    if is_mate(score):
        score -= ply if score > 0 else -ply
    return score


def entry_settles(entry: i64, depth: i64, beta: i64, ply: i64) -> bool:
    """Returns whether the entry already tells on which side of `beta` a search of this depth would end."""
    if entry >> 17 & 255 < depth:
        return False
    needed: i64 = AT_LEAST if entry_score(entry, ply) >= beta else AT_MOST
    return entry >> 15 & needed != 0
