import pytest

from clocks import Outage
from clocks.returns import MOST_FOR_EACH_MS, Returns

CRASH = Outage(100_000, 100_500)


@pytest.fixture
def returns():
    returns = Returns()
    returns.note_outage(CRASH, 102_000)
    return returns


@pytest.mark.parametrize(("outage", "until_ms"), [(CRASH, 110_000), (Outage(100_000, 160_000), 165_000)])
def test_players_are_awaited_for_ten_seconds_or_to_the_end_of_the_grace(outage, until_ms):
    returns = Returns()
    returns.note_outage(outage, outage.end_ms)
    assert (returns.awaited_at(until_ms), returns.awaited_at(until_ms + 1)) == ([outage], [])


def test_the_deadline_follows_a_queue_of_any_length(returns):
    """Ten players are let in every 20 ms for a minute. Each has waited for half a second."""
    for number in range(30_000):
        now_ms = 103_000 + number // 10 * 20
        assert returns.awaited_at(now_ms)
        returns.let_in(str(number), 500, now_ms)
    assert returns.until_ms == 110_000 + 500 + now_ms - 103_000


def test_one_player_cannot_stretch_it_however_often_or_long_they_wait(returns):
    for now_ms in range(103_000, 110_000, 100):
        returns.let_in("cheat", 60_000, now_ms)
    assert returns.until_ms == 110_000 + MOST_FOR_EACH_MS


def test_another_services_queue_counts_but_queues_are_not_added_up(returns):
    returns.let_in("here", 20, 103_000)
    returns.note_queue(4_000)
    returns.note_queue(3_000)
    assert returns.until_ms == 114_000


def test_a_later_outage_does_not_reopen_an_earlier_one_or_inherit_an_old_queue(returns):
    returns.note_queue(1_000)
    second, third = Outage(108_000, 108_500), Outage(500_000, 500_500)
    returns.note_outage(second, 110_000)
    assert (returns.awaited_at(111_000), returns.awaited_at(111_001)) == ([CRASH, second], [second])
    for outage in (third, CRASH):  # An old outage stays in the record, and is noted at every heartbeat.
        returns.note_outage(outage, 502_000)
    assert (returns.awaited_at(502_000), returns.until_ms) == ([third], 510_000)
