"""The searching behind a review, a slice at a time.

Only plain values go in and out, so any process can take the next slice. The work goes from the game's end to
its start. Slices always end at the same plies, so the same game always gets the same findings.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from engine.external import START_UP_S, EngineFailed, ExternalEngine, running_engine
from engine.hindsight import DOUBTFUL_SHARES, Choice, best_choice
from engine.network import Network
from engine.proofs import proved_choice
from engine.record import Record
from engine.scores import DRAW, MATE, SLOWEST_MATE
from engine.table import Table
from rules import WHITE, Position, RulesError

OWN_ENGINE = "Arbiter"
NODES = 18_000  # the average budget for one position

_POSITIONS_A_SLICE = 6
# A short game has few later positions to learn from, so it gets the nodes of a game with this many positions.
_FEWEST_POSITIONS = 20
_EXTERNAL_LIMITS = "depth 14 nodes 2000000"
_EXTERNAL_SEARCH_S = 12.0

_log = logging.getLogger(__name__)


class Finding(NamedTuple):
    """What the analysis found in one position. The score is as in `engine.scores`, but always White's."""

    score: int
    best: str | None  # in UCI; None where there is no legal move


class Analysis(NamedTuple):
    engine: str = ""
    findings: tuple[Finding, ...] = ()  # in the game's order, up to its last position
    is_complete: bool = False
    nodes: int = 0  # the nodes that the built-in engine has spent so far


# A searcher takes a position, the move played there and the nodes spent so far. It returns its finding, and
# the nodes that it took.
_Searcher = Callable[[Record, Choice | None, int], tuple[Finding, int]]


def analyse_slice(
    fen: str,
    moves: Sequence[str],
    so_far: Analysis,
    *,
    chess960: bool = False,
    is_drawn: bool = False,
    uci_engine: str | None = None,
    nodes: int = NODES,
) -> Analysis:
    """Analyses a few more positions. Start from `Analysis()`, and repeat until the result is complete.

    `is_drawn` says that a rule ended the game as a draw, where an engine would play on.
    One engine judges the whole game: if `uci_engine` fails or has changed, the work starts again.
    Raises a RulesError for a bad FEN or move.
    """

    def begun_by(engine: str) -> Analysis:
        if so_far.engine == engine:
            return so_far
        return Analysis(engine, (Finding(DRAW, None),) if is_drawn else ())

    if uci_engine and so_far.engine != OWN_ENGINE:
        try:
            with _external(uci_engine, chess960) as (name, search):
                return _go_on(fen, moves, chess960, begun_by(name), search)
        except EngineFailed as error:
            _log.warning("the UCI engine failed, so the built-in one reviews this game: %s", error)
    return _go_on(
        fen, moves, chess960, begun_by(OWN_ENGINE), _own(nodes, max(len(moves) + 1, _FEWEST_POSITIONS))
    )


def _go_on(fen: str, moves: Sequence[str], chess960: bool, so_far: Analysis, search: _Searcher) -> Analysis:
    engine, findings, _, nodes = so_far
    for ply in range(len(moves) - len(findings), -1, -1)[:_POSITIONS_A_SLICE]:
        record = Record(fen, moves[:ply], chess960=chess960)
        position = record.position
        played = _played(position, moves[ply], findings[0]) if ply < len(moves) else None
        if not position.legal_uci():
            finding, spent = _finding(position, -MATE if position.checkers() else DRAW, None), 0
        elif proved := proved_choice(position, played):
            finding, spent = _finding(position, proved.score, position.uci(proved.move)), 0
        else:
            finding, spent = search(record, played, nodes)
        findings, nodes = (finding, *findings), nodes + spent
    return Analysis(engine, findings, len(findings) > len(moves), nodes)


def _played(position: Position, move: str, after: Finding) -> Choice:
    score = after.score if position.turn == WHITE else -after.score
    if abs(score) > SLOWEST_MATE:  # The mate is one ply further from this position.
        score -= 1 if score > 0 else -1
    return Choice(position.parse_move(move), score)


def _finding(position: Position, movers_score: int, best: str | None) -> Finding:
    return Finding(movers_score if position.turn == WHITE else -movers_score, best)


def _own(mean_nodes: int, positions: int) -> _Searcher:
    table = Table(Network())

    def search(record: Record, played: Choice | None, nodes_spent: int) -> tuple[Finding, int]:
        # The nodes that are left are divided into a few more shares than there are positions left, so that a
        # doubt about the first move cannot overspend.
        share = max(0, mean_nodes * positions - nodes_spent) // (len(record.moves) + DOUBTFUL_SHARES)
        # The share is capped to keep each slice short.
        best, nodes = best_choice(record, played, table, min(share, 2 * mean_nodes))
        return _finding(record.position, best.score, record.position.uci(best.move)), nodes

    return search


@contextmanager
def _external(command: str, chess960: bool) -> Iterator[tuple[str, _Searcher]]:
    started_by_s = time.monotonic() + START_UP_S
    with running_engine(command, started_by_s) as engine:
        if chess960:
            engine.set_option("UCI_Chess960", "true", started_by_s)

        def search(record: Record, _played: Choice | None, _nodes_spent: int) -> tuple[Finding, int]:
            deadline_s = time.monotonic() + _EXTERNAL_SEARCH_S
            engine.new_game(deadline_s)
            best, score, _ = search_external(engine, record, _EXTERNAL_LIMITS, deadline_s)
            return _finding(record.position, score, best), 0

        yield name_of(engine), search


def name_of(engine: ExternalEngine) -> str:
    return engine.name[:80] if engine.name not in ("", OWN_ENGINE) else "UCI engine"


def search_external(
    engine: ExternalEngine, record: Record, limits: str, deadline_s: float
) -> tuple[str, int, int]:
    """Returns the program's move, its score from the mover's side, and the nodes spent. Raises EngineFailed."""
    found = engine.search(record.initial_fen, record.moves, limits, deadline_s)
    try:
        move = record.position.uci(record.position.parse_move(found.move))
    except RulesError as error:
        raise EngineFailed(str(error)) from None
    return move, _score_of(found.cp, found.mate), found.nodes


def _score_of(cp: int | None, mate: int | None) -> int:
    if mate:
        plies = min(2 * abs(mate) - (mate > 0), MATE - SLOWEST_MATE)
        return MATE - plies if mate > 0 else plies - MATE
    if cp is None:
        raise EngineFailed("it gave no score")
    return max(1 - SLOWEST_MATE, min(SLOWEST_MATE - 1, cp))
