import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from clocks import TimeControl
from games.entries import Seat
from matchmaking.pairer import WIDEN_INTERVAL_MS
from matchmaking.pairing import ANYONE_AFTER_MS, choose_pairs, with_white_first
from store.lobby.seeks import Seek
from store.players.records import digest_of


def seek(name, rating=1500, since_ms=0, *, pool="3+2", kind="person", accepts_bots=False, white_surplus=0):
    seat, control = Seat(name, name, kind, rating), TimeControl(180_000, 2_000)
    return Seek(seat, pool, control, True, accepts_bots, white_surplus, "holder", since_ms, since_ms)


def paired(seeks, now_ms):
    return {"".join(sorted(one.seat.id for one in pair)) for pair in choose_pairs(seeks, now_ms)}


def test_the_closest_ratings_meet():
    assert paired([seek("a", 1500), seek("b", 1650), seek("c", 1690)], 0) == {"bc"}
    assert paired([seek("a", 1200), seek("b", 2000), seek("c", 1250), seek("d", 2100)], 0) == {"ac", "bd"}


def test_the_window_widens_with_the_longer_wait():
    seeks = [seek("a", 1500, 0), seek("b", 2000, 2_500)]
    assert paired(seeks, 2_900) == set()
    assert paired(seeks, 3_000) == {"ab"}


def test_any_two_in_a_pool_meet_within_ten_seconds():
    assert paired([seek("a", 100), seek("b", 3900)], 10_000 - WIDEN_INTERVAL_MS) == {"ab"}


def test_an_outlier_is_not_passed_over_for_ever():
    seeks = [seek("a", 2900), seek("b", 1500, ANYONE_AFTER_MS), seek("c", 1490, ANYONE_AFTER_MS)]
    assert paired(seeks, ANYONE_AFTER_MS) == {"ab"}


def test_one_without_a_rating_counts_as_average():
    assert paired([seek("a", None), seek("b", 1520), seek("c", 900)], 0) == {"ab"}


def test_a_person_who_accepts_bots_gets_a_person_first():
    person, bot = seek("a", accepts_bots=True), seek("z", kind="bot")
    assert paired([person, bot], 0) == {"az"}
    assert paired([person, bot, seek("b", 1600)], 0) == {"ab"}


SEEKERS = st.tuples(
    st.integers(0, 3500), st.integers(0, 12_000), st.sampled_from("xy"), st.booleans(), st.booleans()
)


@settings(derandomize=True, deadline=None)
@given(st.lists(SEEKERS, max_size=14))
def test_pairs_are_allowed_ones_and_nobody_overdue_is_left_beside_a_partner(seekers):
    now_ms = 12_000
    seeks = [
        seek(str(number), rating, since_ms, pool=pool, kind="bot" if bot else "person", accepts_bots=accepts)
        for number, (rating, since_ms, pool, bot, accepts) in enumerate(seekers)
    ]

    def may_meet(first, second):
        mixed, willing = first.seat.kind != second.seat.kind, first if second.seat.kind == "bot" else second
        return first is not second and first.pool == second.pool and (not mixed or willing.accepts_bots)

    pairs = choose_pairs(seeks, now_ms)
    assert all(may_meet(*pair) for pair in pairs)
    seated = Counter(one.seat.id for pair in pairs for one in pair)
    assert set(seated.values()) <= {1}
    left = [one for one in seeks if one.seat.id not in seated]
    overdue = [one for one in left if now_ms - one.since_ms >= ANYONE_AFTER_MS]
    assert not any(may_meet(one, other) for one in overdue for other in left)


def test_colours_even_out():
    chance, surplus = random.Random(1), dict.fromkeys("abcdefgh", 0)
    for _ in range(2_000):
        two = [seek(name, white_surplus=surplus[name]) for name in chance.sample(sorted(surplus), 2)]
        white, black = with_white_first(*two, chance)
        surplus[white.seat.id] += 1
        surplus[black.seat.id] -= 1
        assert max(map(abs, surplus.values())) <= 4


def test_between_equals_either_may_get_white():
    chance = random.Random(1)
    assert {with_white_first(seek("a"), seek("b"), chance)[0].seat.id for _ in range(20)} == {"a", "b"}


def test_two_who_have_just_aborted_meet_somebody_else_first():
    two = [replace(seek("a", since_ms=1_000), parted_from=digest_of("b"), parted_ms=1_000), seek("b", 1510)]
    assert (paired(two, 3_999), paired(two, 4_000)) == (set(), {"ab"})
    assert paired([*two, seek("c", 1650)], 1_000) == {"bc"}
    stranger = seek("c", 2900, since_ms=900)
    assert (paired([*two, stranger], 7_000), paired([*two, stranger], 8_900)) == (set(), {"bc"})
