"""Asks another program for a move over UCI. Every wait has a deadline, and no process is left behind."""

import os
import re
import selectors
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

OWN = "own"  # the choice of the built-in engine, where an option could name a program
START_UP_S = 10.0
MAX_LINE_BYTES = 65_536

# The guard is a shell that leads the engine's process group, and kills that group when its own input closes.
# The kernel closes the input even if this process is killed outright, and the group includes whatever a
# wrapper script has started.
_GUARD = ("/bin/sh", "-c", "read _; kill -s KILL 0")
_SCORE = re.compile(r" score (cp|mate) (-?[0-9]{1,6})\b(?! \w+bound)")
_NODES = re.compile(r" nodes ([0-9]{1,15})")
_NOT_THE_BEST_LINE = re.compile(r" multipv (?!1\b)|^info string")


class SearchResult(NamedTuple):
    """The answer to one `go`. `cp` or `mate` is the last exact score, for the side to move."""

    move: str
    cp: int | None
    mate: int | None
    nodes: int  # 0 if the program does not say


class EngineFailed(ValueError):
    """The program did not start, exited, or gave no answer in time."""


class ExternalEngine:
    """A running UCI program. Deadlines are readings of `time.monotonic`."""

    def __init__(self, to_engine: int, from_engine: int) -> None:
        self._to_engine = to_engine
        self._from_engine = from_engine
        self._unread = b""
        self.name = ""
        os.set_blocking(to_engine, False)

    def greet(self, deadline_s: float) -> None:
        self._send("uci", deadline_s)
        while (words := self._read_words(deadline_s)) != ["uciok"]:
            if words[:2] == ["id", "name"]:
                self.name = " ".join(words[2:])

    def set_option(self, name: str, value: str, deadline_s: float) -> None:
        self._send(f"setoption name {name} value {value}", deadline_s)

    def new_game(self, deadline_s: float) -> None:
        self._send("ucinewgame\nisready", deadline_s)
        while self._read_words(deadline_s) != ["readyok"]:
            pass

    def best_move(self, fen: str, moves: Sequence[str], limits: str, deadline_s: float) -> str:
        """Returns the program's answer to `go LIMITS`. The caller must check that it is a legal move."""
        return self.search(fen, moves, limits, deadline_s).move

    def search(self, fen: str, moves: Sequence[str], limits: str, deadline_s: float) -> SearchResult:
        history = f" moves {' '.join(moves)}" if moves else ""
        self._send(f"position fen {fen}{history}\ngo {limits}", deadline_s)
        score: dict[str, int] = {}
        nodes = 0
        while (words := self._read_words(deadline_s))[:1] != ["bestmove"]:
            line = " ".join(words)
            if (match := _SCORE.search(line)) and not _NOT_THE_BEST_LINE.search(line):
                score = {match[1]: int(match[2])}
            if match := _NODES.search(line):
                nodes = int(match[1])
        return SearchResult(words[1] if len(words) > 1 else "", score.get("cp"), score.get("mate"), nodes)

    def _send(self, text: str, deadline_s: float) -> None:
        unsent = f"{text}\n".encode()
        while unsent:
            _wait_for(self._to_engine, selectors.EVENT_WRITE, deadline_s)
            try:
                unsent = unsent[os.write(self._to_engine, unsent) :]
            except OSError:
                raise EngineFailed("it exited") from None

    def _read_words(self, deadline_s: float) -> list[str]:
        while b"\n" not in self._unread:
            _wait_for(self._from_engine, selectors.EVENT_READ, deadline_s)
            chunk = os.read(self._from_engine, MAX_LINE_BYTES)
            if not chunk:
                raise EngineFailed("it exited")
            self._unread = self._unread[-MAX_LINE_BYTES:] + chunk
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").split()


def _wait_for(descriptor: int, event: int, deadline_s: float) -> None:
    with selectors.DefaultSelector() as selector:
        selector.register(descriptor, event)
        left_s = deadline_s - time.monotonic()
        if left_s <= 0 or not selector.select(left_s):
            raise EngineFailed("it did not answer in time")


def _arguments(command: str) -> list[str]:
    # A path may hold spaces or quotes, so it is tried whole before it is split.
    whole = os.path.expanduser(command)  # noqa: PTH111 (Path would drop a leading "./")
    if shutil.which(whole):
        return [whole]
    try:
        program, *arguments = shlex.split(command)
    except ValueError:
        raise EngineFailed("it is neither a path nor a command") from None
    return [os.path.expanduser(program), *arguments]  # noqa: PTH111


def _spawn(arguments: Sequence[str], process_group: int) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            arguments, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, process_group=process_group
        )
    except OSError as error:
        raise EngineFailed(f"it did not start ({error.strerror})") from None


@contextmanager
def running_engine(command: str, deadline_s: float) -> Iterator[ExternalEngine]:
    """Starts and greets the program that a path or a command names, and ends it afterwards."""
    arguments = _arguments(command)
    with ExitStack() as stack:
        guard = stack.enter_context(_spawn(_GUARD, process_group=0))
        process = stack.enter_context(_spawn(arguments, process_group=guard.pid))
        stack.callback(process.kill)
        assert process.stdin is not None and process.stdout is not None
        engine = ExternalEngine(process.stdin.fileno(), process.stdout.fileno())
        engine.greet(deadline_s)
        yield engine


def check_engine(command: str) -> str:
    """Returns the name of the UCI engine that `command` starts. Raises ValueError if it does not work."""
    deadline_s = time.monotonic() + START_UP_S
    try:
        with running_engine(command, deadline_s) as engine:
            engine.new_game(deadline_s)
            return engine.name or command
    except EngineFailed as error:
        raise ValueError(f"cannot use {command!r} as a UCI engine: {error}") from None


def analysis_engine(choice: str | None) -> str | None:
    """Returns the command for reviews and screening, or None for the built-in engine.

    Without a choice that is Stockfish, if it is installed. Debian puts it in a folder that few have on PATH.
    """
    if choice is None:
        return shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
    return None if choice == OWN else choice
