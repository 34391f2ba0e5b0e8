"""Durations as an operator types them, in the options of any command."""

import re

from clocks.time_control import DAY_MS
from services.errors import CannotStart

_UNITS = (  # each unit's spellings, and its length in milliseconds
    (r"ms|msecs?|millis(ec(ond)?s?)?", 1),
    (r"s(ec(ond)?s?)?", 1_000),
    (r"m(in(ute)?s?)?", 60_000),
    (r"h(rs?|ours?)?", 3_600_000),
    (r"d(ays?)?", DAY_MS),
    (r"w(ks?|eeks?)?", 7 * DAY_MS),
    (r"mo(n(th)?)?s?", 30 * DAY_MS),
    (r"y(rs?|ears?)?", 365 * DAY_MS),
)
_PRINTED_UNITS_MS = {"d": DAY_MS, "h": 3_600_000, "min": 60_000, "s": 1_000, "ms": 1}
_DURATION = re.compile(r"\s*(?P<number>[0-9]{1,9}(?:\.[0-9]+)?|\.[0-9]+)\s*(?P<unit>[A-Za-z]*)\s*")
_LONGEST_DURATION_MS = 1_000 * 365 * DAY_MS  # This is as good as for ever, and still gives a valid date.


def duration_ms(text: str) -> int | None:
    """Reads `90d`, `1.5 hours` or `300ms`. Only 0 needs no unit. `M` is refused as ambiguous."""
    typed = _DURATION.fullmatch(text)
    if typed is None or typed["unit"] == "M":
        return None
    number = float(typed["number"])
    for spellings, unit_ms in _UNITS:
        if re.fullmatch(spellings, typed["unit"].lower()):
            return round(number * unit_ms)
    return 0 if number == 0 and not typed["unit"] else None


def parse_duration_ms(text: str, option: str) -> int:
    """Reads a duration of a second or more. Raises CannotStart."""
    _refuse_minutes_or_months(text, option, "M")
    typed_ms = duration_ms(text) or 0
    if typed_ms < 1_000:
        raise CannotStart(
            f"{option} needs a number and a unit, as in 30min, 12h, 90d, 2w, 6mo or 1y, from 1s: not {text!r}"
        )
    return min(typed_ms, _LONGEST_DURATION_MS)


def parse_age_ms(text: str, option: str) -> int:
    """Reads the age at which data is deleted. Whoever types `6m` for that is likely to mean months."""
    _refuse_minutes_or_months(text, option, "m")
    return parse_duration_ms(text, option)


def duration_text(length_ms: int) -> str:
    """Writes a duration so that every option reads it back as the same."""
    unit = next(unit for unit, unit_ms in _PRINTED_UNITS_MS.items() if length_ms % unit_ms == 0)
    return f"{length_ms // _PRINTED_UNITS_MS[unit]}{unit}"


def _refuse_minutes_or_months(text: str, option: str, unit: str) -> None:
    if (typed := _DURATION.fullmatch(text)) and typed["unit"] == unit:
        number = typed["number"]
        raise CannotStart(
            f"{option} {number}{unit} is ambiguous: write {number}mo for months, or {number}min for minutes"
        )
