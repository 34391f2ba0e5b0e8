"""Alpha-beta below the root: principal variation search, selective pruning, and quiescence."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, final

from engine.blindness import Blindness
from engine.exchange import immediate_gain, loses_material
from engine.ordering import FIRST_ORDINARY_RANK, MOVE_MASK, RANK_SHIFT, Ordering, sound_captures
from engine.scores import DRAW, INFINITE, MATE, MAX_PLY, SLOWEST_MATE, is_mate
from engine.table import AT_LEAST, AT_MOST, EXACT, Table, entry_move, entry_score, entry_settles
from rules.board import Board
from rules.movegen import has_legal_move, legal_captures, legal_moves
from rules.pieces import KING, PAWN

if TYPE_CHECKING:
    from mypy_extensions import i64

_NODES_BETWEEN_POLLS: Final = 128
_NO_LIMIT: Final = 1 << 60
# These are the most that a score is expected to swing by: for each ply left, and after a capture.
_MARGIN_A_PLY: Final = 85
_CAPTURE_MARGIN: Final = 160


@final
class Tree:
    """Searches the moves below the root. Once `stopped` is set, the scores that come back mean nothing."""

    def __init__(
        self, board: Board, earlier_keys: list[int], blindness: Blindness, should_stop: Callable[[], bool]
    ) -> None:
        self.board = board
        self.table = Table()
        self.ordering = Ordering()
        self.nodes: i64 = 0
        self.max_nodes: i64 = _NO_LIMIT
        self.stopped = False
        self._keys = earlier_keys.copy()
        self._blindness = blindness
        self._should_stop = should_stop

    def play(self, move: i64) -> i64:
        self.nodes += 1
        if self.nodes >= self.max_nodes or (self.nodes % _NODES_BETWEEN_POLLS == 0 and self._should_stop()):
            self.stopped = True
        self._keys.append(self.board.key)
        return self.board.make(move)

    def take_back(self, move: i64, undo: i64) -> None:
        self.board.unmake(move, undo)
        self._keys.pop()

    def overlooks(self, move: i64) -> bool:
        return self._blindness.percent > 0 and self._blindness.overlooks(self.board, move)

    def score(self, depth: i64, alpha: i64, beta: i64, ply: i64, in_check: bool) -> i64:
        board = self.board
        if self._is_draw(in_check):
            return DRAW
        if in_check:
            depth = max(depth, 0) + 1
        if depth <= 0 or ply >= MAX_PLY:
            return self._quiesce(alpha, beta, ply, in_check)
        if alpha >= MATE - ply - 1:  # A quicker mate is already known.
            return alpha
        entry = self.table.probe(board.key)
        is_scout = beta - alpha == 1
        if is_scout and entry_settles(entry, depth, beta, ply):
            return entry_score(entry, ply)
        standing: i64 = INFINITE
        if is_scout and not in_check and not is_mate(beta):
            standing = self.table.static_score(board)
            if standing >= beta and self._is_surely_enough(depth, standing, beta, ply):
                return beta
        if not entry and depth >= 4:  # With no remembered move to try first, a deep search is poor value.
            depth -= 1
        return self._best_move_score(depth, alpha, beta, ply, in_check, standing, entry_move(entry))

    def _is_draw(self, in_check: bool) -> bool:
        """Returns whether the position is drawn. One repetition counts, since it could be repeated again."""
        board = self.board
        if board.halfmove_clock >= 100:
            return not in_check or has_legal_move(board)
        known: i64 = len(self._keys)
        back: i64 = 4
        while back <= board.halfmove_clock and back <= known:
            if self._keys[known - back] == board.key:
                return True
            back += 2
        return False

    def _is_surely_enough(self, depth: i64, standing: i64, beta: i64, ply: i64) -> bool:
        """Returns whether the mover is so far ahead, even if they pass, that no move need be tried."""
        board = self.board
        if not _has_piece(board):  # With only pawns, zugzwang and stalemate are likely.
            return False
        if depth <= 4 and standing - _MARGIN_A_PLY * depth >= beta:
            return True
        if depth < 2:
            return False
        undo = board.make_null()
        score = -self.score(depth - 4 - depth // 5, -beta, 1 - beta, ply + 1, False)
        board.unmake_null(undo)
        return score >= beta

    def _best_move_score(
        self, depth: i64, alpha: i64, beta: i64, ply: i64, in_check: bool, standing: i64, remembered: i64
    ) -> i64:
        """`standing` is the static score, or INFINITE if no move may be pruned."""
        board = self.board
        ranked = self.ordering.ranked(board, legal_moves(board), remembered, ply)
        if not ranked:
            return ply - MATE if in_check else DRAW
        best: i64 = -INFINITE
        bound: i64 = AT_MOST
        tried: i64 = 0
        item: i64
        for item in ranked:
            move = item & MOVE_MASK
            if not in_check and self.overlooks(move):
                continue
            ordinary = tried > 0 and not in_check and item >> RANK_SHIFT >= FIRST_ORDINARY_RANK
            tried += 1
            if ordinary and best > -SLOWEST_MATE and self._is_futile(move, depth, alpha, standing, tried):
                continue
            reduction: i64 = _reduction(depth, tried, beta - alpha == 1) if ordinary else 0
            score = self.move_score(move, depth, alpha, beta, ply, tried == 1, reduction)
            if self.stopped:
                return DRAW
            best = max(best, score)
            if score > alpha:
                alpha, remembered, bound = score, move, EXACT
            if score >= beta:
                bound = AT_LEAST
                if not immediate_gain(board, move):
                    self.ordering.reward(board, move, ranked, depth, ply)
                break
        if not tried:
            return self.table.static_score(board)
        self.table.store(board.key, remembered, depth, bound, best, ply)
        return best

    def _is_futile(self, move: i64, depth: i64, alpha: i64, standing: i64, tried: i64) -> bool:
        """Near the leaves, a late, hopeless or losing move is worth a look only if it gives check."""
        if standing == INFINITE or depth > 4:
            return False
        board = self.board
        is_late = tried > 4 + 2 * depth * depth
        is_hopeless = standing + _MARGIN_A_PLY * (depth + 1) <= alpha
        if not (
            is_late
            or is_hopeless
            or (depth <= 2 and loses_material(board, move, immediate_gain(board, move)))
        ):
            return False
        undo = board.make(move)
        gives_check = board.in_check()
        board.unmake(move, undo)
        return not gives_check

    def move_score(
        self, move: i64, depth: i64, alpha: i64, beta: i64, ply: i64, is_first: bool, reduction: i64
    ) -> i64:
        """A move after the first must beat alpha in a narrow, maybe shallower, search to earn a full one."""
        undo = self.play(move)
        in_check = self.board.in_check()
        score = alpha + 1
        if reduction and not in_check:
            score = -self.score(depth - 1 - reduction, -alpha - 1, -alpha, ply + 1, in_check)
        if score > alpha and not is_first and not self.stopped:
            score = -self.score(depth - 1, -alpha - 1, -alpha, ply + 1, in_check)
        if (is_first or alpha < score < beta) and not self.stopped:
            score = -self.score(depth - 1, -beta, -alpha, ply + 1, in_check)
        self.take_back(move, undo)
        return score

    def _quiesce(self, alpha: i64, beta: i64, ply: i64, in_check: bool) -> i64:
        """Plays out the captures, so that no position is judged in the middle of a trade."""
        board = self.board
        if ply >= MAX_PLY:
            return self.table.static_score(board)
        if in_check:
            best = ply - MATE
            ranked = self.ordering.ranked(board, legal_moves(board), 0, ply)
        else:
            best = self.table.static_score(board)
            if best >= beta:
                return best
            ranked = sound_captures(board, legal_captures(board), alpha - best - _CAPTURE_MARGIN)
        item: i64
        for item in ranked:
            move = item & MOVE_MASK
            if not in_check and self.overlooks(move):
                continue
            undo = self.play(move)
            best = max(best, -self._quiesce(-beta, -max(alpha, best), ply + 1, board.in_check()))
            self.take_back(move, undo)
            if best >= beta or self.stopped:
                break
        return best


def _reduction(depth: i64, tried: i64, is_scout: bool) -> i64:
    if depth < 3 or tried <= 3:
        return 0
    plies: i64 = 1 + depth // 7
    if is_scout and tried > 7:
        plies += 1
    return min(plies, depth - 2)


def _has_piece(board: Board) -> bool:
    square: i64
    for square in range(64):
        piece: i64 = board.squares[square]
        if piece >> 3 == board.turn and PAWN < piece & 7 < KING:
            return True
    return False
