"""`arbiter pgn`: checks PGN files, and prints them as tidy PGN or as JSON."""

import json
import os
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rules.pgn import PgnGame, write_tidy
from services.commands.pgn_files import Encoding, Files, PgnFiles
from services.commands.progress import counted
from services.v1.pgn_import import game_as_json

_BROKEN_PIPE_EXIT_CODE = 141

Format = Literal["check", "pgn", "json"]


def pgn(
    files: Files,
    /,
    *,
    format: Format = "check",
    encoding: Encoding = None,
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
    reading = PgnFiles(encoding)
    try:
        _Run(format, reading).read_all(files)
    except BrokenPipeError:
        # The reader has gone, as under `| head`. Without this, Python would fail again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(_BROKEN_PIPE_EXIT_CODE) from None
    except OSError as error:
        reading.console.print(f"cannot write the output: {error.strerror}")
        raise SystemExit(1) from None
    if reading.bad_games or reading.bad_files:
        raise SystemExit(1)


@dataclass
class _Run:
    format: Format
    reading: PgnFiles
    games: int = 0
    annotated_games: int = 0

    def read_all(self, files: list[Path]) -> None:
        self._write_json(b'{"games":[')
        games_go_to_screen = self.format != "check" and sys.stdout.isatty()
        with closing(self.reading.read(files, shows_progress=not games_go_to_screen)) as games:
            for _, game in games:
                self._write(game)
        encodings = self.reading.encodings_used
        used = next(iter(encodings)) if len(encodings) == 1 else None
        self._write_json(b'\n],"encoding":%b}\n' % json.dumps(used).encode())
        sys.stdout.buffer.flush()
        if self.games:
            self.reading.console.print(self._summary())

    def _write(self, game: PgnGame) -> None:
        if self.format == "json":
            self._write_json((b",\n" if self.games else b"\n") + game_as_json(game))
        elif self.format == "pgn" and game.error is None:
            sys.stdout.buffer.write(write_tidy(game).encode())
        self.games += 1
        self.annotated_games += game.annotated

    def _write_json(self, data: bytes) -> None:
        if self.format == "json":
            sys.stdout.buffer.write(data)

    def _summary(self) -> str:
        bad_games = self.reading.bad_games
        summary = f"{counted(self.games, 'game')}: {self.games - bad_games:,} good, {bad_games:,} bad."
        if self.format == "pgn" and bad_games:
            return f"{summary} Bad games are left out."
        if self.format == "json" and self.annotated_games:
            annotated = counted(self.annotated_games, "game")
            return (
                f"{summary} JSON omits the comments and variations of {annotated}; --format pgn keeps them."
            )
        return summary
