"""The Swiss system, paired by FIDE's Dutch rules (Handbook C.04.3)."""

from collections.abc import Collection

from tournaments.systems.crosstable import Board, Crosstable

MAX_PLAYERS = 500


def pair_round(table: Crosstable, present: Collection[str]) -> tuple[Board, ...] | None:
    """Returns the next round's boards in order, with any bye last.

    None means that the rules allow no pairing of the players present, as when they have all met. Pairing can
    take seconds, so call this in a child process.
    """
    from tournaments.systems import fide

    if any(board.result is None for boards in table.rounds for board in boards):
        raise ValueError("a Swiss round cannot be paired while a result is missing")
    return fide.dutch_pairing(table, frozenset(present)) if len(present) >= 2 else None
