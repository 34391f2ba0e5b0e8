"""A game as it was read from a file."""

from dataclasses import dataclass, field

from rules.position import Position

_MAX_WARNINGS = 10


@dataclass(slots=True)
class PgnGame:
    """One game of a file. If it has an `error`, it holds what came before the fault."""

    number: int  # the game's place in its file, from 1
    tags: dict[str, str] = field(default_factory=dict)
    start: Position | None = None  # None where the tags give no position that can be played
    end: Position | None = None
    moves: list[tuple[str, str]] = field(default_factory=list)  # the main line, as UCI and SAN
    clocks_ms: dict[int, int] = field(default_factory=dict)  # the mover's [%clk] after each ply that has one
    result: str = "*"
    error: str | None = None
    # A warning names something that was doubtful or skipped, but spoiled no move.
    warnings: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # the move text made tidy, with all its annotations
    annotated: bool = False  # The game has comments, variations or glyphs.
    # The encoding in which the file has been read so far. The last game's value holds for the whole file.
    encoding: str = "utf-8"

    def warn(self, warning: str) -> None:
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(warning)
