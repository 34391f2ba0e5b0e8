"""How honest players move, as each engine judges it. `benchmarks/screening.py --fit` writes `norms.json`."""

import math
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct

from fair_play.evidence import Circumstances, JudgedMove

Measure = Literal["quality", "top_moves", "mean_loss"]
# A measure is predicted from these terms: a constant, the rating and its square, the time allowed, and whether
# the position is hard.
Terms = tuple[float, float, float, float, float]

# A player without an established rating may be a strong one, and is given the benefit of that doubt.
UNKNOWN_STRENGTH = (2000, 200)
_CLOSE_LOSS_PERMILLE = 40
_MOST_LOSS_PERMILLE = 300
# The norms were fitted within these bounds, and are not stretched beyond them.
_LOWEST_RATING, _MIDDLE_RATING, _HIGHEST_RATING = 800, 1900, 2700
_FEWEST_MINUTES, _MOST_MINUTES = 1, 75


class Norms(Struct, frozen=True):
    weights: dict[Measure, Terms]
    # A player's mean quality varies by chance, which more moves reduce, and by style, which they do not.
    variance_a_move: float
    variance_a_player: float
    time_variation: float  # the median of honest players' games
    honest_z: tuple[float, ...] = ()  # the z of each real player, under norms that were fitted without them
    can_clear: bool = False  # The engine finds enough simulated cheats for `clear` to mean something.

    def expected(self, measure: Measure, circumstances: Circumstances, move: JudgedMove) -> float:
        terms = terms_of(circumstances, move)
        return sum(weight * term for weight, term in zip(self.weights[measure], terms, strict=True))

    def excess(self, circumstances: Circumstances, move: JudgedMove) -> float:
        """Returns how much better the move is than an honest player's would be on average."""
        return measured("quality", move) - self.expected("quality", circumstances, move)

    def variance_of_rating(self, deviation: float) -> float:
        """Returns how much the doubt about a player's rating adds to the variance of their mean quality."""
        return (self.weights["quality"][1] * deviation / 100) ** 2


def measured(measure: Measure, move: JudgedMove) -> float:
    """A move's quality is 1 for the engine's first choice, and else falls from 2/3 to 0 as its loss grows.

    Quality stops at 0 after a small loss, so that a cheat cannot hide behind a blunder or two.
    """
    if measure == "top_moves":
        return move.is_top
    if measure == "mean_loss":
        return min(move.loss_permille, _MOST_LOSS_PERMILLE) / 1000
    return 1 if move.is_top else 2 / 3 * max(0, 1 - move.loss_permille / _CLOSE_LOSS_PERMILLE)


def terms_of(circumstances: Circumstances, move: JudgedMove) -> Terms:
    rating, _ = circumstances.strength or UNKNOWN_STRENGTH
    control = circumstances.control
    minutes = _MOST_MINUTES if control is None else control.typical_ms / 60_000
    hundreds = (min(max(rating, _LOWEST_RATING), _HIGHEST_RATING) - _MIDDLE_RATING) / 100
    return (
        1,
        hundreds,
        hundreds**2,
        math.log2(min(max(minutes, _FEWEST_MINUTES), _MOST_MINUTES)),
        move.is_hard,
    )


@cache
def norms_by_engine() -> dict[str, Norms]:
    return msgspec.json.decode(files("fair_play").joinpath("norms.json").read_bytes(), type=dict[str, Norms])


def can_clear(engine: str) -> bool:
    return engine in norms_by_engine() and norms_by_engine()[engine].can_clear
