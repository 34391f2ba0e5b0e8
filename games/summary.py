"""What a finished game's log says, read without the slow work of replaying its moves."""

from dataclasses import dataclass
from typing import cast

from clocks import Pair
from games.entries import Corrected, Entry, Finished, Moved, RatingStep, Settled, Setup, TakenBack
from games.game import Outcome
from games.log import entries_in, first_position


@dataclass(frozen=True, slots=True)
class Summary:
    setup: Setup
    plies: int  # not counting moves that were taken back
    outcome: Outcome
    finished_ms: int
    changed_ms: int  # the time of the last entry
    settled: Settled | None  # None while the result, or a correction of it, waits to be counted
    corrected_ms: int | None  # the time of the last correction
    first_score: Pair[float] | None  # the score when the game was first settled, before any correction
    first_settled: Settled | None
    last_settled: Settled | None  # unlike `settled`, kept while a correction waits to be counted

    def step(self, side: int) -> RatingStep | None:
        return self.last_settled.steps[side] if self.last_settled and self.last_settled.steps else None

    def rating_after(self, side: int) -> int | None:
        """Returns the side's rating after the game, or None if the game is not in their rating history."""
        if self.settled is not None and self.settled.ratings is not None:
            return self.settled.ratings[side]
        if self.settled is None or self.settled.rating_changes is None:
            return None
        before = self.setup.seats[side].rating  # An older release noted only this rating and the change.
        return None if before is None else before + self.settled.rating_changes[side]


def summarise(log: bytes, seq: int) -> Summary | None:
    """Returns the summary of a log, or None while its game is live.

    Every kind of entry that changes the ply or the outcome needs a case here.
    """
    setup, *entries = entries_in(log, seq)
    assert isinstance(setup, Setup)
    at_ms = finished_ms = setup.created_ms
    plies, outcome, settled, corrected_ms = 0, None, None, None
    first_score = first_settled = last_settled = None
    for entry in cast("list[Entry]", entries):
        at_ms += entry.after_ms
        if type(entry) is Moved:  # Most entries are moves, and this test is quicker than isinstance.
            if entry.ending is not None:
                mover = (first_position(setup.settings).turn + plies) % 2
                outcome = Outcome(entry.ending, mover if entry.ending == "checkmate" else None)
                finished_ms = at_ms
            plies += 1
        elif isinstance(entry, TakenBack):
            plies -= len(entry.undone)
        elif isinstance(entry, Finished):
            outcome, finished_ms = Outcome.of(entry), at_ms
        elif isinstance(entry, Corrected):
            outcome, settled, corrected_ms = Outcome.of(entry), None, at_ms
        elif isinstance(entry, Settled):
            if first_settled is None:
                first_score, first_settled = outcome.score if outcome else None, entry
            settled = last_settled = entry
    if outcome is None:
        return None
    return Summary(
        setup,
        plies,
        outcome,
        finished_ms,
        at_ms,
        settled,
        corrected_ms,
        first_score,
        first_settled,
        last_settled,
    )
