import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.ratings import IDLE_PERIOD_MS, MAX_DEVIATION, MIN_DEVIATION, Encounter, Rating, after_period


def test_the_worked_example_in_glickmans_paper():
    games = [Encounter(1400, 30, 1), Encounter(1550, 100, 0), Encounter(1700, 300, 0)]
    after = after_period(Rating(1500, 200, 0.06), games, 0)
    # The paper rounds at each step, and cuts the volatility short.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)
    assert after.games == 3


def test_between_equals_the_winner_gains_what_the_loser_loses_and_a_draw_moves_nothing():
    won, drawn, lost = (after_period(Rating(), [Encounter(1500, 350, score)], 0) for score in (1, 0.5, 0))
    assert won.rating - 1500 == pytest.approx(1500 - lost.rating)
    assert won.rating > drawn.rating == 1500


def test_a_run_of_upsets_raises_the_volatility():
    player = Rating(1500, 50)
    assert after_period(player, [Encounter(2200, 50, 1)] * 8, 0).volatility > player.volatility


def test_a_rating_moves_more_after_a_long_absence():
    regular, win = Rating(1500, 60, games=100), [Encounter(1500, 60, 1)]
    soon, years_later = after_period(regular, win, 1_000), after_period(regular, win, 200 * IDLE_PERIOD_MS)
    assert years_later.rating - 1500 > 3 * (soon.rating - 1500)


def test_a_game_that_is_settled_late_does_not_turn_back_the_last_played():
    assert after_period(Rating(games=1, played_ms=9_000), [Encounter(1500, 60, 1)], 5_000).played_ms == 9_000


RATINGS, DEVIATIONS = st.floats(-500, 4500), st.floats(MIN_DEVIATION, MAX_DEVIATION)


@settings(derandomize=True, deadline=None)
@given(RATINGS, DEVIATIONS, st.floats(0.01, 0.3), RATINGS, DEVIATIONS)
def test_a_win_never_costs_and_a_loss_never_pays(rating, deviation, volatility, other, other_deviation):
    player = Rating(rating, deviation, volatility)
    won, lost = (after_period(player, [Encounter(other, other_deviation, score)], 0) for score in (1, 0))
    assert math.inf > won.rating >= rating - 1e-9
    assert -math.inf < lost.rating <= rating + 1e-9
    assert all(MIN_DEVIATION <= after.deviation <= MAX_DEVIATION for after in (won, lost))
