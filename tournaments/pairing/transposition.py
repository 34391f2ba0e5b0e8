"""The first transposition that the Dutch rules would accept in a round without history (C.04.3, article 4.2)."""

from collections.abc import Mapping, Sequence


def first_transposition(options: Mapping[int, Sequence[int]]) -> list[tuple[int, int]] | None:
    """Gives each of the top half in turn the first of their options that leaves an opponent for all the rest.

    `options` holds whom each may meet in the bottom half. None means that somebody would have no opponent.
    """
    taken_by: dict[int, int] = {}

    def seat(top: int, closed: set[int]) -> bool:
        for bottom in options[top]:
            if bottom not in closed:
                closed.add(bottom)
                if bottom not in taken_by or seat(taken_by[bottom], closed):
                    taken_by[bottom] = top
                    return True
        return False

    def opponent_of(top: int) -> int:
        return next(bottom for bottom, holder in taken_by.items() if holder == top)

    if not all(seat(top, set()) for top in options):
        return None
    settled: dict[int, int] = {}
    for top in options:
        del taken_by[opponent_of(top)]
        seat(top, set(settled.values()))
        settled[top] = opponent_of(top)
    return list(settled.items())
