"""Iterative deepening at the root."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.ordering import MOVE_MASK
from engine.scores import INFINITE, MATE, is_mate
from engine.table import entry_move
from engine.tree import Tree
from rules.movegen import legal_moves

if TYPE_CHECKING:
    from mypy_extensions import i64

MAX_DEPTH: Final = 64


@final
class Search:
    """One search. Call `deepen` until it returns False. `best_move` is a legal move even before that."""

    def __init__(self, tree: Tree, biases: dict[int, int], max_nodes: int, to_beat: int = -INFINITE) -> None:
        """`biases` has the moves to choose from, each with the centipawns by which it is misjudged.

        While no move scores more than `to_beat`, `score` equals `to_beat` and `best_move` means nothing.
        """
        self._to_beat = to_beat
        self._tree = tree
        self._biases = biases
        self._max_nodes = max_nodes
        self._moves = [item & MOVE_MASK for item in tree.ordering.ranked(tree.board, list(biases), 0, 0)]
        self.depth = 0
        self.score = 0

    @property
    def best_move(self) -> int:
        return self._moves[0]

    @property
    def is_forced(self) -> bool:
        return len(self._moves) == 1

    @property
    def nodes(self) -> int:
        return self._tree.nodes

    def deepen(self) -> bool:
        """Searches one ply deeper, and returns whether it is worth going on."""
        self._search_root(self.depth + 1)
        if self._tree.stopped:
            return False
        self.depth += 1
        # The budget binds from the second ply on, so that even the smallest budget looks at every move once.
        self._tree.max_nodes = self._max_nodes
        has_proved_mate = is_mate(self.score) and MATE - abs(self.score) < self.depth
        return self.depth < MAX_DEPTH and self.nodes < self._max_nodes and not has_proved_mate

    def _search_root(self, depth: i64) -> None:
        # The best move so far goes first, so whatever beats it in an unfinished pass is better still.
        tree = self._tree
        best: i64 = self._to_beat
        for index, move in enumerate(self._moves.copy()):
            bias: i64 = self._biases[move]
            alpha = best if is_mate(best) else best - bias
            reduction: i64 = 1 if depth >= 3 and index >= 4 and not tree.board.is_capture(move) else 0
            score = tree.move_score(move, depth, alpha, INFINITE, 0, index == 0, reduction)
            if tree.stopped:
                return
            if score > alpha:
                best = score if is_mate(score) else score + bias
                self.score = score
                self._moves.insert(0, self._moves.pop(index))
            elif index == 0:
                self.score = best

    def principal_line(self) -> list[int]:
        """Returns the best move, and the play that is expected after it."""
        board = self._tree.board.copy()
        line: list[int] = []
        move = self.best_move
        while len(line) < max(self.depth, 1) and move in legal_moves(board):
            line.append(move)
            board.make(move)
            move = entry_move(self._tree.table.probe(board.key))
        return line
