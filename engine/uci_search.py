"""One `go`, on a thread of its own, so that `stop` and `isready` are heard while it runs."""

import math
import threading
import time
from collections.abc import Callable

from engine.levels import Level
from engine.record import Record
from engine.scores import is_mate, moves_to_mate
from engine.search import MAX_DEPTH, Search
from engine.thinking import book_move, start_search
from engine.uci_commands import Limits

NO_MOVE = "0000"


class SearchThread(threading.Thread):
    def __init__(
        self, record: Record, level: Level, seed: int, limits: Limits, say: Callable[[str], None]
    ) -> None:
        super().__init__(daemon=True)
        self._record = record
        self._level = level
        self._seed = seed
        self._limits = limits
        self._say = say
        self._search: Search | None = None
        self._started_s = time.monotonic()
        self._deadline_s = math.inf
        self._may_answer = threading.Event()
        if not limits.ponder:
            self.start_clock()

    def start_clock(self) -> None:
        if not self._limits.infinite:
            if self._limits.think_ms is not None:
                self._deadline_s = time.monotonic() + self._limits.think_ms / 1000
            self._may_answer.set()

    def stop(self) -> None:
        self._deadline_s = -math.inf
        self._may_answer.set()
        self.join()

    def finish(self) -> None:
        """Waits for a search that will end by itself, and stops any other."""
        limits = self._limits
        is_bounded = self._level.level or (limits.think_ms, limits.depth, limits.nodes) != (None, None, None)
        if is_bounded and self._may_answer.is_set():
            self.join()
        self.stop()

    def run(self) -> None:
        position = self._record.position
        answer = position.uci(self._choose()) if position.legal_uci() else NO_MOVE
        self._may_answer.wait()
        self._say(f"bestmove {answer}")

    def _choose(self) -> int:
        limits = self._limits
        known = None if limits.among else book_move(self._record, self._level, self._seed)
        if known is not None:
            return known
        search = self._search = start_search(
            self._record, self._level, self._seed, self._should_stop, limits.among
        )
        last_depth = MAX_DEPTH if limits.depth is None else limits.depth
        if search.is_forced and limits.think_ms is not None:
            last_depth = 1
        while search.deepen() and search.depth < last_depth:
            self._report(search)
        if search.depth:
            self._report(search)
        return search.best_move

    def _should_stop(self) -> bool:
        nodes = self._limits.nodes
        if nodes is not None and self._search is not None and self._search.nodes >= nodes:
            return True
        return time.monotonic() >= self._deadline_s

    def _report(self, search: Search) -> None:
        elapsed_ms = max(1, int((time.monotonic() - self._started_s) * 1000))
        score = f"mate {moves_to_mate(search.score)}" if is_mate(search.score) else f"cp {search.score}"
        position = self._record.position
        line = []
        for move in search.principal_line():
            line.append(position.uci(move))
            position = position.after(move)
        self._say(
            f"info depth {search.depth} score {score} nodes {search.nodes} "
            f"nps {search.nodes * 1000 // elapsed_ms} time {elapsed_ms} pv {' '.join(line)}"
        )
