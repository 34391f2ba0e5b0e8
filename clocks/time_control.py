"""A time control: minutes for the game, and seconds added after each move."""

import re
from fractions import Fraction
from typing import Literal, get_args

from msgspec import Struct

Speed = Literal["bullet", "blitz", "rapid", "classical", "correspondence"]
SPEEDS: tuple[Speed, ...] = get_args(Speed)

MIN_INITIAL_MS = 3_000
MAX_INITIAL_MS = 180 * 60_000
MAX_INCREMENT_MS = 180_000

_NUMBER = r"([0-9]{1,4}/[1-9][0-9]?|[0-9]{0,6}[.,][0-9]{1,20}|[0-9]{1,6})"
_FRACTIONS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})
_TYPED = re.compile(rf"{_NUMBER}(?:\s*[+|]\s*{_NUMBER})?")
_SPEED_LIMITS_MS: tuple[tuple[int, Speed], ...] = (
    (180_000, "bullet"),
    (480_000, "blitz"),
    (1_500_000, "rapid"),
)
_TYPICAL_MOVES = 40


class InvalidTimeControl(ValueError):
    pass


class TimeControl(Struct, frozen=True, array_like=True):
    initial_ms: int
    increment_ms: int

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """Reads `3+2`, and what people type for it: `3 + 2`, `3|2`, `5`, `0,5+0`, `½+0`."""
        plain = text[:60].translate(_FRACTIONS).strip()
        typed = _TYPED.fullmatch(plain)
        if typed is None:
            raise InvalidTimeControl(
                f"{text[:40]!r} is not a time control: write minutes+seconds, as in '3+2'"
            )
        minutes, seconds = (Fraction((part or "0").replace(",", ".")) for part in typed.groups())
        control = cls(round(minutes * 60_000), round(seconds * 1_000))
        if not MIN_INITIAL_MS <= control.initial_ms <= MAX_INITIAL_MS:
            raise InvalidTimeControl(
                f"the time control {plain!r} must give from 0.05 minutes (3 s) to 180 minutes"
            )
        if control.increment_ms > MAX_INCREMENT_MS:
            raise InvalidTimeControl(f"the time control {plain!r} may add at most 180 seconds a move")
        return control

    def __str__(self) -> str:
        return f"{_trimmed(self.initial_ms / 60_000)}+{_trimmed(self.increment_ms / 1_000)}"


def speed_of(control: TimeControl | None) -> Speed:
    """The rating category, by how long a game of forty moves can last for one player."""
    if control is None:
        return "correspondence"
    expected_ms = control.initial_ms + _TYPICAL_MOVES * control.increment_ms
    return next((speed for limit_ms, speed in _SPEED_LIMITS_MS if expected_ms < limit_ms), "classical")


def _trimmed(number: float) -> str:
    # Five decimals of a minute tell every millisecond apart.
    return f"{number:.5f}".rstrip("0").rstrip(".")
