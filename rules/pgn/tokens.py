"""Splits PGN text into tokens through a window of fixed size, so a line or a file may be of any length."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.errors import quoted
from rules.pgn.decoding import NotText
from rules.pgn.glyphs import BRACKETED_MARKS_PATTERN, LEADING_MARKS
from rules.pgn.results import IRREGULAR_PATTERN, RESULT_PATTERN

# No token is longer, and this much text is always in view unless the file ends first.
_WINDOW_CHARACTERS = 1 << 16

_TOKEN = re.compile(
    rf"""
    (?P<space>[\s,\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]*+)
    (?: (?P<result>\*|{RESULT_PATTERN}(?![-–\w/])|\({RESULT_PATTERN}\)(?=[\ \t]*+(?:\n|$)))
      | (?P<number>(?!0000)[1-9][0-9]{{0,5}}(?:\ ?[.…]++|(?=\s))|0\.++(?!5\ ?[-–:]))
      | (?P<dots>[.…]++)
      | (?P<nag>\$[0-9]{{1,3}})
      | (?P<brace>\{{)
      | (?P<remark>(?:;|(?<![^\n\ufeff])%)[^\n]*+)
      | (?P<bracket>(?!{BRACKETED_MARKS_PATTERN})\[)
      | (?P<word>{IRREGULAR_PATTERN}(?![^\s{{;])
            | \(e\.?p\.?\) | {BRACKETED_MARKS_PATTERN}
            | [{LEADING_MARKS}]
            | [^\s,{{(\[;)$*\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]++(?:\([QRBN]\)[+\#!?]*+)?
            | \$)
      | (?P<open>\()
      | (?P<close>\))
    )?""",
    re.VERBOSE,
)
# This finds a result that is joined to a move, as in `Qh4#0-1` and `Rd81-0`. A joined `0-0` needs a sign such
# as + before it, to show where the move ends.
_JOINED_RESULT = re.compile(rf"(?<=[1-8OQRBN0+#!?†‡]){RESULT_PATTERN}$|(?<=[+#!?])0[-–:]0$")
_TAG_NAME = r"\[\s{0,80}+(\w[\w+#=:.-]{0,254}+)\s{0,80}+"
_TAG = re.compile(_TAG_NAME + r'"((?:[^"\\\n]|\\.)*+)"\s{0,80}+\]')
# A loose tag has quotes that are not escaped, a value that ends in a backslash, or a word processor's quotes.
_LOOSE_TAG = re.compile(
    _TAG_NAME + r"""["“”„'‘](.*?)["“”'’][ \t]*+\](?=[ \t]*+(?:$|[\[{;*\d]))""", re.MULTILINE
)
_ESCAPED = re.compile(r'\\([\\"])')
_COMMAND = re.compile(r"\[%[^\[\]\n]{0,255}+\]")
_TAG_LINE = re.compile(r'\n[ \t\ufeff]*+\[\w++ ++"')


class Token(NamedTuple):
    kind: str  # tag, comment, result, number, dots, nag, word, open, close, bad_tag or fault
    text: str  # the token as written; for a tag its name, and for a fault its cause
    line: int
    follows_blank_line: bool
    value: str = ""  # a tag's value, or the ; or % before a comment that runs to the end of its line


def tokenize(texts: Iterable[str]) -> Iterator[Token]:
    source = iter(texts)
    window, at, line, newlines = "", 0, 1, 0
    more = True
    while True:
        while more and len(window) - at < 2 * _WINDOW_CHARACTERS:
            text = next(source, None)
            more = text is not None
            kept = min(at, 1)  # One character is kept, since a % is an escape only at the start of a line.
            window, at = window[at - kept :] + (text or ""), kept
        match = _TOKEN.match(window, at, at + 2 * _WINDOW_CHARACTERS)
        if match is None or match.end() == at:
            return
        start = match.end("space")
        skipped = window.count("\n", at, start)
        line, newlines = line + skipped, newlines + skipped
        if match.lastgroup == "space" or start - at > _WINDOW_CHARACTERS:
            at = start
            continue
        kind, text, value, at = _finish(window, str(match.lastgroup), start, match.end())
        yield Token(kind, text, line, newlines > 1, value)
        line, newlines = line + window.count("\n", start, at), 0


def _finish(window: str, kind: str, start: int, end: int) -> tuple[str, str, str, int]:
    """Returns the kind, text, value and end of the token that starts here."""
    if kind == "brace":
        return _comment(window, end)
    if kind == "bracket":
        return _tag(window, start)
    if end - start >= _WINDOW_CHARACTERS:
        return (
            "fault",
            f"{quoted(window[start:end])} runs on for over {_WINDOW_CHARACTERS} characters",
            "",
            end,
        )
    if kind == "word" and end - start > 3 and (joined := _JOINED_RESULT.search(window, start + 2, end)):
        end = joined.start()
    if kind == "remark":
        return "comment", window[start + 1 : end], window[start], end
    return kind, window[start:end], "", end


def _comment(window: str, start: int) -> tuple[str, str, str, int]:
    limit = min(len(window), start + _WINDOW_CHARACTERS)
    if window.startswith("\\rtf", start):  # A whole RTF file would pass for one comment.
        raise NotText("the file is not PGN text but rich text: save it as plain text")
    close = window.find("}", start, limit)
    next_tags = _TAG_LINE.search(window, start, limit if close < 0 else close)
    # A comment may quote a tag. But if a { comes between that tag and the }, the } belongs to a later game.
    if next_tags and (close < 0 or window.find("{", next_tags.end(), close) >= 0):
        return "fault", "a comment is opened with { and never closed", "", next_tags.start()
    if close < 0:
        return "fault", f"a comment has no closing }} within {_WINDOW_CHARACTERS} characters", "", limit
    return "comment", window[start:close], "", close + 1


def _tag(window: str, start: int) -> tuple[str, str, str, int]:
    limit = start + _WINDOW_CHARACTERS
    if match := _TAG.match(window, start, limit) or _LOOSE_TAG.match(window, start, limit):
        return "tag", match[1], _ESCAPED.sub(r"\1", match[2]), match.end()
    if match := _COMMAND.match(window, start):
        return "comment", match[0], "", match.end()
    line_end = window.find("\n", start, limit)
    rest = window[start : limit if line_end < 0 else line_end]
    return "bad_tag", f'{quoted(rest)} is not a tag: write it like [White "Name"]', "", start + len(rest)
