"""The arguments of UCI's `position`, `go` and `setoption`. What cannot be read is a ValueError."""

from dataclasses import dataclass

from engine.record import Record
from engine.timing import MOVES_TO_PLAN_FOR, allowance_ms
from rules import STARTING_FEN, WHITE, Position, RulesError

_NUMBERS = {"wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"}
_KEYWORDS = _NUMBERS | {"searchmoves", "ponder", "infinite"}


@dataclass(frozen=True, slots=True)
class Limits:
    think_ms: int | None
    depth: int | None
    nodes: int | None
    among: list[int]
    infinite: bool
    ponder: bool
    skipped: tuple[str, ...]  # why each bad entry of `searchmoves` was left out


def parse_position(words: list[str], chess960: bool) -> Record:
    end = words.index("moves") if "moves" in words else len(words)
    match words[:end]:
        case ["startpos"]:
            fen = STARTING_FEN
        case ["fen", *fields]:
            fen = " ".join(fields)
        case _:
            raise ValueError(
                "write position startpos or position fen FEN, then any moves after the word moves"
            )
    return Record(fen, words[end + 1 :], chess960=chess960)


def parse_option(words: list[str]) -> tuple[str, str]:
    """Returns the option's name and value, in lower case."""
    name, found, value = " ".join(words).lower().partition(" value ")
    if not found or not name.startswith("name "):
        raise ValueError("write setoption name NAME value VALUE")
    return name.removeprefix("name "), value


def parse_go(words: list[str], position: Position) -> Limits:
    fields: dict[str, list[str]] = {}
    values: list[str] = []
    for word in words:
        if word in _KEYWORDS:
            values = fields[word] = []
        else:
            values.append(word)
    numbers = {name: _number(name, values) for name, values in fields.items() if name in _NUMBERS}
    among, skipped = [], []
    for text in fields.get("searchmoves", []):
        try:
            among.append(position.parse_move(text))
        except RulesError as error:
            skipped.append(str(error))
    return Limits(
        think_ms=_think_ms(numbers, "w" if position.turn == WHITE else "b"),
        # A mate is searched to twice its depth, since reductions can hide it at its exact depth.
        depth=numbers.get("depth", 4 * numbers["mate"] if "mate" in numbers else None),
        nodes=numbers.get("nodes"),
        among=among,
        infinite="infinite" in fields,
        ponder="ponder" in fields,
        skipped=tuple(skipped),
    )


def _number(name: str, values: list[str]) -> int:
    try:
        return max(0, int(values[0]))  # A program that lets clocks overrun sends negative times.
    except (IndexError, ValueError):
        raise ValueError(f"{name} needs a whole number") from None


def _think_ms(numbers: dict[str, int], side: str) -> int | None:
    if "movetime" in numbers or f"{side}time" not in numbers:
        return numbers.get("movetime")
    moves_to_go = min(numbers.get("movestogo") or MOVES_TO_PLAN_FOR, MOVES_TO_PLAN_FOR)
    return allowance_ms(numbers[f"{side}time"], numbers.get(f"{side}inc", 0), moves_to_go)
