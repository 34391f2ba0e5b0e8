"""The rule for every instant that a caller gives: it is in Unix milliseconds, and another unit is refused.

An instant in another unit is also a valid one in milliseconds, in 1970 or in 50,000 years, and would silently
select every game or none. So the unit is judged by the number's size. Numbers that fit no unit, such as 0, 1
or the largest integer, are plainly meant as "since ever" or "for ever", and pass.
"""

from games.errors import Refusal
from games.view_types import Instant

# Instants in seconds, from 1973 to beyond the year 9999, lie below this. Read as milliseconds, it is in 1979.
EARLIEST_MS = 3 * 10**11
# The latest instant that the cursor of a search can hold. It is in the year 2527.
LATEST_MS = 16**11 - 1

_UNITS = {
    "seconds": range(10**8, EARLIEST_MS),
    "milliseconds": range(EARLIEST_MS, 10**14),
    "microseconds": range(3 * 10**14, 4 * 10**15),  # up to the year 2096
    "nanoseconds": range(3 * 10**17, 4 * 10**18),
    "a year": range(1970, 2100),
    "a date": range(1970_01_01, 2100_01_01),
    "a date and time": range(1970_01_01_00_00_00, 2100_01_01_00_00_00),
}
_ROUND_ENDS_OF_TIME = {10**15 - 1, 10**15, 10**18 - 1, 10**18}


def unit_complaint(number: float, wanted_unit: str = "milliseconds") -> str | None:
    """Returns what is wrong with the number's unit, in words that can follow the field's name, or None."""
    for unit, sizes in _UNITS.items():
        if unit != wanted_unit and int(number) in sizes and number not in _ROUND_ENDS_OF_TIME:
            return f"must be in Unix {wanted_unit}, and {int(number)} looks like {unit}"
    return None


def given_ms(instant: Instant | None, field: str) -> int | None:
    """Returns the instant that a caller gave in `field`. Raises Refusal if it is in another unit."""
    if instant is not None and (complaint := unit_complaint(instant)):
        raise Refusal("invalid_field", f"`{field}` {complaint}.", field=field)
    return instant


def bound_ms(instant: Instant | None, field: str) -> int | None:
    """Checks the bound of a search as `given_ms` does, and caps it at `LATEST_MS`."""
    given = given_ms(instant, field)
    return None if given is None else min(given, LATEST_MS)
