"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". Each game is a rating period."""

import math
from collections.abc import Sequence

from msgspec import Struct

SCALE = 173.7178
CENTRE = 1500.0
MAX_DEVIATION = 350.0
MIN_DEVIATION = 45.0  # a floor, so that a regular's rating can still move
PROVISIONAL_DEVIATION = 110  # above it, a rating is too uncertain to mean much
TAU = 0.5
IDLE_PERIOD_MS = 5 * 86_400_000
_TOLERANCE = 1e-6


class Rating(Struct, frozen=True, array_like=True):
    """A stored format."""

    rating: float = CENTRE
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06
    games: int = 0
    played_ms: int = 0

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION


class Encounter(Struct, frozen=True):
    opponent_rating: float
    opponent_deviation: float
    score: float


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
    rating = CENTRE + SCALE * (mu + phi**2 * surprise)
    return Rating(
        rating, deviation, volatility, player.games + len(encounters), max(now_ms, player.played_ms)
    )


def _deviation_after_idling(player: Rating, now_ms: int) -> float:
    idle_periods = max(0, now_ms - player.played_ms) // IDLE_PERIOD_MS if player.games else 0
    return min(
        MAX_DEVIATION, math.sqrt(player.deviation**2 + idle_periods * (player.volatility * SCALE) ** 2)
    )


def _next_volatility(volatility: float, phi: float, variance: float, improvement: float) -> float:
    """Step 5 of the paper: the root of `slope`, by the Illinois method."""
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
