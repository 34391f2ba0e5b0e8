"""`arbiter pgn`: checks PGN files, and prints them as tidy PGN or as JSON."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated, Literal, cast

from cyclopts import Parameter
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from rules.pgn import PgnGame, encoding_named, read_games, write_tidy
from services.v1.pgn_import import game_as_json

_CHUNK_BYTES = 1 << 16
_STDIN = Path("-")
_BROKEN_PIPE_EXIT_CODE = 141

Format = Literal["check", "pgn", "json"]


def _refuse_options(_type: object, files: list[Path]) -> None:
    """Refuses a misspelt option, which would pass for a file because a name may start with a hyphen."""
    for path in files:
        if str(path).startswith("-") and path != _STDIN and not path.exists():
            raise ValueError(f"{path} is neither an option nor a file.")


def _check_encoding(_type: object, name: str | None) -> None:
    if name is not None:
        encoding_named(name)


def pgn(
    files: Annotated[
        list[Path],
        Parameter(negative=(), allow_leading_hyphen=True, json_list=False, validator=_refuse_options),
    ],
    /,
    *,
    format: Format = "check",
    encoding: Annotated[str | None, Parameter(validator=_check_encoding)] = None,
) -> None:
    """Check PGN files, and print them as tidy PGN or as JSON.

    Exits with 1 if a game or a file could not be read, or a file holds no games. The other games are read
    all the same.

    Parameters
    ----------
    files
        The files to read, of any size and in any usual encoding; - is standard input.
    format
        What to print: check gives only the faults; pgn gives each good game with its comments and
        variations; json gives the tags and the main line of every game.
    encoding
        The files' encoding, such as windows-1251. Without it, each file's is guessed.
    """
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    run = _Run(format, console, encoding)
    try:
        run.read_all(files)
    except BrokenPipeError:
        # The reader has gone, as under `| head`. Without this, Python would fail again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(_BROKEN_PIPE_EXIT_CODE) from None
    except OSError as error:
        console.print(f"cannot write the output: {error.strerror}")
        raise SystemExit(1) from None
    if run.bad_games or run.bad_files:
        raise SystemExit(1)


@dataclass
class _Run:
    format: Format
    console: Console
    encoding: str | None = None
    encodings_used: set[str] = field(default_factory=set)
    games: int = 0
    bad_games: int = 0
    bad_files: int = 0
    annotated_games: int = 0

    def read_all(self, files: list[Path]) -> None:
        self._write_json(b'{"games":[')
        with self._progress() as progress:
            for path in files:
                self._read(path, progress)
        used = next(iter(self.encodings_used)) if len(self.encodings_used) == 1 else None
        self._write_json(b'\n],"encoding":%b}\n' % json.dumps(used).encode())
        sys.stdout.buffer.flush()
        if self.games:
            self.console.print(self._summary())

    def _progress(self) -> Progress:
        games_go_to_screen = self.format != "check" and sys.stdout.isatty()
        return Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            DownloadColumn(),
            TimeRemainingColumn(),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=games_go_to_screen or not self.console.is_terminal,
        )

    def _read(self, path: Path, progress: Progress) -> None:
        name = "standard input" if path == _STDIN else str(path)
        name = name if name.isprintable() else repr(name)  # A file's name may hold escape sequences too.
        bad_files, game = self.bad_files, None
        for game in read_games(self._chunks(path, name, progress), self.encoding):
            for fault in filter(None, [*game.warnings, game.error]):
                self.console.print(f"{name}: {fault}")
            self._write(game)
        if game is not None:
            self.encodings_used.add(game.encoding)
            if self.encoding is None and not game.encoding.startswith("utf"):
                self.console.print(f"{name}: read as {game.encoding}; if names look wrong, give --encoding")
        elif self.bad_files == bad_files:
            self.bad_files += 1
            self.console.print(f"{name}: holds no games")

    def _chunks(self, path: Path, name: str, progress: Progress) -> Iterator[bytes]:
        task = progress.add_task(name, total=None)
        try:
            with nullcontext(sys.stdin.buffer) if path == _STDIN else path.open("rb") as file:
                progress.update(task, total=None if path == _STDIN else path.stat().st_size or None)
                while chunk := cast(BufferedIOBase, file).read1(_CHUNK_BYTES):
                    progress.advance(task, len(chunk))
                    yield chunk
        except OSError as error:
            self.bad_files += 1
            self.console.print(f"{name}: cannot be read: {error.strerror}")
        finally:
            progress.remove_task(task)

    def _write(self, game: PgnGame) -> None:
        if self.format == "json":
            self._write_json((b",\n" if self.games else b"\n") + game_as_json(game))
        elif self.format == "pgn" and game.error is None:
            sys.stdout.buffer.write(write_tidy(game).encode())
        self.games += 1
        self.bad_games += game.error is not None
        self.annotated_games += game.annotated

    def _write_json(self, data: bytes) -> None:
        if self.format == "json":
            sys.stdout.buffer.write(data)

    def _summary(self) -> str:
        summary = f"{_games(self.games)}: {self.games - self.bad_games:,} good, {self.bad_games:,} bad."
        if self.format == "pgn" and self.bad_games:
            return f"{summary} Bad games are left out."
        if self.format == "json" and self.annotated_games:
            annotated = _games(self.annotated_games)
            return (
                f"{summary} JSON omits the comments and variations of {annotated}; --format pgn keeps them."
            )
        return summary


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
