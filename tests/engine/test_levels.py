"""The published ratings belong to this engine: change how it plays, and the matches must be played again."""

import pytest

from benchmarks.strength_results import (
    ANCHOR_MATCH,
    RESULTS_FILE,
    Result,
    load,
    rating,
    settings_of,
    step_match,
)
from engine.levels import LEVELS, MASTER_LEVEL
from tests.engine.support import MIDDLEGAME, move_of, searched

RESULTS = load(RESULTS_FILE)


def test_there_are_ten_levels_in_rising_order():
    assert [level.level for level in LEVELS] == list(range(1, 11))
    assert [level.rating for level in LEVELS] == sorted({level.rating for level in LEVELS})
    assert LEVELS[MASTER_LEVEL - 1].name == "Master"


def test_the_ratings_follow_from_the_recorded_matches():
    assert [level.rating for level in LEVELS] == [rating(RESULTS, level.level)[0] for level in LEVELS]


def test_master_held_its_own_against_stockfish_at_1800():
    match = RESULTS[ANCHOR_MATCH]
    assert match.players[0] == settings_of(MASTER_LEVEL)
    assert match.games >= 100
    assert 0.40 <= match.score <= 0.65


@pytest.mark.parametrize("level", range(2, 11))
def test_each_level_beat_the_one_below(level):
    match = RESULTS[step_match(level)]
    assert match.players == [settings_of(level), settings_of(level - 1)]
    assert match.games >= 40
    assert match.score >= 0.65


def test_a_score_becomes_a_rating_difference_with_a_margin():
    match = Result([], wins=75, losses=25)
    assert (round(match.elo), round(match.score_margin, 3), round(match.elo_margin)) == (191, 0.085, 79)


@pytest.mark.parametrize(
    ("fen", "nodes", "expected"),
    [
        (MIDDLEGAME, 2_000, ("f3e5", 2, 8)),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 2_000, ("b4f4", 4, 18)),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 1_500, ("e2e4", 5, -49)),
    ],
)
def test_both_builds_search_as_the_measured_engine_did(fen, nodes, expected):
    move, search = searched(fen, nodes=nodes, chess960=True)
    assert (move, search.depth, search.score) == expected


def test_both_builds_err_as_the_measured_engine_did():
    moves = [move_of(level, MIDDLEGAME, seed=level) for level in range(1, 7)]
    assert moves == ["g2g4", "d1d3", "d4c5", "b2b3", "c4d5", "b2b3"]
