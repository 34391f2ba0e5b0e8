"""The built-in engine's search for a review, which goes from a game's end to its start.

The score of the move played is therefore known from all that followed it, and the search only looks for a
better move.
"""

from collections import Counter
from typing import NamedTuple

from engine.blindness import Blindness
from engine.judgement import winning_chances
from engine.record import Record
from engine.scores import INFINITE, is_mate
from engine.search import Search
from engine.table import Table
from engine.tree import Tree
from rules.movegen import legal_moves

# A short search rates a lead lower than a deep search does. Scores are multiplied by this, since a loss of
# winning chances is judged on the deep search's scale.
_SCALE = 1.3
# Most moves lose nothing, so they get only part of their share of nodes. A move in doubt gets several shares.
_USUAL_SHARES = 0.5
DOUBTFUL_SHARES = 4
_DOUBTFUL_LOSS = 0.08


class Choice(NamedTuple):
    move: int
    score: int  # from the mover's side


def best_choice(record: Record, played: Choice | None, table: Table, share: int) -> tuple[Choice, int]:
    """Returns the best move and the nodes spent on it. `share` is a position's average budget of nodes."""
    board = record.position.board()
    others = [move for move in legal_moves(board) if played is None or move != played.move]
    if played is not None and not others:
        return played, 0
    # Nobody claimed the fifty-move draw, so the game could run to seventy-five moves.
    if board.halfmove_clock >= 100:
        board.halfmove_clock -= 50
    tree = Tree(board, _repeated_keys(record), Blindness(0, 0), lambda: False)
    tree.table = table
    to_beat = -INFINITE if played is None else _scaled(played.score, 1 / _SCALE)
    search = Search(tree, dict.fromkeys(others, 0), share * DOUBTFUL_SHARES, to_beat)
    while search.deepen() or tree.stopped:
        loss = winning_chances(deep_score(search.score)) - winning_chances(deep_score(to_beat))
        is_doubtful = played is None or loss >= _DOUBTFUL_LOSS
        tree.max_nodes = int(share * (DOUBTFUL_SHARES if is_doubtful else _USUAL_SHARES))
        if tree.nodes >= tree.max_nodes:
            break
        tree.stopped = False  # The pass hit the old budget, but a new doubt may have raised it.
    if played is not None and search.score <= to_beat:
        return played, tree.nodes
    return Choice(search.best_move, deep_score(search.score)), tree.nodes


def _repeated_keys(record: Record) -> list[int]:
    """Returns the earlier positions' keys, with 0 for each position that has occurred only once.

    Players can return to such a position without giving away a draw.
    """
    counts = Counter(record.earlier_keys)
    return [key if counts[key] > 1 else 0 for key in record.earlier_keys]


def deep_score(score: int) -> int:
    """Returns a short search's score on the scale of a deep search."""
    return _scaled(score, _SCALE)


def _scaled(score: int, factor: float) -> int:
    return score if is_mate(score) else round(score * factor)
