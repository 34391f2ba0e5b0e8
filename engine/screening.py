"""The short searches behind a screening: an engine's first choice in a position, and what another move is worth.

The searches have fixed limits, and each game gets a fresh engine, so a game is always judged the same.
A change to a limit changes every player's figures, so it needs new norms: see `benchmarks/screening.py`.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from engine.analysis import OWN_ENGINE, name_of, search_external
from engine.blindness import Blindness
from engine.external import ExternalEngine, running_engine
from engine.hindsight import deep_score
from engine.network import Network
from engine.record import Record
from engine.search import Search
from engine.table import Table
from engine.tree import Tree
from rules.movegen import legal_moves

_EXTERNAL_LIMITS = "depth 10 nodes 50000"
# A screening runs only when the processor is idle, so on a busy machine even a short search takes long.
_EXTERNAL_PATIENCE_S = 60.0
_OWN_NODES = 4_000
# These budgets keep the longest game to about two seconds.
_EXTERNAL_NODES_A_GAME, _OWN_NODES_A_GAME = 750_000, 180_000


class Opinion(NamedTuple):
    best: str  # in UCI
    score: int  # from the mover's side
    is_hard: bool  # A search of one ply chooses another move.


class _External:
    def __init__(self, engine: ExternalEngine) -> None:
        self._engine, self.name, self.nodes_left = engine, name_of(engine), _EXTERNAL_NODES_A_GAME

    def opinion(self, record: Record) -> Opinion:
        at_a_glance, _ = self._search(record, "depth 1")
        best, score = self._search(record, _EXTERNAL_LIMITS)
        return Opinion(best, score, best != at_a_glance)

    def score_of(self, record: Record, move: str) -> int:
        return self._search(record, f"{_EXTERNAL_LIMITS} searchmoves {move}")[1]

    def _search(self, record: Record, limits: str) -> tuple[str, int]:
        move, score, nodes = search_external(self._engine, record, limits, _deadline_s())
        self.nodes_left -= nodes
        return move, score


class _Own:
    name = OWN_ENGINE

    def __init__(self) -> None:
        self._table, self._depth, self.nodes_left = Table(Network()), 1, _OWN_NODES_A_GAME

    def opinion(self, record: Record) -> Opinion:
        search = self._search(record, legal_moves(record.position.board()))
        goes_on, at_a_glance = search.deepen(), search.best_move
        while goes_on:
            goes_on = search.deepen()
        self.nodes_left -= search.nodes
        self._depth, best = search.depth, search.best_move
        return Opinion(record.position.uci(best), deep_score(search.score), best != at_a_glance)

    def score_of(self, record: Record, move: str) -> int:
        search = self._search(record, [record.position.parse_move(move)])
        while search.deepen() and search.depth < self._depth:
            pass
        self.nodes_left -= search.nodes
        return deep_score(search.score)

    def _search(self, record: Record, moves: list[int]) -> Search:
        tree = Tree(record.position.board(), record.earlier_keys, Blindness(0, 0), lambda: False)
        tree.table = self._table
        return Search(tree, dict.fromkeys(moves, 0), _OWN_NODES)


# An examiner serves one game. `score_of` goes on from the search of the last `opinion`, which must be of the same position.
Examiner = _External | _Own


@contextmanager
def examiner_of(uci_engine: str | None, *, chess960: bool = False) -> Iterator[Examiner]:
    """Starts the program, or without one the built-in engine. Raises EngineFailed."""
    if uci_engine is None:
        yield _Own()
        return
    with running_engine(uci_engine, _deadline_s()) as engine:
        if chess960:
            engine.set_option("UCI_Chess960", "true", _deadline_s())
        engine.new_game(_deadline_s())
        yield _External(engine)


def _deadline_s() -> float:
    return time.monotonic() + _EXTERNAL_PATIENCE_S
