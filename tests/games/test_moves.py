from games.commands import ClaimDraw, ComputerMove, Move, Touch
from games.moves import first_answer
from rules import parse_square
from tests.games.table import SHUFFLE, Table


def test_first_moves_are_free_and_earn_no_increment():
    table = Table("1+2").play("e4", each_ms=9_000)
    assert table.view.clock.running is None
    clock = table.play("e5", each_ms=9_000).view.clock
    assert (clock.white_ms, clock.black_ms, clock.running) == (60_000, 60_000, "white")
    assert table.play("Nf3", each_ms=9_000).view.clock.white_ms == 53_000


def test_both_first_moves_are_free_when_black_begins():
    table = Table(fen="4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 30").play("e5", "e4", each_ms=5_000)
    assert (table.view.ply, table.view.clock.black_ms, table.view.clock.running) == (2, 60_000, "black")


def test_only_the_player_to_move_may_move():
    table = Table()
    assert table.refused(Move("black", "e5")) == "not_your_turn"
    assert table.refused(Move("stranger", "e4")) == "not_a_player"
    assert table.refused(Move("white", "e5")) == "illegal_move"


def test_a_legal_move_meant_for_two_plies_later_is_stale():
    assert Table().refused(Move("white", "e4", ply=3)) == "stale_ply"


def test_the_same_move_again_changes_nothing_even_after_the_end():
    table = Table().play("f3", "e5", "g4", "Qh4#")
    again = Move("white", "g2g4", ply=3)
    assert table.do(again) == []
    assert first_answer(table.game, again).after.ply == 3
    assert table.refused(Move("white", "g3", ply=3)) == "stale_ply"
    assert table.refused(Move("black", "g4", ply=3)) == "stale_ply"
    assert table.refused(Move("white", "a3", ply=5)) == "game_over"


def test_an_idempotency_key_stands_in_for_the_ply():
    table = Table()
    table.do(Move("white", "Nf3", key=b"12345678"))
    table.play("Nf6", "Ng1", "Ng8")
    assert table.do(Move("white", "Nf3", key=b"12345678")) == []
    assert table.refused(Move("white", "e4", key=b"12345678")) == "invalid_request"


def test_mate_is_followed_by_finished_and_stops_the_clock():
    table = Table().play("f3", "e5", "g4")
    assert table.do(Move("black", "Qh4")) == ["move", "finished"]
    mate, finished = table.events[-2:]
    assert (mate.legal, mate.checkers, mate.clock.running) == ([], ["h4"], None)
    assert mate.outcome == finished.outcome
    assert (finished.outcome.result, finished.outcome.score.black) == ("0-1", 1)


def test_the_third_repetition_ends_an_ordinary_game():
    assert Table().play(*SHUFFLE * 2).reason == "threefold_repetition"


def test_under_tournament_rules_it_takes_a_claim_or_five():
    table = Table(draws="claim").play(*SHUFFLE * 2)
    assert (table.reason, table.view.claimable) == (None, "threefold_repetition")
    assert table.refused(ClaimDraw("black")) == "not_your_turn"
    assert table.do(ClaimDraw("white")) == ["finished"]
    assert table.do(ClaimDraw("white")) == []
    assert Table(draws="claim").play(*SHUFFLE * 4).reason == "fivefold_repetition"


def test_a_claim_may_name_the_move_that_brings_the_draw_about():
    table = Table(draws="claim").play(*(SHUFFLE * 2)[:-1])
    assert table.refused(ClaimDraw("black", "e5")) == "invalid_claim"
    assert table.game.ply == 7
    assert table.do(ClaimDraw("black", "Ng8", ply=8)) == ["move", "finished"]
    assert table.reason == "threefold_repetition"


def test_fifty_moves_are_claimed_and_seventy_five_end_by_themselves():
    table = Table(draws="claim", fen="4k3/8/8/8/8/8/8/R3K3 w - - 99 80")
    table.do(ClaimDraw("white", "Ra2"))
    assert table.reason == "fifty_moves"
    assert (
        Table(draws="claim", fen="4k3/8/8/8/8/8/8/R3K3 w - - 149 99").play("Ra2").reason
        == "seventy_five_moves"
    )


def test_mate_outranks_a_claim():
    table = Table(draws="claim", fen="4k3/8/4K3/8/8/8/8/R7 w - - 99 80")
    table.do(ClaimDraw("white", "Ra8"))
    assert table.reason == "checkmate"


def test_the_first_movable_piece_touched_must_move():
    table = Table(touch_move=True)
    assert table.do(Touch("white", parse_square("a1"))) == []
    assert table.do(Touch("white", parse_square("g1"))) == ["touched"]
    assert table.do(Touch("white", parse_square("e2"))) == []
    assert (table.view.touched, sorted(table.view.legal)) == ("g1", ["g1f3", "g1h3"])
    assert table.refused(Move("white", "e4")) == "touch_move"
    assert table.play("Nf3").view.touched is None


def test_a_touched_enemy_piece_must_be_captured():
    table = Table(touch_move=True).play("e4", "d5")
    table.do(Touch("white", parse_square("d5")))
    assert table.view.legal == ["e4d5"]
    assert Table().refused(Touch("white", parse_square("g1"))) == "not_allowed"


def test_the_computer_pays_for_thinking_and_not_for_queueing():
    table = Table("0.1+0", mode="computer").play("e4")
    table.do(ComputerMove("e7e5", 2, 100))
    table.play("Nf3").wait(60_000)
    table.do(ComputerMove("b8c6", 4, 700))
    assert (table.reason, table.view.clock.black_ms) == (None, 5_300)
    assert table.do(ComputerMove("b8c6", 4, 700)) == []
    table.play("Bb5").do(ComputerMove("a7a6", 6, 5_300), after_ms=9_000)
    assert table.reason == "timeout"


def test_nobody_can_pose_as_the_computer():
    assert Table(mode="computer").play("e4").refused(Move("computer", "e5")) == "not_a_player"
