from games.commands import Draw, LapseRematch, Rematch, Resign
from games.decide import decide_queued
from games.events import event_of
from tests.games.table import Table


def finished(**options):
    table = Table(**options)
    table.do(Resign("white", side=0))
    return table


def test_an_offer_outlasts_the_offerers_own_move():
    table = Table()
    table.do(Draw("white", "offer"))
    assert table.play("e4").events[-1].draw_offer == "white"
    assert table.do(Draw("black", "accept")) == ["finished"]
    assert table.do(Draw("black", "accept")) == []
    assert table.reason == "agreement"


def test_nobody_accepts_their_own_offer():
    table = Table()
    table.do(Draw("white", "offer"))
    assert table.refused(Draw("white", "accept")) == "no_offer"
    assert table.do(Draw("white", "offer")) == []


def test_moving_declines_an_offer():
    table = Table()
    table.do(Draw("black", "offer"))
    assert table.play("e4").refused(Draw("white", "accept")) == "no_offer"


def test_crossed_offers_agree():
    table = Table()
    table.do(Draw("white", "offer"))
    table.do(Draw("black", "offer"))
    assert table.reason == "agreement"


def test_one_offer_in_ten_plies():
    table = Table()
    table.do(Draw("white", "offer"))
    assert table.do(Draw("black", "decline")) == ["draw_declined"]
    assert table.do(Draw("black", "decline")) == []
    table.play("a3", "a6", "b3", "b6", "c3", "c6", "d3", "d6", "e3")
    assert table.refused(Draw("white", "offer")) == "not_allowed"
    assert table.play("e6").do(Draw("white", "offer")) == ["draw_offered"]


def test_an_offer_from_an_old_position_is_stale():
    assert Table().play("e4", "e5").refused(Draw("white", "offer", ply=1)) == "stale_ply"


def test_one_device_agrees_at_once_and_the_computer_declines():
    assert Table(mode="local").do(Draw("white", "offer")) == ["finished"]
    assert Table(mode="computer").do(Draw("white", "offer")) == ["draw_offered", "draw_declined"]
    for mode in ("local", "computer"):
        assert finished(mode=mode).do(Rematch("white", "offer", "next")) == ["rematch_started"]


def test_crossed_rematch_offers_make_one_game():
    table = finished()
    assert table.do(Rematch("white", "offer", "first")) == ["rematch_offered"]
    assert table.do(Rematch("black", "offer", "second")) == ["rematch_started"]
    assert table.do(Rematch("white", "accept", "third")) == []
    assert table.view.rematch_game == "second"


def test_a_rematch_needs_a_finished_game_and_a_standing_offer():
    assert Table().refused(Rematch("white", "offer")) == "not_allowed"
    table = finished()
    table.do(Rematch("white", "offer"))
    assert table.do(LapseRematch("black")) == ["rematch_lapsed"]
    assert table.refused(Rematch("black", "accept")) == "no_offer"


def test_rematch_offers_cannot_grow_a_game_for_ever():
    table = finished()
    for _ in range(10):
        table.do(Rematch("white", "offer"))
        table.do(Rematch("black", "decline"))
    assert table.refused(Rematch("white", "offer")) == "not_allowed"


def test_a_queued_command_that_fails_becomes_an_event():
    table = finished()
    (step,), refusal = decide_queued(table.game, Draw("black", "offer"), table.now_ms)
    event = event_of(step)
    assert (event.by, event.command, event.code, refusal.code) == ("black", "draw", "game_over", "game_over")
