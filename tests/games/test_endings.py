import pytest

from clocks.time_control import DAY_MS
from games.commands import Abort, Annul, ClaimWin, Move, ReportPresence, Resign, Tick
from tests.games.table import START_MS, Table


def test_a_move_one_millisecond_before_zero_stands():
    table = Table("0.1+2").play("e4", "e5").play("Nf3", each_ms=5_999)
    assert (table.reason, table.view.clock.white_ms) == (None, 2_001)


@pytest.mark.parametrize("thought_ms", [6_000, 6_001])
def test_from_zero_on_the_flag_stands_and_no_increment_saves_it(thought_ms):
    table = Table("0.1+2").play("e4", "e5")
    assert table.refused(Move("white", "Nf3"), after_ms=thought_ms) == "game_over"
    assert (table.reason, table.view.ply, table.view.clock.white_ms) == ("timeout", 2, 0)


def test_forty_milliseconds_left_read_forty():
    assert Table("0.1+0").play("e4", "e5").play("Nf3", each_ms=5_960).view.clock.white_ms == 40


def test_a_move_that_was_late_only_by_its_lag_stands():
    table = Table("0.1+0").play("e4", "e5")
    table.do(Move("white", "Nf3", round_trip_ms=300), after_ms=6_200)
    assert table.view.clock.white_ms == 100


def test_a_flag_is_a_draw_when_the_opponent_cannot_mate():
    table = Table("0.1+0", fen="4k3/8/8/8/8/8/8/Q3K3 w - - 0 1").play("Qa2", "Kd8").wait(6_000)
    assert (table.reason, table.view.outcome.result) == ("timeout_vs_insufficient_material", "1/2-1/2")


@pytest.mark.parametrize(("mode", "patience_ms"), [("random", 30_000), ("friend", DAY_MS)])
def test_a_game_without_a_first_move_aborts(mode, patience_ms):
    table = Table(mode=mode).play("e4", each_ms=patience_ms - 1)
    assert table.view.abort_at == table.now_ms + patience_ms
    assert table.wait(patience_ms - 1).reason is None
    outcome = table.wait(1).view.outcome
    assert (outcome.reason, outcome.result, outcome.score) == ("aborted", "*", None)


def test_a_game_without_a_clock_is_abandoned_after_thirty_idle_days():
    table = Table(None).play("e4", "e5")
    assert table.wait(30 * DAY_MS - 1).reason is None
    assert (table.wait(1).reason, table.view.outcome.winner) == ("abandoned", "black")


def test_either_player_may_abort_until_both_have_moved():
    table = Table().play("e4")
    assert table.do(Abort("white")) == ["finished"]
    assert table.do(Abort("black")) == []
    assert Table().play("e4", "e5").refused(Abort("white")) == "not_allowed"


def test_resigning_twice_is_safe_and_only_for_oneself():
    table = Table()
    assert table.refused(Resign("white", side=1)) == "not_a_player"
    assert table.do(Resign("black")) == ["finished"]
    assert table.do(Resign("black")) == []
    assert table.refused(Resign("white")) == "game_over"
    assert table.view.outcome.result == "1-0"


def test_a_local_resignation_names_its_colour():
    table = Table(mode="local")
    assert table.refused(Resign("white")) == "invalid_request"
    table.do(Resign("white", side=1))
    assert table.view.outcome.winner == "white"


def test_a_win_can_be_claimed_after_sixty_seconds_of_absence():
    table = Table("10+0").play("e4", "e5")
    left_ms = START_MS + 5_000
    assert table.refused(ClaimWin("black", left_ms), after_ms=64_999) == "not_allowed"
    assert table.refused(ClaimWin("black", None), after_ms=1) == "not_allowed"
    assert table.refused(ClaimWin("white", left_ms)) == "not_allowed"
    assert table.do(ClaimWin("black", left_ms)) == ["finished"]
    assert table.do(ClaimWin("black", left_ms)) == []
    assert (table.reason, table.view.outcome.winner) == ("abandoned", "black")


def test_a_claim_without_mating_material_is_a_draw():
    table = Table("10+0", fen="4k3/8/8/8/8/8/8/Q3K3 w - - 0 1").play("Qa2", "Kd8")
    table.do(ClaimWin("black", START_MS), after_ms=60_000)
    assert table.view.outcome.result == "1/2-1/2"


def test_no_claim_without_a_clock_or_a_second_player():
    assert Table(None).play("e4", "e5").refused(ClaimWin("black", 0), after_ms=DAY_MS) == "not_allowed"
    assert Table("10+0", mode="local").play("e4", "e5").refused(ClaimWin("white", 0), 61_000) == "not_allowed"


def test_the_wait_to_claim_starts_with_the_absent_players_turn():
    table = Table("10+0").play("e4", "e5")
    assert table.do(ReportPresence("black", table.now_ms)) == ["presence"]
    assert table.view.claim_win_at is None
    assert table.do(Move("white", "Nf3"), after_ms=90_000) == ["move", "presence"]
    assert table.events[-1].claim_win_at == table.view.claim_win_at == table.now_ms + 60_000
    assert table.do(Move("black", "Nc6")) == ["move", "presence"]
    assert table.events[-1].present


@pytest.mark.parametrize(
    ("mode", "moves", "command", "after_ms", "by"),
    [
        ("random", [], Abort("black"), 0, "black"),
        ("random", ["e4"], Tick(), 30_000, "black"),
        ("random", [], Annul(), 0, None),
        ("arranged", [], Tick(), 86_400_000, "white"),
        ("friend", ["e4", "e5"], Resign("black"), 0, "black"),
        ("friend", ["e4", "e5"], ClaimWin("black", 0), 60_000, "white"),
        ("friend", ["e4", "e5"], ClaimWin("black", 0, True), 60_000, "white"),
        ("friend", ["e4", "e5"], Tick(), 400_000, None),
        ("friend", ["f3", "e5", "g4"], Move("black", "Qh4#"), 0, None),
    ],
)
def test_an_outcome_says_who_aborted_resigned_left_or_did_not_come(mode, moves, command, after_ms, by):
    table = Table("5+0", mode).play(*moves)
    table.do(command, after_ms)
    assert table.view.outcome.by == by
