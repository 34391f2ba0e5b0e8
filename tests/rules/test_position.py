import tracemalloc

import pytest

from rules import Position, parse_square
from tests.rules.helpers import play

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def test_a_move_leaves_the_earlier_position_as_it_was():
    position = play("e4")
    position.legal_uci().clear()
    position.board().make(position.parse_move("e5"))
    position.after(position.parse_move("e5"))
    assert (position, hash(position), len(position.legal_uci())) == (play("e4"), hash(play("e4")), 20)


@pytest.mark.parametrize(
    ("rounds", "claimable", "ending"),
    [(1, None, None), (2, "threefold_repetition", None), (4, "threefold_repetition", "fivefold_repetition")],
)
def test_repetition_by_claim(rounds, claimable, ending):
    position = play(SHUFFLE * rounds)
    assert (position.claimable_draw(), position.ending(claim_draws=True)) == (claimable, ending)


@pytest.mark.parametrize(
    ("clock", "move", "claimable", "ending"),
    [
        (98, "Ra2", None, None),
        (99, "Ra2", "fifty_moves", None),
        (148, "Ra2", "fifty_moves", None),
        (149, "Ra2", "fifty_moves", "seventy_five_moves"),
        (149, "Ra8", None, "checkmate"),
    ],
)
def test_quiet_moves_by_claim(clock, move, claimable, ending):
    position = play(move, f"7k/8/6K1/8/8/8/8/R7 w - - {clock} 90")
    assert (position.claimable_draw(), position.ending(claim_draws=True)) == (claimable, ending)


@pytest.mark.parametrize(
    ("square", "bound"),
    [
        ("e1", "e1d1 e1f1 e1d2 e1f2 e1g1"),  # castling is a king move
        ("h1", "h1g1 h1f1 h1h2 h1h3"),
        ("e2", ""),  # pinned
        ("b5", "a5b6"),  # en passant
        ("h3", "h1h3"),
        ("b6", ""),  # empty
        ("e8", ""),  # cannot be captured
    ],
)
def test_a_touch_binds_to_moving_or_capturing(square, bound):
    position = Position.from_fen("k3r3/8/8/Pp6/8/7p/4N3/4K2R w K b6")
    assert {position.uci(move) for move in position.touch_moves(parse_square(square))} == set(bound.split())


def test_a_position_stays_small_however_long_the_game():
    position = play(SHUFFLE * 200)
    move = position.parse_move("Nf3")
    tracemalloc.start()
    try:
        kept = [position.after(move) for _ in range(100)]
        assert all(after.legal_uci() for after in kept)
        size_bytes, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size_bytes / len(kept) < 2048
