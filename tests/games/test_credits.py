import pytest

from clocks import Outage
from clocks.time_control import DAY_MS
from games import credits
from games.commands import ClaimWin, CreditOutage
from tests.games.table import START_MS, Table


def outage(start_ms, end_ms):
    return Outage(START_MS + start_ms, START_MS + end_ms)


def test_nobody_pays_for_an_outage_or_the_five_seconds_after_it():
    table = Table("0.1+0").play("e4", "e5")
    table.outages = [outage(1_000, 13_000)]
    clock = table.wait(13_000).events[-1].clock
    assert (clock.white_ms, clock.at) == (5_000, START_MS + 18_000)
    table.play("Nf3", each_ms=2_000).play("Nc6", each_ms=3_500)
    assert (table.view.clock.white_ms, table.view.clock.black_ms) == (5_000, 5_500)
    assert len(table.wait(1).events) == 5  # refunded once


def test_overlapping_outages_are_not_refunded_twice():
    table = Table("0.1+0").play("e4", "e5")
    table.outages = [outage(1_000, 4_000), outage(5_000, 8_000)]
    assert table.wait(17_999).reason is None
    assert table.wait(1).reason == "timeout"


def test_a_flag_that_fell_before_the_outage_stands():
    table = Table("0.1+0").play("e4", "e5")
    table.outages = [outage(6_000, 20_000)]
    assert table.wait(20_000).reason == "timeout"


def test_an_outage_before_the_game_began_is_nothing_to_it():
    table = Table()
    table.outages = [outage(-9_000, -1_000)]
    assert table.wait(1).events == []


def test_the_abort_timer_waits():
    table = Table(mode="random")
    table.outages = [outage(10_000, 100_000)]
    assert table.wait(100_000).view.abort_at == START_MS + 125_000


def test_the_claim_timer_waits():
    table = Table("10+0").play("e4", "e5")
    table.outages = [outage(1_000, 100_000)]
    assert table.refused(ClaimWin("black", START_MS), after_ms=110_000) == "not_allowed"


def test_a_game_without_a_clock_hears_of_an_outage_only_when_it_matters():
    table = Table(None)
    table.outages = [outage(1_000, 2 * DAY_MS)]
    assert table.wait(2 * DAY_MS).reason is None
    quiet = Table(None)
    quiet.outages = [outage(1_000, 9_000)]
    assert quiet.wait(9_000).events == []


def test_a_dead_service_excuses_only_its_own_player_and_only_once():
    table = Table("1+0").play("e4", "e5")
    table.play("Nf3", each_ms=2_000)  # White was back elsewhere before the death was known
    lost = CreditOutage("white", outage(500, 1_000))
    assert table.do(lost, after_ms=1_000) == ["clock"]
    assert table.do(lost) == []
    table.play("Nc6")
    assert (table.view.clock.white_ms, table.view.clock.black_ms) == (59_500, 59_000)
    assert table.view.clock.at == START_MS + 6_000


@pytest.mark.parametrize(("has_moved", "free_until_ms"), [(False, 9_000), (True, 0)])
def test_a_grace_is_lengthened_until_a_return_unless_the_player_has_moved_since(has_moved, free_until_ms):
    table = Table("1+0").play("e4", "e5")
    outage = Outage(START_MS + 1_000, START_MS + 1_500)
    if has_moved:
        table.play("Nf3", "Nf6", each_ms=3_000)
    steps = credits.credit_return(table.game, 0, outage, START_MS + 9_000, START_MS + 9_100)
    clocks = [(step.after.clock.at_ms - START_MS, step.after.clock.remaining_ms) for step in steps]
    assert clocks == ([(free_until_ms, (59_000, 60_000))] if free_until_ms else [])
