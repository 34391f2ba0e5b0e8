"""The Swiss system, paired by FIDE's Dutch rules (Handbook C.04.3)."""

from collections.abc import Collection

from tournaments.systems.crosstable import Board, Crosstable

MAX_PLAYERS = 500


def pair_round(table: Crosstable, present: Collection[str]) -> tuple[Board, ...] | None:
    """The next round's boards in order, with any bye last. It can take seconds: call it in a child process.

    None means that the rules allow no pairing of those present, as when they have all met.
    """
    from tournaments.systems import fide

    if any(board.result is None for boards in table.rounds for board in boards):
        raise ValueError("a Swiss round cannot be paired while a result is missing")
    return fide.dutch_pairing(table, frozenset(present)) if len(present) >= 2 else None
