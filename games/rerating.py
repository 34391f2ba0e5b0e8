"""What a corrected result does to a rating. Later games stand as they were rated, so only this game's share moves."""

import math

from games.game import Game
from games.ratings import CENTRE, MAX_DEVIATION, MIN_DEVIATION, Encounter, Rating, after_period


def corrected_change(game: Game, original: Game, side: int) -> int | None:
    """What the game is worth with the result that now stands. None if it does not count.

    `original` is the game as it was first settled.
    """
    score = game.outcome.score if game.outcome else None
    if score is None or not game.setup.settings.rated:
        return None
    if original.rating_changes is None and not game.was_played:
        return None
    if original.rating_changes is not None and original.outcome and original.outcome.score == score:
        return original.rating_changes[side]
    before, after = _rated_alone(game, side, score[side])
    return round(after.rating) - round(before.rating)


def recounted(rating: Rating, game: Game, side: int, held: int | None, wanted: int | None) -> Rating:
    """The rating with `wanted` as this game's change, in place of the one that it `held`."""
    more_games = (wanted is not None) - (held is not None)
    deviation = rating.deviation
    if more_games:
        # Glicko adds each game's information to the inverse square of the deviation.
        before, after = _rated_alone(game, side, 0.5)
        information = max(0.0, after.deviation**-2 - before.deviation**-2)
        precision = max(MAX_DEVIATION**-2, deviation**-2 + more_games * information)
        deviation = min(MAX_DEVIATION, max(MIN_DEVIATION, 1 / math.sqrt(precision)))
    return Rating(
        rating.rating + (wanted or 0) - (held or 0),
        deviation,
        rating.volatility,
        max(0, rating.games + more_games),
        rating.played_ms or game.at_ms,
    )


def encounter_in(game: Game, side: int, score: float) -> Encounter:
    opponent = game.setup.seats[1 - side]
    return Encounter(opponent.rating or CENTRE, opponent.deviation or MAX_DEVIATION, score)


def _rated_alone(game: Game, side: int, score: float) -> tuple[Rating, Rating]:
    """The player's rating as the game began, and after this game alone."""
    seat = game.setup.seats[side]
    before = Rating(seat.rating or CENTRE, seat.deviation or MAX_DEVIATION)
    return before, after_period(before, [encounter_in(game, side, score)], game.at_ms)
