from itertools import permutations

import pytest

from engine.bitbase import pawn_wins
from engine.theory import known_score
from rules import Position
from rules.squares import KING_STEPS


def test_the_bitbase_has_the_published_numbers_of_wins():
    places = [
        (white, pawn, black)
        for white, pawn, black in permutations(range(64), 3)
        if 8 <= pawn < 56 and black not in KING_STEPS[white]
    ]
    wins = [sum(pawn_wins(*place, is_whites_turn) for place in places) for is_whites_turn in (True, False)]
    assert wins == [124_960, 97_604]


@pytest.mark.parametrize(
    ("fen", "sign"),
    [
        ("8/4k3/8/4K3/4P3/8/8/8 w", 0),
        ("8/4k3/8/4K3/4P3/8/8/8 b", -1),
        ("8/8/8/4p3/4k3/8/4K3/8 w", -1),
        ("7k/8/8/7P/7P/8/2B5/6K1 w", 0),
        ("7k/8/8/7P/8/8/3B4/6K1 w", None),
        ("K7/8/8/8/3Q4/8/5pk1/8 w", 0),
        ("K7/8/8/8/3Q4/8/4pk2/8 b", None),
        ("8/8/8/8/3Q4/5K2/7p/7k w", None),
    ],
)
def test_theory_knows_these_endings_and_no_others(fen, sign):
    score = known_score(Position.from_fen(fen).board())
    assert (score if score is None else (score > 0) - (score < 0)) == sign
