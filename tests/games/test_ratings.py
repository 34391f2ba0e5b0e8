import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.ratings import (
    FULL_GAME_PLIES,
    IDLE_PERIOD_MS,
    MAX_DEVIATION,
    MIN_DEVIATION,
    MIN_RATING,
    Encounter,
    GivenRating,
    Rating,
    after_game,
    after_period,
)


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


def after_games(player, count, opponent, plies, scores=(1,)):
    for number in range(count):
        player = after_game(player, Encounter(*opponent, scores[number % len(scores)]), plies, 0)
    return player


def test_a_rating_has_a_floor():
    assert after_games(Rating(), 60, (100, 60), 40, [0]).rating == MIN_RATING


@pytest.mark.parametrize("count", [40, 400])
@pytest.mark.parametrize("scores", [[1], [1, 0], [1, 1, 0]])
@pytest.mark.parametrize(("deviation", "plies"), [(350, 2), (350, 80), (111, 80), (60, FULL_GAME_PLIES - 1)])
@pytest.mark.parametrize("player", [Rating(), GivenRating(1500).over(None, 0)])
def test_newcomers_and_very_short_games_establish_nobody(player, deviation, plies, scores, count):
    assert after_games(player, count, (1500, deviation), plies, scores).is_provisional


def test_points_won_from_newcomers_must_stand_up_in_more_than_a_game():
    for player in (Rating(), Rating(1500, 60, games=100)):
        farmed = after_games(player, 40, (1500, 350), FULL_GAME_PLIES)
        assert after_games(farmed, 3, (1500, 60), 40).is_provisional
        assert not after_games(farmed, 20, (1500, 60), 40, [1, 0]).is_provisional


def test_an_established_player_stays_so_through_ordinary_games_with_newcomers():
    assert not after_games(Rating(1500, 60, games=100), 400, (1500, 350), 40, [1, 0]).is_provisional


@pytest.mark.parametrize("size", [2, 8])
def test_on_a_new_server_players_of_real_games_become_established(size):
    chance, players = random.Random(size), [Rating()] * size
    skills = [1500 + 60 * number for number in range(size)]
    for _ in range(25 * size):
        one, other = chance.sample(range(size), 2)
        score = chance.random() < 1 / (1 + 10 ** ((skills[other] - skills[one]) / 400))
        players[one], players[other] = (
            after_game(players[me], Encounter(players[you].rating, players[you].deviation, points), 40, 0)
            for me, you, points in ((one, other, score), (other, one, 1 - score))
        )
    assert not any(player.is_provisional for player in players)


def test_the_admin_vouches_for_a_rating_that_comes_with_a_low_deviation():
    farmed = after_games(Rating(), 40, (1500, 350), 2)
    assert [GivenRating(1800, 60).over(old, 0).is_provisional for old in (None, farmed)] == [False, False]
    assert [GivenRating(1800).over(old, 0).is_provisional for old in (None, farmed)] == [True, True]


@pytest.mark.parametrize("player", [Rating(), Rating(1500.0, 60.0), Rating(900.0, 200.0)])
@pytest.mark.parametrize("opponent", [(1500, 350), (1500, 60), (2400, 45)])
@pytest.mark.parametrize("score", [1, 0.5])
def test_no_number_of_short_games_gains_fifty_points(player, opponent, score):
    rating = player
    for _ in range(200):
        rating = after_game(rating, Encounter(*opponent, score), 20, 0)
    assert rating.rating - player.rating < 50


def test_a_short_loss_costs_in_full_and_a_regular_players_short_win_pays_in_full():
    regular = Rating(1500.0, 60.0)
    for player, score in ((Rating(), 0), (regular, 0), (regular, 1)):
        short, full = (after_game(player, Encounter(1500, 60, score), plies, 0) for plies in (10, 60))
        assert short.rating == pytest.approx(full.rating)
