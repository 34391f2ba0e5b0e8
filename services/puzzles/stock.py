"""The puzzles that ship with Arbiter. Puzzle i is for FIRST_DAY + i days, so the file may only grow."""

from datetime import date
from functools import cache
from importlib.resources import files

from engine.puzzles import Puzzle

FIRST_DAY = date(2025, 12, 1)


@cache
def stock() -> tuple[Puzzle, ...]:
    text = files("services.puzzles").joinpath("stock.tsv").read_text(encoding="ascii")
    return tuple(Puzzle.from_line(line) for line in text.splitlines())
