"""The six fields of a FEN, from text that was typed, or copied out of an address, a page or a PGN file."""

import re
import unicodedata
from urllib.parse import unquote

from rules.errors import InvalidFen

_MAX_FEN_CHARACTERS = 256
_TIDY = re.compile(r"[A-Za-z1-8/]+[A-Za-z1-8] [wb] [-A-Za-z]+ [-a-h36]+ [0-9]+ [0-9]+")
_PLAIN = str.maketrans("_+‐‑‒–—−\\", "  ------/")
_AROUND = r"""\s"'`“”„‘’«»()<>"""
_WRAPPED = re.compile(
    rf"\[?\s*(?:(?:position )?fen\b\s*[:=]?)?[{_AROUND}]*(.*?)[{_AROUND}\].,]*", re.IGNORECASE | re.DOTALL
)
_IN_AN_ADDRESS = re.compile(r"https?://\S*?[/=]((?:[1-8a-z]{1,8}/){7}[1-8a-z]{1,8} [^?&#]*).*", re.IGNORECASE)
_VARIATION_SELECTORS = dict.fromkeys(range(0xFE00, 0xFE10))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SLASH = re.compile(r"\s*/\s*")
_SLASH_BEFORE_SIDE = re.compile(r"/\s+(?=(?:w|b|white|black)(?:\s|$))", re.IGNORECASE)
_EPD_OPERATIONS = re.compile(r"(?:[A-Za-z]\w*(?: [^;]*)?; ?)+")
_EPD_COUNTER = re.compile(r"\b(hmvc|fmvn) ([^;]*);")
_SIDES = {"white": "w", "black": "b"}


def split_fen(fen: str) -> list[str]:
    """Returns a FEN's six fields.

    Fields that are left out mean no castling, no en passant, and move 1. The side to move is never guessed.
    """
    if len(fen) > _MAX_FEN_CHARACTERS:
        raise InvalidFen(f"a FEN has at most {_MAX_FEN_CHARACTERS} characters, and this has {len(fen)}")
    if _TIDY.fullmatch(fen):
        return fen.split()
    fields = _without_operations(_plain(fen).split())
    if len(fields) == 1 and "/" in fields[0]:
        raise InvalidFen("the side to move is missing: add w or b after the pieces")
    if not 2 <= len(fields) <= 6:
        raise InvalidFen(
            "a FEN has 2 to 6 fields (pieces, side to move, castling, en passant, half-move clock, "
            f"move number), and this has {len(fields)}"
        )
    placement, turn, *rest = fields
    if len(rest) in (2, 3) and rest[-2].isdigit() and rest[-1].isdigit():
        # The dashes before the two counters were left out.
        rest[-2:-2] = ["-"] * (4 - len(rest))
    return [placement, _SIDES.get(turn.lower(), turn), *rest, *["-", "-", "0", "1"][len(rest) :]]


def _plain(fen: str) -> str:
    visible = "".join(letter for letter in unquote(fen) if unicodedata.category(letter) != "Cf")
    text = visible.translate(_FULL_WIDTH | _VARIATION_SELECTORS).translate(_PLAIN).strip()
    if address := _IN_AN_ADDRESS.fullmatch(text):
        text = address[1]
    match = _WRAPPED.fullmatch(text)
    assert match is not None
    return _SLASH.sub("/", _SLASH_BEFORE_SIDE.sub(" ", match[1]))


def _without_operations(fields: list[str]) -> list[str]:
    """Drops EPD operations such as `bm Nf3;`, which stand in place of the counters.

    Counters that the operations give are kept.
    """
    operations = " ".join(fields[4:])
    if not _EPD_OPERATIONS.fullmatch(operations):
        return " ".join(fields).removesuffix(";").split()
    counters = dict(_EPD_COUNTER.findall(operations))
    return [*fields[:4], counters.get("hmvc", "0"), counters.get("fmvn", "1")]
