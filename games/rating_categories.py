"""Which of a player's ratings a game counts in: one for each speed, and one for Chess960 at any speed."""

from typing import Literal, get_args

from clocks import Speed, speed_of
from games.entries import Settings

RatingCategory = Literal[Speed, "chess960"]
RATING_CATEGORIES: tuple[RatingCategory, ...] = get_args(RatingCategory)


def category_of(settings: Settings) -> RatingCategory:
    return "chess960" if settings.variant == "chess960" else speed_of(settings.time_control)
