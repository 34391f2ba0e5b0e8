"""`arbiter puzzles generate`."""

import itertools
import secrets
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, TextIO

from cyclopts import Parameter, validators
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from engine.puzzles import Puzzle, mint_puzzle
from services.puzzles.stock import stock


def generate(
    count: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 10,
    *,
    output: Path | None = None,
    seed: int | None = None,
) -> None:
    """Find new mates in two and three in the engine's own games, and prove that each has one solution.

    Each puzzle is written as it is found, on one line: its FEN, a tab, and its solution.

    Parameters
    ----------
    count
        How many puzzles to make.
    output
        A file to add them to, in place of standard output. Puzzles that it holds are not repeated.
    seed
        The number of the first game, for a repeatable run. By default it is random.
    """
    try:
        known = {puzzle.diagram for puzzle in (*stock(), *_read(output))}
        puzzles = _new_puzzles(secrets.randbits(48) if seed is None else seed, known)
        with _open(output) as file, _progress_bar() as bar:
            for puzzle in bar.track(itertools.islice(puzzles, count), total=count, description="Minting"):
                # `sys.stdout` is looked up each time, since the bar replaces it to print lines above itself.
                print(puzzle.to_line(), file=file or sys.stdout, flush=True)
    except OSError as error:
        raise SystemExit(
            f"arbiter: cannot write to {output or 'standard output'}: {error.strerror}"
        ) from None


def _new_puzzles(first_seed: int, known: set[str]) -> Iterator[Puzzle]:
    for seed in itertools.count(first_seed):
        puzzle = mint_puzzle(seed)
        if puzzle and puzzle.diagram not in known:
            known.add(puzzle.diagram)
            yield puzzle


def _read(path: Path | None) -> list[Puzzle]:
    if path is None or not path.is_file():
        return []
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        return [Puzzle.from_line(line) for line in lines if line.strip()]
    except ValueError as error:
        raise SystemExit(f"arbiter: {path} is not a file of puzzles: {error}") from None


def _open(path: Path | None) -> AbstractContextManager[TextIO | None]:
    if path is None:
        return nullcontext()
    lacks_last_newline = path.is_file() and path.read_bytes()[-1:] not in (b"", b"\n")
    file = path.open("a", encoding="utf-8")
    if lacks_last_newline:
        file.write("\n")
    return file


def _progress_bar() -> Progress:
    console = Console(stderr=True, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, redirect_stdout=sys.stdout.isatty())
