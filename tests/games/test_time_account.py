"""The server's own delays are given back once, and the account of them agrees with the clock."""

from hypothesis import given, settings
from hypothesis import strategies as st

from clocks import GRACE_MS, Outage
from games import commands, credits, deadlines
from games.log import entries_in, restore
from games.policy import policy_of
from games.time_account import TimeCredits, account_of, turn_times
from games.timesheet import Timesheet
from tests.games.table import SHUFFLE, Table


def whole_account(game):
    sheet = Timesheet(game.setup)
    for entry in entries_in(game.log, game.seq)[1:]:
        sheet.add(entry)
    return account_of(game, list(turn_times(game, sheet)))


def account(game):
    whole = whole_account(game)
    return whole.moves, whole.flag


def credit(table, player, start_ms, end_ms):
    return table._take(credits.credit_delay(table.game, player, (start_ms, end_ms), table.now_ms))


def running(time_control="1+2"):
    return Table(time_control, draws="claim", takebacks=True).play("e4", "e5")


def test_a_move_is_charged_from_its_player_being_told_until_its_arrival():
    table = running()
    began_ms = table.now_ms
    delays = commands.Delays(began_ms + 1_000, began_ms + 2_400, [(began_ms - 50, began_ms + 300)])
    table.do(commands.Move("white", "Nf3", round_trip_ms=40, delays=delays), 1_000)
    row = account(table.game)[0][-1]
    assert (row.ply, row.elapsed_ms, row.charged_ms, row.credits) == (
        3,
        2_400,
        660,
        TimeCredits(40, 1_700, 0),
    )
    assert table.game.clock.remaining_ms == (row.left_ms, 60_000) == (61_340, 60_000)
    assert table.game.clock.at_ms == began_ms + 2_400


def test_a_delay_that_is_booked_after_the_move_is_refunded_in_that_moves_row_once():
    table = running()
    began_ms = table.now_ms
    table.play("Nf3", each_ms=1_000)
    assert credit(table, "white", began_ms, began_ms + 700) == ["clock"]
    assert credit(table, "white", began_ms, began_ms + 700) == []
    assert credit(table, "black", began_ms, began_ms + 700) == credit(table, "nobody", 0, 10**9) == []
    row = account(table.game)[0][-1]
    assert (row.charged_ms, row.credits.server_ms, table.game.clock.remaining_ms[0]) == (300, 700, 61_700)


def test_a_wait_that_a_move_carried_is_not_refunded_again_wherever_it_lay_in_the_turn():
    table = running()
    began_ms = table.now_ms
    refused = (began_ms + 1_800, began_ms + 3_300)  # by a 503, and sent again half a second later
    delays = commands.Delays(began_ms + 2_300, began_ms + 2_300, [refused])
    table.do(commands.Move("white", "Nf3", round_trip_ms=40, delays=delays), 2_300)
    assert credit(table, "white", *refused) == []
    assert credit(table, "white", began_ms, began_ms + 100) == ["clock"]
    row = account(table.game)[0][-1]
    assert (row.charged_ms, row.credits) == (1_660, TimeCredits(40, 600, 0))
    assert table.game.clock.remaining_ms[0] == row.left_ms


def test_a_credit_that_comes_after_the_end_corrects_the_moves_once_and_no_flag():
    table = running("0.1+0")
    began_ms = table.now_ms
    table.play("Nf3", "Nf6", each_ms=1_000).wait(5_000)
    assert table.reason == "timeout"
    assert credit(table, "white", began_ms, began_ms + 9_000) == []
    assert credit(table, "black", began_ms, began_ms + 1_300) == ["clock"]
    lost_service = commands.CreditOutage("black", Outage(began_ms + 1_600, began_ms + 2_100))
    assert (table.do(lost_service), table.do(lost_service)) == (["clock"], [])
    rows, flag = account(table.game)
    assert (rows[-1].charged_ms, rows[-1].credits, rows[-1].left_ms) == (300, TimeCredits(0, 300, 400), 5_700)
    assert (table.game.clock.remaining_ms, flag.charged_ms) == ((0, 5_700), 5_000)


def test_a_delay_moves_the_flag_unless_it_began_after_the_flag_fell():
    table = running("0.1+0")
    began_ms = table.now_ms
    assert credit(table, "white", began_ms + 6_000, began_ms + 7_000) == []
    credit(table, "white", began_ms + 5_000, began_ms + 7_000)
    assert deadlines.deadline_ms(table.game) == began_ms + 8_000
    table.wait(8_030)
    flag = account(table.game)[1]
    assert (flag.ply, flag.elapsed_ms, flag.charged_ms, flag.left_ms) == (3, 8_030, 6_000, 0)
    assert flag.credits == TimeCredits(0, 2_030, 0)


def test_an_outage_and_its_grace_show_as_such():
    table = running()
    table.outages = [Outage(table.now_ms + 500, table.now_ms + 3_500)]
    table.play("Nf3", each_ms=4_000).play("Nf6", each_ms=GRACE_MS)
    white, black = account(table.game)[0][2:]
    assert (white.charged_ms, white.credits) == (500, TimeCredits(0, 0, 3_500))
    assert (black.charged_ms, black.credits) == (500, TimeCredits(0, 0, 4_500))


def test_the_wait_to_claim_a_win_follows_the_time_control():
    waits = [policy_of(Table(control).game.setup).absence_ms for control in ("1+0", "10+0", "15+10", "90+30")]
    assert waits == [60_000, 60_000, 130_000, 660_000]


MILLISECONDS = st.integers(0, 3_000)
HAPPENINGS = st.tuples(
    st.sampled_from(["move", "move", "move", "delay", "outage", "takeback"]),
    st.sampled_from(["white", "black"]),
    *[MILLISECONDS] * 3,
)


@settings(max_examples=250, derandomize=True, deadline=None)
@given(st.lists(HAPPENINGS, max_size=14), st.sampled_from(["10+0", "10+5", "1d"]))
def test_whatever_overlaps_each_instant_is_charged_unless_it_was_credited(happenings, control):
    table = running(control)
    free = {"white": set(), "black": set()}  # every millisecond
    turns, outages_until_ms = [], dict.fromkeys(free, 0)
    began_ms = table.now_ms
    for what, player, pause_ms, ago_ms, length_ms in happenings:
        table.now_ms += pause_ms
        start_ms = table.now_ms - ago_ms
        if what == "move":
            mover, arrived_ms = table.game.seat_to_move.id, max(start_ms, table.game.clock.at_ms)
            wait = (arrived_ms - length_ms, arrived_ms - length_ms // 2)
            delays = commands.Delays(min(arrived_ms, table.now_ms), table.now_ms, [wait])
            free[mover].update(range(max(wait[0], table.game.clock.at_ms), wait[1]))
            table.do(commands.Move(mover, SHUFFLE[len(turns) % 4], delays=delays))
            turns.append((mover, range(began_ms, delays.arrived_ms)))
            began_ms = table.now_ms
        elif what == "takeback":
            if len(turns) >= 2:
                table.do(commands.Takeback(player, "offer"))
                table.do(commands.Takeback("white" if player == "black" else "black", "accept"))
                del turns[table.game.ply - 2 :]
                began_ms = table.now_ms
        elif what == "delay":
            span = (start_ms, min(table.now_ms, start_ms + length_ms))
            # A clock of days is full again after each move, so a delay in an earlier turn alone is not booked.
            if credit(table, player, *span) or control != "1d":
                free[player].update(range(*span))
        elif start_ms > max(outages_until_ms[player], table.game.setup.created_ms):
            table.do(commands.CreditOutage(player, Outage(start_ms, table.now_ms)))
            outages_until_ms[player] = table.now_ms + GRACE_MS
            free[player].update(range(start_ms, outages_until_ms[player]))
    rows = account(restore(table.game.log, table.game.seq))[0][2:]
    assert [row.charged_ms for row in rows] == [len(set(span) - free[mover]) for mover, span in turns]
    assert all(min(row.credits.server_ms, row.credits.outage_ms) >= 0 for row in rows)
    if len(rows) > 1 and table.game.turn_seq == table.game.seq:  # no credit has charged this turn yet
        assert rows[-2].left_ms == table.game.clock.remaining_ms[table.game.position.turn]
    if rows:
        assert rows[-1].left_ms == table.game.clock.remaining_ms[1 - table.game.position.turn]
