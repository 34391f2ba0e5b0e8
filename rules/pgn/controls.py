"""Removes from text what was meant for a terminal or a disk: escape sequences, padding and controls."""

import re
from collections.abc import Iterable, Iterator

_LONGEST_HELD_CHARACTERS = 1 << 16
# This matches ECMA-48's control sequences (colours), command strings (titles, links) and character sets.
_ESCAPE_SEQUENCE = re.compile(
    r"\x1b(?:\[[0-?]{0,64}+[ -/]?[@-~]|\][^\x07\x1b\n]{0,2048}+(?:\x07|\x1b\\)|[()][0AB])"
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]+")


def without_controls(texts: Iterable[str]) -> Iterator[str]:
    """Yields the texts without controls, except for tabs and line ends.

    An unfinished line waits for its rest, so that no escape sequence is cut in two.
    """
    held = ""
    for text in texts:
        text = held + text
        cut = text.rfind("\n") + 1
        if len(text) - cut > _LONGEST_HELD_CHARACTERS:
            cut = len(text)
        yield _cleaned(text[:cut])
        held = text[cut:]
    yield _cleaned(held)


def _cleaned(text: str) -> str:
    return _CONTROLS.sub(_stand_in, _ESCAPE_SEQUENCE.sub("", text))


def _stand_in(controls: re.Match[str]) -> str:
    """Controls may separate two moves or words, so they become a space, unless they pad a tag's value."""
    text, (start, end) = controls.string, controls.span()
    return "" if '"' in (text[start - 1 : start], text[end : end + 1]) else " "
