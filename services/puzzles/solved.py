"""Which days' puzzles a player has solved. This is a stored format.

It holds the latest solved day, and then a bit for that day and for each day before it. Every request reads
the player's record, so this part stays under 64 bytes however long they play.
"""

from datetime import date

_DAY_BYTES = 4
DAYS_KEPT = 400  # Puzzles older than this are not served.


def includes(solved: bytes, day: date) -> bool:
    latest, bits = _parse(solved)
    back = latest - day.toordinal()
    return back >= 0 and bool(bits >> back & 1)


def with_day(solved: bytes, day: date) -> bytes:
    return union(solved, of_run(day.toordinal(), day.toordinal()))


def of_run(first_day: int, last_day: int) -> bytes:
    """Returns the record of an unbroken run of solved days. Both arguments are `date` ordinals."""
    return _format(last_day, (1 << min(last_day - first_day + 1, DAYS_KEPT)) - 1)


def union(*records: bytes) -> bytes:
    latest, bits = max(_parse(solved)[0] for solved in records), 0
    for own_latest, own_bits in map(_parse, records):
        bits |= own_bits << min(latest - own_latest, DAYS_KEPT)
    return _format(latest, bits & (1 << DAYS_KEPT) - 1)


def _format(latest: int, bits: int) -> bytes:
    return latest.to_bytes(_DAY_BYTES) + bits.to_bytes((bits.bit_length() + 7) // 8)


def _parse(solved: bytes) -> tuple[int, int]:
    return int.from_bytes(solved[:_DAY_BYTES]), int.from_bytes(solved[_DAY_BYTES:])
