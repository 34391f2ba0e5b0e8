"""The account of a game's time leads to both its clocks, whatever happens in the game and however it ends."""

import contextlib
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clocks import Outage
from games import commands, deadlines
from games.entries import Finished, Reason, Ruling
from games.errors import Refusal
from games.game import FREE_PLIES
from games.log import advance, restore
from games.views import COLORS
from tests.games.table import SHUFFLE, Table
from tests.games.test_time_account import credit, running, whole_account

KINGS_WALK = ["Kb1", "Kg8", "Ka1", "Kh8"]
# The settings of a game that a move ends, and its moves. The last of them ends it.
BY_A_MOVE = {
    "checkmate": ({}, [*SHUFFLE, "f3", "e5", "g4", "Qh4#"]),
    "stalemate": ({"fen": "7k/8/8/8/8/8/5Q2/K7 w - - 0 1"}, [*KINGS_WALK, "Qf7"]),
    "insufficient_material": ({"fen": "7k/8/8/8/8/8/p7/K7 w - - 0 1"}, ["Kb2", *KINGS_WALK[1:], "Kxa2"]),
    "dead_position": ({"fen": "7k/8/8/1p1p1p1p/1P1P1P2/8/7P/K7 w - - 0 1"}, [*KINGS_WALK, "h4"]),
    "threefold_repetition": ({}, SHUFFLE * 2),
    "fivefold_repetition": ({"draws": "claim"}, SHUFFLE * 4),
    "fifty_moves": ({"fen": "7k/8/8/8/8/8/5Q2/K7 w - - 95 90"}, [*KINGS_WALK, "Kb1"]),
    "seventy_five_moves": (
        {"fen": "7k/8/8/8/8/8/5Q2/K7 w - - 145 90", "draws": "claim"},
        [*KINGS_WALK, "Kb1"],
    ),
}


def let_time_run_out(table):
    table.wait(max(0, deadlines.deadline_ms(table.game) - table.now_ms) + 30)


def claim_the_win(table):
    table.do(commands.ClaimWin(COLORS[1 - table.game.position.turn], 0), 70_000)


def agree_a_draw(table):
    table.do(commands.Draw("white", "offer"))
    table.do(commands.Draw("black", "accept"), 700)


def reach_the_move_limit(table):
    table.play(SHUFFLE[table.game.ply % 4])
    table._take([advance(table.game, Finished(0, "move_limit"))])


# The settings of any other game, its moves, and what then ends it.
OFF_THE_BOARD = {
    "resignation": ({}, SHUFFLE * 2, lambda table: table.do(commands.Resign("black"))),
    "agreement": ({}, SHUFFLE * 2, agree_a_draw),
    "timeout": ({}, SHUFFLE * 2, let_time_run_out),
    "timeout_vs_insufficient_material": (
        {"fen": "7k/8/8/8/8/8/5Q2/K7 w - - 0 1"},
        KINGS_WALK,
        let_time_run_out,
    ),
    "abandoned": ({}, SHUFFLE * 2, claim_the_win),
    "aborted": ({}, SHUFFLE * 2, lambda table: table.do(commands.Annul())),
    "forfeit": ({"mode": "arranged"}, SHUFFLE[:1], let_time_run_out),
    "ruling": ({}, SHUFFLE * 2, lambda table: table.do(commands.Rule(0, Ruling()))),
    "move_limit": ({}, SHUFFLE * 2, reach_the_move_limit),
}
MAY_END_AT_ANY_PLY = ("resignation", "agreement", "aborted", "ruling")

MILLISECONDS = st.integers(0, 3_000)
HAPPENINGS = st.tuples(
    st.sampled_from(["move", "move", "move", "delay", "outage", "lost service", "takeback", "gift", "gift"]),
    st.sampled_from([0, 1]),
    *[MILLISECONDS] * 3,
)


def let_happen(table, moves, what, side, pause_ms, ago_ms, length_ms):
    table.wait(pause_ms)
    game, start_ms = table.game, table.now_ms - ago_ms
    if what == "move" and game.ply < len(moves):
        delays = commands.Delays(start_ms, table.now_ms, [(start_ms - length_ms, start_ms - length_ms // 2)])
        table.do(commands.Move(game.seat_to_move.id, moves[game.ply], None, length_ms // 4, delays=delays))
    elif what == "delay":
        credit(table, COLORS[side], start_ms, start_ms + length_ms)
    elif what == "outage" and all(outage.end_ms < start_ms for outage in table.outages):
        table.outages.append(Outage(start_ms, table.now_ms))
    elif what == "lost service":
        table.do(commands.CreditOutage(COLORS[side], Outage(start_ms, table.now_ms)))
    elif what == "takeback":
        with contextlib.suppress(Refusal):
            table.do(commands.Takeback(COLORS[side], "offer"))
            table.do(commands.Takeback(COLORS[1 - side], "accept"))
    elif what == "gift" and game.outcome is None:
        table.do(commands.AddTime(side, 1_000 + length_ms))


def check_account(game):
    """Works the clocks out from the rows alone, as a client would."""
    account, control = whole_account(restore(game.log, game.seq)), game.setup.settings.time_control
    rows = [*account.moves, *filter(None, [account.last_turn])]
    assert [row.ply for row in rows] == list(range(1, len(rows) + 1)) and len(account.moves) == game.ply
    left_ms = dict.fromkeys(COLORS, control.initial_ms)
    for row in rows:
        parts_ms = [row.charged_ms, row.credits.lag_ms, row.credits.server_ms, row.credits.outage_ms]
        assert min(parts_ms) >= 0 and sum(parts_ms) == row.elapsed_ms
        is_a_timed_move = row.ply > FREE_PLIES and row is not account.last_turn
        if control.days and is_a_timed_move:
            assert 0 <= row.left_ms - control.initial_ms <= row.added_ms
        else:
            earned_ms = row.added_ms + is_a_timed_move * control.increment_ms
            assert row.left_ms == left_ms[row.color] + earned_ms - row.charged_ms
        left_ms[row.color] = row.left_ms
    for row in rows[-2:]:
        side = COLORS.index(row.color)
        if side != game.clock.running:
            assert row.left_ms == max(0, game.clock.remaining_ms[side])
    return account


@pytest.mark.parametrize("reason", get_args(Reason))
@settings(max_examples=20, derandomize=True, deadline=None)
@given(
    st.sampled_from(["3+0", "3+5", "1d"]),
    st.lists(HAPPENINGS, max_size=16),
    st.lists(HAPPENINGS, max_size=3),
    st.lists(HAPPENINGS, max_size=2),
)
def test_the_account_adds_up_to_the_clocks_however_the_game_ends(reason, control, early, late, afterwards):
    if reason in BY_A_MOVE:
        options, (*moves, last_move) = BY_A_MOVE[reason]
        end = lambda table: table.play(last_move)  # noqa: E731
    else:
        options, moves, end = OFF_THE_BOARD[reason]
        options = options | {"draws": "claim"}
    table = Table("3+5" if reason == "abandoned" else control, takebacks=True, **options)
    for happening in early:
        let_happen(table, moves, *happening)
        check_account(table.game)
    if reason not in MAY_END_AT_ANY_PLY:
        table.play(*moves[table.game.ply :], each_ms=100)
    for what, *details in late:
        let_happen(table, moves, "gift" if what == "takeback" else what, *details)
    end(table.wait(400))
    assert table.reason == reason
    account = check_account(table.game)
    assert (account.last_turn is None) == (reason in BY_A_MOVE or reason == "move_limit")
    assert account.flag == (account.last_turn if reason.startswith("timeout") else None)

    for what, *details in afterwards:
        let_happen(table, moves, "delay" if what == "move" else what, *details)
    account = check_account(table.game)
    table.do(commands.Settle(None))
    table.do(commands.Rule(int(table.game.outcome.winner != 1), Ruling()))
    corrected = check_account(table.game)
    assert (table.game.corrections, corrected.moves, corrected.last_turn) == (
        1,
        account.moves,
        account.last_turn,
    )


@pytest.mark.parametrize("ending", [commands.Resign("white"), commands.Draw("white", "accept")])
def test_the_turn_in_which_a_player_resigns_or_takes_a_draw_has_a_row(ending):
    table = running("3+2")
    table.do(commands.Draw("black", "offer"))
    table.do(ending, 17_000)
    row = whole_account(table.game).last_turn
    assert (row.ply, row.color, row.elapsed_ms, row.charged_ms, row.left_ms) == (
        3,
        "white",
        17_000,
        17_000,
        163_000,
    )


def test_added_time_is_in_the_sides_next_row_or_else_in_their_last():
    def added():
        account = check_account(table.game)
        return [row.added_ms for row in [*account.moves, *filter(None, [account.last_turn])]]

    table = running("3+2")
    table.do(commands.AddTime(1, 120_000))
    assert added() == [0, 120_000]
    table.play("Nf3", "Nf6", each_ms=1_000)
    assert added() == [0, 0, 0, 120_000]
    table.do(commands.AddTime(0, 5_000))
    table.do(commands.AddTime(1, 7_000))
    table.do(commands.Resign("white"))
    assert added() == [0, 0, 0, 127_000, 5_000]


def test_a_credit_that_comes_after_a_resignation_corrects_the_last_turn():
    table = running("3+2")
    began_ms = table.now_ms
    table.do(commands.Resign("white"), 2_000)
    assert credit(table, "white", began_ms, began_ms + 1_200) == ["clock"]
    row = check_account(table.game).last_turn
    assert (row.charged_ms, row.credits.server_ms, row.left_ms) == (800, 1_200, 179_200)


def test_a_resignation_in_the_moments_that_a_flag_waits_for_lag_is_charged_down_to_zero():
    table = running("0.1+0")
    table.do(commands.Move("white", "Nf3", round_trip_ms=500))
    table.play("Nf6").do(commands.Resign("white"), 6_200)
    account = check_account(table.game)
    assert (account.flag, account.last_turn.charged_ms, account.last_turn.credits.lag_ms) == (
        None,
        6_000,
        200,
    )
