"""What the tags of a game mean: where it starts, and how it ended."""

import re

from rules.errors import InvalidFen, RulesError, quoted
from rules.fen import STARTING_FEN
from rules.position import Position

_KNOWN_NAMES = {
    name.lower(): name
    for name in ("Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant")
}
_STANDARD = {"", "standard", "chess", "normal", "classical", "orthodox", "fromposition"}
_CHESS960 = {
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "wildfr",
    "freestyle",
}
_STARTING_POSITION = Position.from_fen(STARTING_FEN)
_RESULTS = {"1-0": "1-0", "0-1": "0-1", "½-½": "1/2-1/2", "½": "1/2-1/2", "*": "*"}
_HALF = re.compile(r"1/2|0[.,]5")
_DASH = re.compile(r" ?[-–—‑−:] ?")


def tag_name(written: str) -> str:
    return _KNOWN_NAMES.get(written.lower(), written)


def parse_result(text: str) -> str | None:
    """One of the standard's four results, or None for text such as `+/-`."""
    return _RESULTS.get(_DASH.sub("-", _HALF.sub("½", text.strip())))


def starting_position(tags: dict[str, str]) -> Position:
    variant = "".join(filter(str.isalnum, tags.get("Variant", "").lower()))
    if variant not in _STANDARD | _CHESS960:
        raise RulesError(f"the variant {quoted(tags['Variant'])} is neither standard chess nor Chess960")
    fen = tags.get("FEN", "").strip()
    if not fen and variant in _STANDARD:
        return _STARTING_POSITION
    try:
        return _from_fen(fen or STARTING_FEN, variant in _CHESS960)
    except InvalidFen as error:
        raise InvalidFen(f"the FEN tag is wrong: {error}") from None


def _from_fen(fen: str, chess960: bool) -> Position:
    try:
        return Position.from_fen(fen, chess960)
    except InvalidFen:
        # Some programs leave out the Variant tag, and only the castling rights show that it is Chess960.
        return Position.from_fen(fen, chess960=True)
