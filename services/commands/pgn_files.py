"""Reads the PGN files that a command is given, and reports their faults on standard error."""

import sys
from collections.abc import Generator, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated, cast

from cyclopts import Parameter
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from rules.pgn import PgnGame, encoding_named, read_games

_CHUNK_BYTES = 1 << 16
_STDIN = Path("-")


def _refuse_options(_type: object, files: list[Path]) -> None:
    """Refuses a misspelt option, which would pass for a file because a name may start with a hyphen."""
    for path in files:
        if str(path).startswith("-") and path != _STDIN and not path.exists():
            raise ValueError(f"{path} is neither an option nor a file.")


def _check_encoding(_type: object, name: str | None) -> None:
    if name is not None:
        encoding_named(name)


Files = Annotated[
    list[Path], Parameter(negative=(), allow_leading_hyphen=True, json_list=False, validator=_refuse_options)
]
Encoding = Annotated[str | None, Parameter(validator=_check_encoding)]


def plain_console(*, stderr: bool) -> Console:
    """Returns a console on which names and other text from a file stay text."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=stderr)


@dataclass
class PgnFiles:
    encoding: str | None
    console: Console = field(default_factory=lambda: plain_console(stderr=True))
    encodings_used: set[str] = field(default_factory=set)
    bad_games: int = 0
    bad_files: int = 0

    def read(self, files: list[Path], *, shows_progress: bool = True) -> Generator[tuple[str, PgnGame]]:
        """Yields every game, bad ones too, with the name of its file."""
        progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            DownloadColumn(),
            TimeRemainingColumn(),
            console=self.console,
            transient=True,
            redirect_stdout=False,
            disable=not (shows_progress and self.console.is_terminal),
        )
        with progress:
            for path in files:
                yield from self._read(path, progress)

    def _read(self, path: Path, progress: Progress) -> Iterator[tuple[str, PgnGame]]:
        name = "standard input" if path == _STDIN else str(path)
        name = name if name.isprintable() else repr(name)  # A file's name may hold escape sequences too.
        bad_files, game = self.bad_files, None
        for game in read_games(self._chunks(path, name, progress), self.encoding):
            for fault in filter(None, [*game.warnings, game.error]):
                self.console.print(f"{name}: {fault}")
            self.bad_games += game.error is not None
            yield name, game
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
