"""Results as people write them: the standard's four, and the forfeits and penalties that it lacks."""

import re

from rules.pieces import WHITE
from rules.position import Position

_DASH = "[-‐‑‒–—−]"
_TO = r"\ ?[-‐‑‒–—−:]\ ?"
_HALF = r"(?:1/2|½|0[.,]5)"
_FORFEIT_WORD = r"(?i:forfeit(?:ed)?|forfait|forf|default|def|walkover|w[/.]?o|kampflos|kl?|ff?)\.?"
_FORFEIT_NOTE = rf"(?:\ ?(?:{_FORFEIT_WORD}|\({_FORFEIT_WORD}\)))"

# The tokenizer uses these two patterns. `1F-0F` and `1-0 ff` are wins by forfeit.
RESULT_PATTERN = rf"(?:1[Ff]?{_TO}0|0[Ff]?{_TO}1|{_HALF}{_TO}{_HALF}|1/2|½){_FORFEIT_NOTE}?"
IRREGULAR_PATTERN = (
    rf"(?:(?:0[Ff]?{_TO}0|{_HALF}{_TO}0|0{_TO}{_HALF}){_FORFEIT_NOTE}?"
    rf"|(?:\+|{_DASH})(?:[-‐‑‒–—−:/]|\ [-‐‑‒–—−:/]\ )(?:\+|{_DASH}))"
)

_IRREGULAR = re.compile(IRREGULAR_PATTERN)
_RESULTS = {"1-0": "1-0", "0-1": "0-1", "½-½": "1/2-1/2", "½": "1/2-1/2", "*": "*"}
_SIGNS = {"+-": "+/-", "-+": "-/+", "--": "0-0"}
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in ((rf"(?<=\w){_FORFEIT_NOTE}(?!\w)", ""), (_HALF, "½"), (_TO, "-"), (" ", ""))
]


def parse_result(text: str) -> str | None:
    """Returns one of the standard's four results, or None for text such as `+/-`."""
    return _RESULTS.get(text) or _RESULTS.get(plain_result(text))


def plain_result(text: str) -> str:
    """Returns one form for every spelling of a result: `0:0`, `0F-0F` and `-/-` all give `0-0`."""
    text = text.strip()
    if text.startswith("("):
        text = text.strip("()")
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return _SIGNS.get(text[::2] if text[1:-1] in ("-", "/") else text, text)


def is_irregular(text: str) -> bool:
    """Returns whether the text could be a result that the standard lacks, such as `0-0` or `+/-`."""
    return _IRREGULAR.fullmatch(text) is not None


def contradiction(result: str, end: Position) -> str | None:
    """Returns how the last position contradicts the result, or None if it does not."""
    if result == "*":
        return None
    ending = end.ending(claim_draws=True)
    if ending == "checkmate":
        winner, due = ("Black", "0-1") if end.turn == WHITE else ("White", "1-0")
        return None if result == due else f"{winner} has given mate"
    if ending in ("stalemate", "insufficient_material", "dead_position") and result != "1/2-1/2":
        return f"the last position is drawn ({ending.replace('_', ' ')})"
    return None
