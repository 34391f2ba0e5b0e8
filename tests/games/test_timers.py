"""The server's own delay is given back, once, to first moves, games of days and games without a clock."""

import pytest

from clocks import GRACE_MS, Outage
from games import commands, deadlines
from games.log import restore
from tests.games.table import START_MS, Table
from tests.games.test_time_account import credit

TIMERS = {
    "white's first move": lambda: Table(mode="random"),
    "black's first move": lambda: Table(mode="arranged").play("e4"),
    "a first move without a clock": lambda: Table(None, mode="tournament").play("e4"),
    "a first move in a game of days": lambda: Table("1d"),
    "a move of days": lambda: Table("1d").play("e4", "e5"),
    "a game without a clock": lambda: Table(None).play("e4", "e5"),
}
each_timer = pytest.mark.parametrize("timer", TIMERS)


@each_timer
def test_a_delay_puts_off_the_timer_of_the_player_who_waited_once(timer):
    table = TIMERS[timer]().wait(2_000)
    due_ms, player = deadlines.deadline_ms(table.game), table.game.seat_to_move.id
    assert credit(table, "black" if player == "white" else "white", START_MS, START_MS + 1_200) == []
    assert credit(table, player, START_MS - 500, START_MS + 1_200) == ["clock"]
    assert credit(table, player, START_MS + 100, START_MS + 1_200) == []
    assert credit(table, player, START_MS + 1_000, START_MS + 1_500) == ["clock"]
    assert deadlines.deadline_ms(restore(table.game.log, table.game.seq)) == due_ms + 1_500
    assert table.wait(due_ms + 1_499 - table.now_ms).reason is None
    assert table.wait(1).reason is not None


@each_timer
def test_a_delay_that_began_after_the_timer_ran_out_saves_nobody(timer):
    table = TIMERS[timer]()
    table.now_ms = deadlines.deadline_ms(table.game) + 1_000
    assert credit(table, table.game.seat_to_move.id, table.now_ms - 1_000, table.now_ms) == []


@pytest.mark.parametrize("outage_first", [False, True])
def test_an_outage_and_a_delay_that_overlap_put_a_first_move_off_once(outage_first):
    table = Table(mode="random").wait(9_000)
    steps = [
        lambda: credit(table, "white", START_MS + 4_000, START_MS + 7_000),
        lambda: table.do(commands.CreditOutage("white", Outage(START_MS + 5_000, START_MS + 8_000))),
    ]
    for step in reversed(steps) if outage_first else steps:
        assert step() == ["clock"]
    assert table.view.abort_at == table.events[-1].abort_at == START_MS + 30_000 + 4_000 + GRACE_MS


def test_a_delay_before_a_first_move_gives_nothing_to_a_later_turn():
    table = Table(mode="random").play("e4", "e5", each_ms=2_000)
    assert credit(table, "white", START_MS, START_MS + 1_200) == []


def test_a_dead_service_puts_off_the_abort_of_a_game_without_a_clock():
    table = Table(None, mode="random")
    assert table.do(commands.CreditOutage("white", Outage(START_MS + 500, START_MS + 1_000)), 3_000) == [
        "clock"
    ]
    assert table.view.abort_at == START_MS + 30_000 + 500 + GRACE_MS


def test_the_wait_to_claim_a_win_starts_after_the_servers_delay():
    table = Table("10+0").play("e4", "e5")
    table.do(commands.ReportPresence("white", START_MS), 2_000)
    credit(table, "white", START_MS, START_MS + 1_200)
    assert table.events[-1].claim_win_at == START_MS + 61_200
    assert table.refused(commands.ClaimWin("black", START_MS), 59_199) == "not_allowed"
    assert table.do(commands.ClaimWin("black", START_MS), 1) == ["finished"]
