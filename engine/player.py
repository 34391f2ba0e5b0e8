"""The computer's move in a game. Only strings and numbers go in and out, so any process can be asked."""

import logging
import time

from engine.external import EngineFailed, running_engine
from engine.levels import MASTER_LEVEL, Level, level_numbered
from engine.record import Record
from engine.thinking import book_move, think
from engine.timing import MAX_THINK_MS, allowance_ms
from rules import RulesError

_log = logging.getLogger(__name__)

# With less time than this, another program might not even have started.
_LEAST_EXTERNAL_MS = 750
_MAX_EXTERNAL_SEARCH_MS = 2_000


def choose_move(
    fen: str,
    moves: list[str],
    *,
    chess960: bool,
    level: int,
    seed: int,
    remaining_ms: int | None,
    increment_ms: int,
    uci_engine: str | None = None,
) -> str:
    """Returns the level's move, in UCI, after `moves` from the initial `fen`.

    The same arguments give the same move, unless time cuts the search short or `uci_engine` plays.
    Raises ValueError for an unknown level, a bad FEN or move, or a position without a legal move.
    """
    started_s = time.monotonic()
    chosen = level_numbered(level)
    record = Record(fen, moves, chess960=chess960)
    if not record.position.legal_uci():
        raise ValueError(f"there is no legal move in {record.position.fen()}")
    think_ms = MAX_THINK_MS
    if remaining_ms is not None:
        think_ms = min(think_ms, allowance_ms(remaining_ms, increment_ms))
    deadline_s = started_s + think_ms / 1000
    move = None
    if uci_engine and level > MASTER_LEVEL and think_ms >= _LEAST_EXTERNAL_MS:
        move = book_move(record, chosen, seed) or _ask(uci_engine, record, chosen, think_ms)
    if move is None:
        move = think(record, chosen, seed, lambda: time.monotonic() >= deadline_s)
    return record.position.uci(move)


def _ask(command: str, record: Record, level: Level, think_ms: int) -> int | None:
    """Returns the external engine's move, or None if it gives no legal one in time.

    It gets three quarters of the time, so that the rest is left for the built-in engine.
    """
    deadline_s = time.monotonic() + 0.75 * think_ms / 1000
    try:
        with running_engine(command, deadline_s) as engine:
            if record.position.chess960:
                engine.set_option("UCI_Chess960", "true", deadline_s)
            engine.new_game(deadline_s)
            search_ms = min(_MAX_EXTERNAL_SEARCH_MS, max(1, int((deadline_s - time.monotonic()) * 1000 / 2)))
            limits = f"nodes {level.nodes} movetime {search_ms}"
            return record.position.parse_move(
                engine.best_move(record.initial_fen, record.moves, limits, deadline_s)
            )
    except (EngineFailed, RulesError) as error:
        _log.warning("the UCI engine failed, so the built-in one plays this move: %s", error)
        return None
