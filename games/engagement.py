"""Whether a live game keeps its players from starting another."""

from games.entries import Moved, Setup, TakenBack
from games.game import FREE_PLIES
from games.log import entries_in
from games.policy import policy_of

ABOUT_TO_START_MS = 120_000


def engages_its_players(log: bytes, seq: int, left_ms: int) -> bool:
    """Returns whether a live game's clock of minutes runs, or is about to. `left_ms` is to its deadline.

    A game can wait a day for its first moves, and its players may have forgotten it. So before both have moved,
    a game counts only in the first and last minutes of that wait. A tournament's game always counts.
    """
    setup, *entries = entries_in(log, seq)
    assert isinstance(setup, Setup)
    policy = policy_of(setup)
    if not policy.by_minutes:
        return False
    if setup.tournament or min(left_ms, policy.first_move_ms - left_ms) < ABOUT_TO_START_MS:
        return True
    undone = sum(len(entry.undone) for entry in entries if type(entry) is TakenBack)
    return sum(type(entry) is Moved for entry in entries) - undone >= FREE_PLIES
