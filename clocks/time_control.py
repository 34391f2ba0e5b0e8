"""A time control: minutes for the game, and seconds added after each move; or days for each move."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, get_args

from msgspec import Struct

Speed = Literal["bullet", "blitz", "rapid", "classical", "correspondence"]
SPEEDS: tuple[Speed, ...] = get_args(Speed)

MIN_INITIAL_MS = 3_000
MAX_INITIAL_MS = 180 * 60_000
MAX_INCREMENT_MS = 180_000
DAY_MS = 86_400_000
MAX_DAYS = 14

_MAX_CHARACTERS = 60
_PLAIN = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "’": "'", "′": "'", "”": '"', "″": '"'})
_NUMBER = r"(?:(?:[0-9]{1,3} )?[0-9]{1,4}/[1-9][0-9]{0,3}|[0-9]{0,6}[.,][0-9]{1,20}|[0-9]{1,6})"
_HOURS = r"(?:h|hrs?|hours?|std|ч)\.?"
_MINUTES = r"(?:m|mn|mins?|minut[a-z]{0,2}|мин|минут[аы]?|')\.?"
_SECONDS = r"""(?:s|se[ckg]s?|se[ckg][ou]nd[a-z]{0,2}|сек|секунд[аы]?|"|'')\.?"""
_INCREMENT = r"inc(?:rement)?\.?"
_TYPED = re.compile(
    rf"(?:g ?/ ?|g|game in )?"  # The US Chess Federation writes G/30.
    rf"(?:(?P<hours>{_NUMBER}) ?{_HOURS} ?)?"
    rf"(?:(?P<initial>{_NUMBER}) ?(?:(?P<in_seconds>{_SECONDS})|{_MINUTES})?)?"
    rf"(?:[,;]? ?(?:[+|]|plus|{_INCREMENT}) ?(?P<increment>{_NUMBER}) ?(?:{_SECONDS})?"
    rf"(?: ?{_INCREMENT})?(?: ?(?:/|per|a) ?move)?)?"
)
_TYPED_DAYS = re.compile(
    rf"(?P<count>{_NUMBER})[ -]?(?:d|days?|tage?|jours?|d[ií]as?|день|дн[яей]{{0,2}}|(?P<in_weeks>w|wks?|weeks?))\.?"
    r"(?: ?(?:/|per|a|each|for each) ?(?:move|turn))?"
)
# Only these are fractions: a slash may also precede an increment (15/10) or follow a move count (40/90+30).
_FRACTION = re.compile("1/2|[13]/4")
_FRACTION_BEFORE_INCREMENT = re.compile("[13579]/[24]|1/[0-9]+")
_SPEED_LIMITS_MS: tuple[tuple[int, Speed], ...] = (
    (180_000, "bullet"),
    (480_000, "blitz"),
    (1_500_000, "rapid"),
)
_TYPICAL_MOVES = 40


class InvalidTimeControl(ValueError):
    pass


class TimeControl(Struct, frozen=True, array_like=True):
    """From format 3, an `initial_ms` of whole days is the time for each move, and not for the game."""

    initial_ms: int
    increment_ms: int

    @property
    def days(self) -> int:
        """The days allowed for each move, or 0 if the time is for the whole game."""
        return self.initial_ms // DAY_MS

    @property
    def typical_ms(self) -> int:
        """How long one player may take over forty moves."""
        return self.initial_ms + _TYPICAL_MOVES * self.increment_ms

    @classmethod
    def of_days(cls, days: float | Fraction) -> "TimeControl":
        if days not in range(1, MAX_DAYS + 1):
            raise InvalidTimeControl(
                f"days for each move must be a whole number from 1 to {MAX_DAYS}, as in '3d'"
            )
        return cls(int(days) * DAY_MS, 0)

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """Reads `3+2`, and what people type for it: `3|2`, `5`, `0,5+0`, `½+0`, `10 min`, `1h 30m + 30s`.

        It also reads days for each move, such as `3d`, `3 days` and `1 week`.
        """
        plain = _plain(text) if len(text.strip()) <= _MAX_CHARACTERS else ""
        if typed := _TYPED_DAYS.fullmatch(plain):
            return cls.of_days(_number(typed["count"], _FRACTION, plain) * (7 if typed["in_weeks"] else 1))
        typed = _TYPED.fullmatch(plain)
        if typed is None or not (typed["hours"] or typed["initial"]):
            raise InvalidTimeControl(
                f"{text[:40]!r} is not a time control: write minutes+seconds, as in '3+2', or days, as in '3d'"
            )
        fractions = _FRACTION_BEFORE_INCREMENT if typed["increment"] else _FRACTION
        initial_s = _number(typed["initial"], fractions, plain) * (1 if typed["in_seconds"] else 60)
        initial_s += _number(typed["hours"], _FRACTION, plain) * 3_600
        increment_ms = round(_number(typed["increment"], _FRACTION, plain) * 1_000)
        # A game of increments alone needs a little to start with.
        initial_ms = MIN_INITIAL_MS if increment_ms and not initial_s else round(initial_s * 1_000)
        control = cls(initial_ms, increment_ms)
        if not MIN_INITIAL_MS <= control.initial_ms <= MAX_INITIAL_MS:
            raise InvalidTimeControl(
                f"the time control {plain!r} must give from 0.05 minutes (3 s) to 180 minutes"
            )
        if control.increment_ms > MAX_INCREMENT_MS:
            raise InvalidTimeControl(f"the time control {plain!r} may add at most 180 seconds a move")
        return control

    def __str__(self) -> str:
        if self.days:
            return f"{self.days}d"
        return f"{_trimmed(self.initial_ms / 60_000)}+{_trimmed(self.increment_ms / 1_000)}"


def speed_of(control: TimeControl | None) -> Speed:
    """Returns the speed, which follows from how long one player may take over forty moves."""
    if control is None or control.days:
        return "correspondence"
    return next((speed for limit_ms, speed in _SPEED_LIMITS_MS if control.typical_ms < limit_ms), "classical")


def _plain(text: str) -> str:
    visible = "".join(letter for letter in text.strip() if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible.translate(_PLAIN)).lower().split())


def _number(text: str | None, fractions: re.Pattern[str], whole_text: str) -> Fraction:
    parts = (text or "").replace(",", ".").split()
    if parts and "/" in parts[-1] and not (_FRACTION if len(parts) > 1 else fractions).fullmatch(parts[-1]):
        raise InvalidTimeControl(
            f"the slash in {whole_text!r} is ambiguous: write minutes+seconds, as in '15+10' or '90+30'. "
            "One period covers the whole game"
        )
    return sum(map(Fraction, parts), Fraction())


def _trimmed(number: float) -> str:
    # Five decimals of a minute tell every millisecond apart.
    return f"{number:.5f}".rstrip("0").rstrip(".")
