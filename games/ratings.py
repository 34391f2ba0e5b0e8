"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". Each game is a rating period."""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

SCALE = 173.7178
CENTRE = 1500.0
MAX_DEVIATION = 350.0
MIN_DEVIATION = 45.0  # The floor keeps the rating of a regular player able to move.
PROVISIONAL_DEVIATION = 110  # Above this deviation, a rating is too uncertain to mean much.
GIVEN_DEVIATION = 150  # A rating that the admin gives is partly trusted, and still moves quickly.
MIN_RATING = 100.0
# A game of fewer plies is a short one, which is cheap to throw. A longer game tests a rating, provided that
# the opponent's deviation is not above PROVISIONAL_DEVIATION.
FULL_GAME_PLIES = 21
SHORT_GAIN_ALLOWANCE = 48  # However many short games a player wins, they gain less than this from them.
SHORT_GAIN_SHARE = 0.25  # One short game gains at most this share of what is left of the allowance.
SHORT_GAIN_KEPT = 0.9  # Each full game multiplies the used part of the allowance by this.
MAX_UNTESTED_GAIN = 150  # A rating that gained more than this in games that did not test it is provisional.
UNTESTED_GAIN_KEPT = 0.9  # Each game that tests a rating multiplies its untested gain by this.
TAU = 0.5
IDLE_PERIOD_MS = 5 * 86_400_000
_TOLERANCE = 1e-6


class Rating(Struct, frozen=True, array_like=True):
    """A player's Glicko-2 rating in one category. A stored format."""

    rating: float = CENTRE
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06
    games: int = 0
    played_ms: int = 0
    # The last three fields are from format 4. They guard against games that are cheap to stage.
    needs_test: bool = False  # No game has tested the rating since its deviation was last high.
    untested_gain: float = 0.0  # the net points that the rating gained in games which did not test it
    short_gain: float = 0.0  # how much of SHORT_GAIN_ALLOWANCE is used

    @property
    def is_provisional(self) -> bool:
        is_uncertain = self.deviation > PROVISIONAL_DEVIATION
        return is_uncertain or self.needs_test or self.untested_gain > MAX_UNTESTED_GAIN


class GivenRating(Struct, frozen=True, array_like=True):
    """A rating that the admin sets. What is left out stays as it is. A stored format."""

    rating: int
    deviation: int | None = None
    games: int | None = None

    def over(self, old: Rating | None, now_ms: int) -> Rating:
        """Returns the rating that results from setting this one over `old`.

        The admin vouches for the points and, by giving a `deviation`, also for how certain they are.
        """
        old = old or Rating(deviation=GIVEN_DEVIATION, played_ms=now_ms)
        # The numbers must be floats, as they are once decoded: the Lua scripts compare the stored bytes with
        # those of the rating as it was read.
        return replace(
            old,
            rating=float(self.rating),
            deviation=float(self.deviation or old.deviation),
            games=old.games if self.games is None else self.games,
            needs_test=old.needs_test and self.deviation is None,
            untested_gain=0.0,
        )

    def following(self, earlier: "GivenRating | None") -> "GivenRating":
        """Combines this with an `earlier` given rating, when no game was played between the two."""
        if earlier is None:
            return self
        games = earlier.games if self.games is None else self.games
        return GivenRating(self.rating, self.deviation or earlier.deviation, games)


class Encounter(Struct, frozen=True):
    opponent_rating: float
    opponent_deviation: float
    score: float


def after_game(
    player: Rating, encounter: Encounter, plies: int, now_ms: int, *, limits_short_gains: bool = True
) -> Rating:
    """Returns the rating after one game.

    A short game gains little, though losing one costs as much as any loss. Only a game that tests the rating
    can make it established.

    The opponent is judged by their deviation alone, which any games bring down. Otherwise nobody could
    be the first to be established on a new server.
    """
    after = after_period(player, [encounter], now_ms)
    if plies >= FULL_GAME_PLIES:
        after = replace(after, short_gain=player.short_gain * SHORT_GAIN_KEPT)
    elif limits_short_gains:
        change = min(
            after.rating - player.rating, SHORT_GAIN_SHARE * (SHORT_GAIN_ALLOWANCE - player.short_gain)
        )
        after = replace(after, rating=player.rating + change, short_gain=max(0.0, player.short_gain + change))
    if plies >= FULL_GAME_PLIES and encounter.opponent_deviation <= PROVISIONAL_DEVIATION:
        return replace(after, untested_gain=player.untested_gain * UNTESTED_GAIN_KEPT)
    return replace(
        after,
        needs_test=player.needs_test or player.deviation > PROVISIONAL_DEVIATION,
        untested_gain=player.untested_gain + after.rating - player.rating,
    )


def floored(points: float, before: Rating) -> float:
    """Returns the points, raised to `MIN_RATING`.

    A rating that the admin has set below that floor is not lifted to it, or a loss would gain points.
    """
    return max(points, min(MIN_RATING, before.rating))


def after_period(player: Rating, encounters: Sequence[Encounter], now_ms: int) -> Rating:
    mu, phi = (player.rating - CENTRE) / SCALE, _deviation_after_idling(player, now_ms) / SCALE
    information = surprise = 0.0
    for encounter in encounters:
        weight = 1 / math.sqrt(1 + 3 * (encounter.opponent_deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (mu - (encounter.opponent_rating - CENTRE) / SCALE)))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (encounter.score - expected)
    variance = 1 / max(information, _TOLERANCE)
    volatility = _next_volatility(player.volatility, phi, variance, variance * surprise)
    phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + 1 / variance)
    deviation = min(MAX_DEVIATION, max(MIN_DEVIATION, phi * SCALE))
    rating = floored(CENTRE + SCALE * (mu + phi**2 * surprise), player)
    return Rating(
        rating, deviation, volatility, player.games + len(encounters), max(now_ms, player.played_ms)
    )


def _deviation_after_idling(player: Rating, now_ms: int) -> float:
    idle_periods = max(0, now_ms - player.played_ms) // IDLE_PERIOD_MS if player.games else 0
    return min(
        MAX_DEVIATION, math.sqrt(player.deviation**2 + idle_periods * (player.volatility * SCALE) ** 2)
    )


def _next_volatility(volatility: float, phi: float, variance: float, improvement: float) -> float:
    """Step 5 of the paper: finds the root of `slope` by the Illinois method."""
    origin = math.log(volatility**2)
    excess = improvement**2 - phi**2 - variance

    def slope(x: float) -> float:
        spread = math.exp(x)
        return spread * (excess - spread) / (2 * (phi**2 + variance + spread) ** 2) - (x - origin) / TAU**2

    kept, latest = origin, math.log(excess) if excess > 0 else origin - TAU
    while excess <= 0 and slope(latest) < 0:
        latest -= TAU
    kept_slope, latest_slope = slope(kept), slope(latest)
    while abs(latest - kept) > _TOLERANCE:
        guess = kept + (kept - latest) * kept_slope / (latest_slope - kept_slope)
        guess_slope = slope(guess)
        if guess_slope * latest_slope <= 0:
            kept, kept_slope = latest, latest_slope
        else:
            kept_slope /= 2
        latest, latest_slope = guess, guess_slope
    return math.exp(kept / 2)
