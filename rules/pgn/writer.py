"""Games in the PGN standard's export format."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.fen import STARTING_FEN
from rules.pgn.game import PgnGame
from rules.pgn.results import parse_result
from rules.pieces import WHITE
from rules.position import Position

# Each value of the Result tag, and what ends the move text with it. The standard lacks 0-0, a loss for both
# sides, and other readers take those characters in the move text for castling.
_END_MARKS = {"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2", "*": "*", "0-0": "*"}

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
_MAX_LINE_CHARACTERS = 79
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_COMMENT_WORD = re.compile(r"(?:\[%[^\[\]]{0,60}+\]|\S)++")
_NOT_IN_TAG_NAMES = re.compile("[^A-Za-z0-9_]")


class Note(NamedTuple):
    """What an analysis says of one move. The evaluation is White's view after it."""

    cp: int | None = None
    mate: int | None = None  # in moves; negative if Black mates
    nag: int | None = None
    remark: str = ""
    better: int | None = None  # a better move, which was legal in the position before this one


def write_game(
    tags: Mapping[str, str],
    start: Position,
    moves: Sequence[int],
    clocks_ms: Sequence[int] | None = None,
    notes: Sequence[Note] = (),
) -> str:
    """Returns a game's PGN, ending in a blank line. `clocks_ms` has the mover's time after each move."""
    return _format_game(tags, start, _movetext(start, moves, clocks_ms or (), notes))


def write_tidy(game: PgnGame) -> str:
    """Returns the PGN of a game that was read without error, with all its tags and annotations."""
    if game.error is not None or game.start is None:
        raise ValueError(f"game {game.number} was not read whole")
    tags = {**game.tags, "Result": game.result}
    written = game.tags.get("Result", "*")
    # A result such as +/- or 1-0 ff says more than the standard's four can.
    says_more = parse_result(written) is None or any(map(str.isalpha, written))
    if written.strip(" ?") and says_more:
        tags["OriginalResult"] = written
    return _format_game(tags, game.start, game.words)


class Movetext:
    """The move text of a game that grows, kept in wrapped lines so that writing it again costs little."""

    def __init__(self) -> None:
        self._text = bytearray()
        self._ends = array("I")  # where each move's words end in the text

    def add(self, before: Position, san: str, clock_ms: int | None) -> None:
        is_numbered = before.turn == WHITE or not self._text or self._text.endswith(b"}")
        self._add_word(f"{move_number(before)} {san}" if is_numbered else san)
        if clock_ms is not None:
            self._add_word(f"{{[%clk {_format_clock(clock_ms)}]}}")
        self._ends.append(len(self._text))

    def cut(self, plies: int) -> None:
        self._text, self._ends = self._first(plies), self._ends[:plies]

    def write_game(self, tags: Mapping[str, str], start: Position, plies: int) -> str:
        """Returns what the function `write_game` gives for the first `plies` moves."""
        return _format_game(tags, start, self._first(plies).decode().splitlines())

    def _first(self, plies: int) -> bytearray:
        return self._text[: self._ends[plies - 1] if plies else 0]

    def _add_word(self, word: str) -> None:
        if self._text:
            fits = len(self._text) - self._text.rfind(b"\n") + len(word) <= _MAX_LINE_CHARACTERS
            word = (" " if fits else "\n") + word
        self._text.extend(word.encode())


def comment_words(text: str) -> list[str]:
    """Returns a comment in pieces, between which a line may be broken."""
    text = " ".join(_CONTROLS.sub(" ", text).split())
    if "}" in text:  # Only a comment that runs to the end of its line can hold a }.
        return [f"; {text}\n"]
    return _COMMENT_WORD.findall(f"{{{text}}}")


def _format_game(tags: Mapping[str, str], start: Position, words: Iterable[str]) -> str:
    """Returns the tags, then the words of the move text and the result, wrapped into lines."""
    complete = _complete_tags(tags, start)
    lines = [_format_tag(name, value) for name, value in complete.items()]
    # The standard wants the seven tags of the roster first, and the others in ASCII order.
    header = "".join(lines[: len(_ROSTER)] + sorted(lines[len(_ROSTER) :]))
    return header + "\n" + "".join(_wrap([*words, _END_MARKS[complete["Result"]]])) + "\n"


def move_number(position: Position) -> str:
    return f"{position.move_number()}{'.' if position.turn == WHITE else '...'}"


def _complete_tags(tags: Mapping[str, str], start: Position) -> dict[str, str]:
    complete = {**_ROSTER, **tags}
    for name, unknown in _ROSTER.items():
        complete[name] = complete[name] or unknown
    if complete["Result"] not in _END_MARKS:
        raise ValueError(f"the Result tag must be one of {', '.join(_END_MARKS)}")
    if start.chess960:
        complete["Variant"] = "Chess960"
    if start.chess960 or start.fen() != STARTING_FEN or "FEN" in complete:
        complete["SetUp"] = "1"
        complete["FEN"] = start.fen()
    return complete


def _format_tag(name: str, value: str) -> str:
    escaped = _CONTROLS.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{_NOT_IN_TAG_NAMES.sub("_", name)} "{escaped}"]\n'


def _movetext(
    position: Position, moves: Sequence[int], clocks_ms: Sequence[int], notes: Sequence[Note]
) -> Iterator[str]:
    interrupted = True  # Black's move repeats the number at the start, and after an annotation
    for index, move in enumerate(moves):
        after = position.after(move)
        san = position.san(move, after)
        yield f"{move_number(position)} {san}" if position.turn == WHITE or interrupted else san
        clock = f"[%clk {_format_clock(clocks_ms[index])}]" if index < len(clocks_ms) else ""
        if index < len(notes):
            words = list(_annotations(position, notes[index], clock))
        else:
            words = [f"{{{clock}}}"] if clock else []
        yield from words
        position, interrupted = after, bool(words)


def _annotations(before: Position, note: Note, clock: str) -> Iterator[str]:
    if note.nag is not None:
        yield f"${note.nag}"
    evaluation = f"#{note.mate}" if note.mate else "" if note.cp is None else f"{note.cp / 100:.2f}"
    if comment := " ".join(filter(None, [evaluation and f"[%eval {evaluation}]", clock, note.remark])):
        yield from comment_words(comment)
    if note.better is not None:
        yield from ("(", f"{move_number(before)} {before.san(note.better, before.after(note.better))}", ")")


def _format_clock(clock_ms: int) -> str:
    seconds, milliseconds = divmod(max(0, clock_ms), 1000)
    fraction = f".{milliseconds:03}".rstrip("0") if milliseconds else ""
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}{fraction}"


def _wrap(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line and (len(line) + 1 + len(word) > _MAX_LINE_CHARACTERS or line.endswith("\n")):
            yield line.rstrip("\n") + "\n"
            # Readers skip a line that starts with %, and some take one that starts with [ for a tag.
            line = " " + word if word.startswith(("%", "[")) else word
        else:
            line = f"{line} {word}" if line else word
    yield line + "\n"
