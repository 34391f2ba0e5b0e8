"""What a move threw away, in winning chances. The curves and thresholds are those that Lichess publishes."""

import math
from collections.abc import Sequence
from statistics import fmean, harmonic_mean
from typing import Literal

from engine.scores import is_mate, moves_to_mate

Judgement = Literal["inaccuracy", "mistake", "blunder"]

_LEAST_LOSSES: dict[Judgement, float] = {"blunder": 0.3, "mistake": 0.2, "inaccuracy": 0.1}
# Only mates this near are judged as mates. Whether an engine sees a longer one depends on its depth, so there
# only the winning chances count.
_NEAR_MATE_MOVES = 5
_STEEPNESS_A_CP = 0.00368208
# The harmonic mean takes at least this for each move, or one move near zero would decide it.
_LEAST_MOVE_ACCURACY = 10.0


def winning_chances(score: int) -> float:
    """Returns the chances, from -1 (lost) to 1 (won). A pawn matters most in a level game."""
    return math.tanh(_STEEPNESS_A_CP * score / 2)


def loss_of(before: int, after: int) -> float:
    """Returns the winning chances that a move lost, from the mover's scores before and after it.

    A large lead has nearly the winning chances of a mate, so missing or allowing a mate has a minimum loss.
    """
    for_mate = _judgement_for_mate(before, after)
    return max(winning_chances(before) - winning_chances(after), _LEAST_LOSSES[for_mate] if for_mate else 0)


def _judgement_for_mate(before: int, after: int) -> Judgement | None:
    if _is_near_mate(before) and before > 0:
        if not is_mate(after):
            return _judgement_beside_lead(after)
        return "inaccuracy" if _is_thrown_off(moves_to_mate(before) - 1, moves_to_mate(after)) else None
    if _is_near_mate(after) and after < 0:
        if not is_mate(before):
            return _judgement_beside_lead(-before)
        return "inaccuracy" if moves_to_mate(-after) == 1 and moves_to_mate(before) < -2 else None
    return None


def _is_near_mate(score: int) -> bool:
    return is_mate(score) and abs(moves_to_mate(score)) <= _NEAR_MATE_MOVES


def _is_thrown_off(due_moves: int, moves: int) -> bool:
    """Returns whether a mate that is still forced was due at once, or has been put off by over two moves."""
    return moves > (due_moves + 2 if due_moves else 0)


def _judgement_beside_lead(lead_cp: int) -> Judgement:
    """Judges missing or allowing a mate, which matters less the larger the winner's lead is without it."""
    return "inaccuracy" if lead_cp >= 1000 else "mistake" if lead_cp > 700 else "blunder"


def judgement_of(loss: float) -> Judgement | None:
    return next((judgement for judgement, least in _LEAST_LOSSES.items() if loss >= least), None)


def accuracy_of(losses: Sequence[float]) -> float | None:
    """Rates one side's moves from 0 to 100. The harmonic mean keeps easy moves from hiding a blunder."""
    if not losses:
        return None
    each = [min(100.0, max(0.0, 103.1668 * math.exp(-0.04354 * 50 * loss) - 3.1668)) for loss in losses]
    return round((fmean(each) + harmonic_mean([max(_LEAST_MOVE_ACCURACY, one) for one in each])) / 2, 1)
