"""After a takeback a game is as if the moves had not been played, and no late copy brings them back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import deadlines
from games.commands import ComputerMove, Draw, Move, Resign, Takeback, Touch
from games.log import restore
from games.move_list import moves_in
from games.pgn import game_pgn
from games.resends import DOUBT_MS, DoubtfulMove
from games.summary import summarise
from games.takebacks import MAX_ASKED
from rules import STARTING_FEN, chess960_fen, parse_square
from services.webhooks.payloads import webhook_for
from tests.games.replay import events_since, played_moves
from tests.games.table import SHUFFLE, Table
from tests.games.test_time_account import account

OPENING = ["e4", "e5", "Nf3", "Nc6"]


def playing(*moves, **settings):
    return Table(takebacks=True, **settings).play(*moves, each_ms=1_000)


def take_back(table, asker):
    assert table.do(Takeback(asker, "offer")) == ["takeback_offered"]
    assert table.do(Takeback("white" if asker == "black" else "black", "accept"), 500) == ["snapshot"]
    return table


@pytest.mark.parametrize(
    ("asker", "ply", "clocks"), [("black", 3, (61_000, 60_000)), ("white", 2, (60_000, 60_000))]
)
def test_it_goes_back_to_the_offerers_last_turn_with_its_clocks(asker, ply, clocks):
    table, straight = playing(*OPENING, touch_move=True), playing(*OPENING[:ply])
    table.do(Draw("black", "offer"))
    table.do(Touch("white", parse_square("f1")))
    view = take_back(table, asker).view
    assert table.events[-1].game == view
    assert (view.ply, view.turn, view.clock.running, view.clock.at) == (ply, asker, asker, table.now_ms)
    assert (view.clock.white_ms, view.clock.black_ms) == clocks
    assert (view.draw_offer, view.takeback_offer, view.touched) == (None, None, None)
    assert (view.last_move_at, game_pgn(table.game)) == (straight.view.last_move_at, game_pgn(straight.game))
    assert webhook_for("turn.waiting", table.game)[0] != webhook_for("turn.waiting", straight.game)[0]
    assert table.do(Draw("black", "offer")) == ["draw_offered"]
    flag = account(table.wait(60_000).game)[1]
    assert (flag.ply, flag.color, flag.elapsed_ms) == (ply + 1, asker, 60_000)


def test_an_offer_stops_no_clock_and_ends_with_an_answer_or_a_move():
    table = playing(*OPENING)
    flag_ms = deadlines.deadline_ms(table.game)
    assert [table.do(Takeback("white", "offer"), 10) for _ in range(2)] == [["takeback_offered"], []]
    assert table.refused(Takeback("white", "accept")) == "no_offer"
    assert [table.do(Takeback("black", "decline")) for _ in range(2)] == [["takeback_declined"], []]
    assert table.refused(Takeback("white", "offer")) == "not_allowed"
    assert deadlines.deadline_ms(table.game) == flag_ms
    table.do(Takeback("black", "offer"))
    assert table.play("Bb5").refused(Takeback("white", "accept")) == "no_offer"
    table.do(Takeback("white", "offer"))
    assert table.refused(Takeback("black", "accept"), 120_000) == "game_over"
    assert table.view.takeback_offer is None


def test_where_there_is_no_takeback():
    assert Table().play("e4").refused(Takeback("white", "offer")) == "not_allowed"
    assert playing("e4", rated=True).refused(Takeback("white", "offer")) == "not_allowed"
    assert playing("e4").refused(Takeback("black", "offer")) == "not_allowed"
    assert playing("e4").refused(Takeback("nobody", "offer")) == "not_a_player"


def test_a_return_to_the_first_moves_gives_no_longer_than_the_clock():
    table = take_back(playing(*OPENING[:3]), "black")
    assert (table.view.clock.running, table.view.abort_at) == (None, table.now_ms + 60_000)
    assert table.wait(60_000).reason == "aborted"


def test_repetitions_count_only_what_stands():
    table = take_back(playing(*SHUFFLE), "black").play("Ng8", *SHUFFLE[:3])
    assert table.reason is None
    assert take_back(table, "white").play("Ng1", "Ng8").view.outcome.plies == [0, 4, 8]


@pytest.mark.parametrize("guard", [{"ply": 4}, {"seen": 5}, {"key": b"12345678"}])
@pytest.mark.parametrize(("mode", "ply"), [("local", 3), ("computer", 2)])
def test_alone_it_is_at_once_and_a_second_copy_does_nothing(mode, ply, guard):
    table = playing(mode=mode)
    for number, move in enumerate(OPENING, 1):
        is_computer = table.game.seat_to_move.kind == "computer"
        table.do(ComputerMove(move, number, 5) if is_computer else Move("white", move))
    assert [table.do(Takeback("white", "offer", **guard)) for _ in range(2)] == [["snapshot"], []]
    assert table.game.ply == ply


def test_a_keyed_offer_or_refusal_takes_effect_once():
    table = playing(*OPENING)
    offer, refusal = Takeback("white", "offer", key=b"offer"), Takeback("black", "decline", key=b"no")
    assert [table.do(offer), table.do(refusal)] == [["takeback_offered"], ["takeback_declined"]]
    table.play("Bb5").do(again := Takeback("white", "offer", key=b"again"))
    assert table.do(refusal) == []
    assert table.do(Takeback("black", "accept")) == ["snapshot"]
    assert [table.do(offer), table.do(again)] == [[], []]


def test_a_move_that_was_chosen_before_a_takeback_is_refused_without_a_ply():
    table = take_back(playing(*OPENING), "white")
    assert table.refused(Move("white", "d4", chosen_by_ms=table.now_ms - 1), 50) == "stale_ply"
    assert table.do(Move("white", "d4", chosen_by_ms=table.now_ms)) == ["move"]


def test_the_computers_reply_to_an_undone_move_is_dropped():
    table = playing("e4", mode="computer")
    thinking = ComputerMove("e7e5", 2, 5, table.game.seq)
    table.do(Takeback("white", "offer"))
    assert table.play("d4").do(thinking) == []
    assert table.do(ComputerMove("d7d5", 2, 5, table.game.seq)) == ["move"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"ply": 3, "seen": 3}, {"ply": 3, "seen": 6}),
        ({"key": b"old"}, {"key": b"new"}),
        ({"ply": 3, "key": b"old"}, {"ply": 3, "key": b"new"}),
    ],
)
def test_a_guarded_copy_never_lands_and_the_same_move_anew_does(old, new):
    table = playing(*OPENING[:2])
    table.do(Move("white", "Nf3", **old))
    take_back(table, "white")
    assert {table.refused(Move("white", "Nf3", **old), 10_000) for _ in range(3)} == {"stale_ply"}
    assert table.do(Move("white", "Nf3", **new)) == ["move"]


def test_with_only_a_ply_the_undone_move_is_refused_at_first():
    table = take_back(playing(*OPENING), "white").play("d4")
    copy = Move("black", "b8c6", 4)
    with pytest.raises(DoubtfulMove) as doubt:
        table.do(copy, 30_000)
    assert [table.do(doubt.value.record) for _ in range(2)] == [["command_refused"], []]
    assert table.refused(copy, DOUBT_MS - 1) == "stale_ply"
    assert table.do(copy, 1) == ["move"]
    assert take_back(table, "black").refused(copy) == "stale_ply"
    assert table.do(Move("black", "Nf6", 4)) == ["move"]


def test_takebacks_cannot_grow_a_log_without_bound():
    table = playing(mode="local", time_control=None)
    for _ in range(MAX_ASKED):
        table.play("e4").do(Takeback("white", "offer"))
    assert table.play("e4").refused(Takeback("white", "offer")) == "not_allowed"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-60, 200), max_size=90),
    st.sampled_from([STARTING_FEN, chess960_fen(77), "r3k2r/8/8/8/3pP3/8/8/R3K2R b KQkq e3 0 9"]),
)
def test_any_run_of_moves_and_takebacks_equals_the_game_of_the_moves_that_stand(choices, fen):
    options = {"mode": "local", "fen": fen, "variant": "chess960" if fen == chess960_fen(77) else "standard"}
    table, standing = playing(**options), []
    for choice in choices:
        if table.reason is None and choice >= 0:
            legal = table.view.legal
            standing.append(legal[choice % len(legal)])
            table.play(standing[-1], each_ms=1_000)
        elif table.reason is None and standing:
            standing.pop()
            table.do(Takeback("white", "offer"), 300)
    straight = playing(*standing, **options)
    for each in (table, straight):
        if each.reason is None:
            each.do(Resign("white", 0))
    game = restore(table.game.log, table.game.seq)
    assert (game, game.position, game.clock.remaining_ms) == (
        table.game,
        straight.game.position,
        straight.game.clock.remaining_ms,
    )
    assert (game_pgn(game), account(game)) == (game_pgn(straight.game), account(straight.game))
    assert (
        [move.uci for move in played_moves(game)]
        == [before.uci(move) for before, move, _ in moves_in(game)]
        == standing
    )
    assert summarise(game.log, game.seq).plies == len(standing)
    assert events_since(table.game, 1) == table.events
