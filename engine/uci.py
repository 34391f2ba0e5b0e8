"""The engine's side of the Universal Chess Interface."""

import secrets
import threading
from collections.abc import Callable, Iterable

from engine.levels import LEVELS, Level
from engine.record import Record
from engine.uci_commands import parse_go, parse_option, parse_position
from engine.uci_search import NO_MOVE, SearchThread
from rules import STARTING_FEN

_UNLIMITED = Level(0, "Unlimited", 0, nodes=1 << 60, overlook_percent=0, misjudgement_cp=0, book_plies=0)
_LEVELS_BY_VALUE = {str(level.level): level for level in (_UNLIMITED, *LEVELS)}

_GREETING = (
    "id name Arbiter",
    "id author the Arbiter project",
    f"option name Level type spin default 0 min 0 max {len(LEVELS)}",
    "option name UCI_Chess960 type check default false",
    "uciok",
)


def speak_uci(lines: Iterable[str], write_line: Callable[[str], None]) -> None:
    """Obeys the lines until `quit`. If the lines just end, a search that has a limit may finish first."""
    session = _Session(write_line)
    try:
        for line in lines:
            if not session.obey(line.removeprefix("\ufeff").split()):
                return
        session.finish_search()
    finally:
        session.stop_search()


class _Session:
    def __init__(self, write_line: Callable[[str], None]) -> None:
        self._write_line = write_line
        self._writing = threading.Lock()
        self._level = _UNLIMITED
        self._chess960 = False
        self._seed = secrets.randbits(64)
        self._record: Record | None = Record(STARTING_FEN)
        self._thread: SearchThread | None = None
        self._handlers: dict[str, Callable[[list[str]], None]] = {
            "uci": lambda _: self._say(*_GREETING),
            "isready": lambda _: self._say("readyok"),
            "debug": lambda _: None,
            "ucinewgame": self._new_game,
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "ponderhit": self._ponder_hit,
            "stop": lambda _: self.stop_search(),
        }

    def obey(self, words: list[str]) -> bool:
        """Obeys one line, and returns False for `quit`. UCI says to skip unknown words before a command."""
        for index, word in enumerate(words):
            if word == "quit":
                return False
            if word in self._handlers:
                try:
                    self._handlers[word](words[index + 1 :])
                except ValueError as error:
                    self._say(f"info string {word}: {error}")
                    if word == "go":  # Whoever sent `go` is waiting for a move.
                        self._say(f"bestmove {NO_MOVE}")
                return True
        if words:
            self._say(f"info string unknown command {words[0][:40]!a}")
        return True

    def stop_search(self) -> None:
        if self._thread:
            self._thread.stop()

    def finish_search(self) -> None:
        if self._thread:
            self._thread.finish()

    def _say(self, *lines: str) -> None:
        with self._writing:
            for line in lines:
                self._write_line(line)

    def _new_game(self, _: list[str]) -> None:
        self._seed = secrets.randbits(64)

    def _set_option(self, words: list[str]) -> None:
        match parse_option(words):
            case "level", value if value in _LEVELS_BY_VALUE:
                self._level = _LEVELS_BY_VALUE[value]
            case "uci_chess960", ("true" | "false") as value:
                self._chess960 = value == "true"
            case _:
                raise ValueError(f"the options are Level (0 to {len(LEVELS)}) and UCI_Chess960 (true, false)")

    def _set_position(self, words: list[str]) -> None:
        self._record = None  # If the new position is refused, a move for the previous one would only mislead.
        self._record = parse_position(words, self._chess960)

    def _go(self, words: list[str]) -> None:
        self.finish_search()
        if self._record is None:
            raise ValueError("the last position was refused")
        limits = parse_go(words, self._record.position)
        self._say(*(f"info string searchmoves: {reason}" for reason in limits.skipped))
        self._thread = SearchThread(self._record, self._level, self._seed, limits, self._say)
        self._thread.start()

    def _ponder_hit(self, _: list[str]) -> None:
        if self._thread:
            self._thread.start_clock()
