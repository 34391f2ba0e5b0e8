"""Durations as an operator types them, in the options of any command."""

import re

from services.errors import CannotStart

_UNIT_MS = {"ms": 1, "s": 1_000, "m": 60_000, "h": 3_600_000, "d": 86_400_000, "w": 604_800_000}
_DURATION = re.compile(
    r"(?P<number>[0-9]{1,9}(?:\.[0-9]+)?|\.[0-9]+)\s*"
    r"(?P<unit>(?P<ms>ms|msecs?|millis(?:ec(?:ond)?s?)?)"
    r"|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:rs?|ours?)?|d(?:ays?)?|w(?:eeks?)?)?"
)
_LONGEST_DURATION_MS = 1_000 * 365 * _UNIT_MS["d"]  # as good as for ever, and still a date


def duration_ms(text: str) -> int | None:
    """Reads `90d`, `1.5 hours` or `300ms`. Only 0 needs no unit."""
    typed = _DURATION.fullmatch(text.strip().lower())
    if typed is None:
        return None
    number = float(typed["number"])
    if typed["unit"] is None:
        return 0 if number == 0 else None
    return round(number * _UNIT_MS["ms" if typed["ms"] else typed["unit"][0]])


def parse_duration_ms(text: str, option: str) -> int:
    """Of a second or more. Raises CannotStart."""
    typed_ms = duration_ms(text) or 0
    if typed_ms < 1_000:
        raise CannotStart(f"{option} needs a number and a unit, as in 90d, 12h or 30m, from 1s: not {text!r}")
    return min(typed_ms, _LONGEST_DURATION_MS)
