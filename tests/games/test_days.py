"""Days for each move: being away costs nothing but the deadline."""

import pytest

from clocks import GRACE_MS, InvalidTimeControl, Outage, TimeControl, speed_of
from clocks.time_control import DAY_MS
from games import deadlines, due
from games.commands import ClaimWin, ReportPresence, Resign
from games.pgn import game_pgn
from services.webhooks.payloads import webhook_for
from tests.games.table import START_MS, Table
from tests.games.test_time_account import account, credit


@pytest.mark.parametrize(
    ("typed", "days"),
    [("1d", 1), (" 14 D ", 14), ("3 days", 3), ("1 day/move", 1), ("5 days per move", 5), ("2 weeks", 14)],
)
def test_days_are_read_as_people_type_them(typed, days):
    control = TimeControl.parse(typed)
    assert (str(control), control.days, speed_of(control)) == (f"{days}d", days, "correspondence")


@pytest.mark.parametrize(
    "typed", ["0d", "15d", "1.5d", "1/2 day", "3 weeks", "d", "3d+2", "-1d", "1440+0", "24h"]
)
def test_other_days_are_refused(typed):
    with pytest.raises(InvalidTimeControl):
        TimeControl.parse(typed)


def test_each_move_has_the_full_time_the_first_too():
    table = Table("3d")
    assert table.view.abort_at == START_MS + 3 * DAY_MS
    table.play("e4", "e5", "Nf3", "Nc6", "Bb5", each_ms=3 * DAY_MS - 1)
    assert (table.view.clock.white_ms, table.view.clock.black_ms) == (3 * DAY_MS, 3 * DAY_MS)
    assert table.view.last_move_at == table.events[-1].at == table.now_ms
    assert table.wait(3 * DAY_MS - 1).view.finished_at is None
    assert (table.wait(1).reason, table.view.finished_at) == ("timeout", table.events[-1].at)
    rows, flag = account(table.game)
    assert {(row.charged_ms, row.left_ms) for row in rows[2:]} == {(3 * DAY_MS - 1, 3 * DAY_MS)}
    assert (flag.charged_ms, flag.left_ms) == (3 * DAY_MS, 0)
    assert '[TimeControl "1/259200"]' in game_pgn(table.game) and "[%clk 72:00:00" in game_pgn(table.game)
    assert Table("3d").play("e4").wait(3 * DAY_MS).reason == "aborted"


def test_absence_is_not_followed():
    table = Table("1d").play("e4", "e5")
    assert table.do(ReportPresence("white", table.now_ms)) == []
    assert table.refused(ClaimWin("black", table.now_ms), DAY_MS - 1) == "not_allowed"


def test_only_an_outage_in_this_turn_moves_the_deadline():
    table = Table("1d").play("e4", "e5").play("Nf3", "Nc6", each_ms=60_000)
    began_ms = table.now_ms
    table.outages = [
        Outage(began_ms - 100_000, began_ms - 30_000),
        Outage(began_ms + 1_000, began_ms + 9_000),
    ]
    assert table.wait(DAY_MS).reason is None
    assert deadlines.deadline_ms(table.game) == began_ms + DAY_MS + 8_000 + GRACE_MS
    assert table.view.clock.black_ms == DAY_MS


def test_a_delay_is_booked_only_while_its_turn_lasts():
    table = Table("1d").play("e4", "e5").wait(1_000)
    assert credit(table, "white", table.now_ms - 500, table.now_ms) == ["clock"]
    table.play("Nf3", each_ms=1_000)
    assert credit(table, "white", table.now_ms - 500, table.now_ms) == []


def test_each_turn_files_a_notice_and_a_reminder_with_its_own_id():
    def notices(before):
        work = due.work_caused(before, table.game, notice_turns=True)
        return {subject.split()[0]: due_ms for _, subject, due_ms in work if subject.startswith("turn.")}

    table = Table("2d")
    reminder_ms = START_MS + 2 * DAY_MS - due.REMINDER_LEAD_MS
    assert notices(None) == {"turn.waiting": START_MS + due.TURN_NOTICE_MS, "turn.reminder": reminder_ms}
    before = table.game
    table.play("e4", each_ms=7)
    assert notices(before)["turn.reminder"] == reminder_ms + 7
    (first_id, _), (second_id, second) = (
        webhook_for("turn.waiting", table.game, reminder=each) for each in (False, True)
    )
    assert first_id != second_id and second.timestamp.timestamp() == (reminder_ms + 7) / 1000
    before = table.game
    table.do(Resign("white"))
    assert notices(before) == {"turn.waiting": None, "turn.reminder": None}
