"""Move times. A person answers an obvious move at once and broods over a hard one, while relaying an engine's
moves takes about as long each time.
"""

from collections.abc import Sequence
from statistics import fmean, pstdev

from games.game import Game
from games.timesheet import turns_since

FLAT_VARIATION = 0.35
_FEWEST_TIMES = 12
_SHORTEST_MEAN_MS = 1_000  # Quicker play leaves no time to ask an engine, and clocks in PGN cannot show it.


def think_times_ms(game: Game, side: int) -> list[int]:
    """Returns what this side was charged for each move, after the first, which is free."""
    return [turn.charged_ms for turn in turns_since(game, 0) if turn.side == side and turn.ply <= game.ply]


def variation_of(times_ms: Sequence[int]) -> float | None:
    """Returns the coefficient of variation of one side's times in one game, or None if they say nothing."""
    if len(times_ms) < _FEWEST_TIMES or (mean_ms := fmean(times_ms)) < _SHORTEST_MEAN_MS:
        return None
    return pstdev(times_ms) / mean_ms


def are_flat(times_ms: Sequence[int]) -> bool:
    variation = variation_of(times_ms)
    return variation is not None and variation < FLAT_VARIATION
