"""The Swiss system, by FIDE's Dutch rules (Handbook C.04.3) or its rules for teams (C.04.6)."""

from collections.abc import Collection, Iterable

from tournaments.pairing.counting import unplayed
from tournaments.pairing.crosstable import Circles, Crosstable, Draw


def pair_round(
    table: Crosstable, present: Collection[str], mates: Circles = (), *, is_forced: bool = False
) -> Draw | None:
    """Pairs the next round, so that two in a circle of `mates` meet only if they must.

    None means that the rules allow no pairing of those present, as when they have all met. A forced round then
    pairs as many as the rules allow, and gives each of the others a half-point bye. Pairing can take a minute,
    so call this in a child process.
    """
    from tournaments.pairing import fide

    if any(board.result is None for boards in table.rounds for board in boards):
        raise ValueError("a Swiss round cannot be paired while a result is missing")
    field = frozenset(present)
    draw = _draw(table, field, mates)
    if draw is not None or not is_forced:
        return draw
    paired = frozenset(one for pair in fide.most_pairs(table, field, mates, with_bye=False) for one in pair)
    draw = _draw(table, paired, mates) or Draw(())
    seated = {one for board in draw.boards for one in board.players}
    byes = (unplayed(table, one, None, "half-bye") for one in table.numbers() if one in field - seated)
    return Draw((*draw.boards, *byes), draw.kept_apart)


def _draw(table: Crosstable, field: frozenset[str], mates: Circles) -> Draw | None:
    from tournaments.pairing import fide

    if len(field) < 2:
        return None
    circles = _in_order(table, (_to_keep_apart(field.intersection(circle), field) for circle in mates))
    boards = fide.pairing(table, field, circles)
    if boards is None and circles:
        # Of each two mates who must meet, the lower placed leaves the circles that they share.
        pairs = fide.most_pairs(table, field, circles, with_bye=True)
        if len(pairs) < len(field) // 2:
            return None
        freed = (
            circle - {low for high, low in pairs if high in circle} for circle in map(frozenset, circles)
        )
        if (relaxed := _in_order(table, freed)) != circles:
            circles, boards = relaxed, fide.pairing(table, field, relaxed)
    while boards is None and circles:
        # The search among teams was given up as too long, and the largest circle is the likeliest cause.
        circles = circles[1:]
        boards = fide.pairing(table, field, circles)
    return None if boards is None else Draw(boards, circles)


def _to_keep_apart(circle: frozenset[str], field: frozenset[str]) -> frozenset[str]:
    """Returns the circle, or the rest of the field if the circle is too large to be kept apart.

    Some members of such a majority must meet, and fewest do if every outsider plays a member. Keeping the outsiders apart
    ensures that, and leaves it to the scores which mates meet.
    """
    return field - circle if 2 * len(circle) > len(field) + 1 else circle


def _in_order(table: Crosstable, circles: Iterable[frozenset[str]]) -> Circles:
    """Returns the circles that forbid anything, once each, with the largest first."""
    numbers = table.numbers()
    distinct = {tuple(sorted(circle, key=numbers.__getitem__)) for circle in circles if len(circle) > 1}
    return tuple(sorted(distinct, key=lambda circle: (-len(circle), circle)))
