"""Games that others start for their players, and what an operator decides in any game."""

import pytest
from msgspec.structs import replace

from clocks import Outage
from games import commands, deadlines
from games.anonymity import without_player
from games.due import work_caused
from games.entries import Arrangement, Ruling, TournamentBoard
from games.log import begin, restore
from games.pgn import game_tags
from games.summary import summarise
from tests.games.table import START_MS, Table
from tests.games.test_time_account import whole_account


def arranged(time_control="1+2", mode="arranged", takebacks=False, **arrangement):
    table = Table(time_control, mode, takebacks=takebacks)
    table.game = begin(replace(table.game.setup, arrangement=Arrangement(5_000, **arrangement)))
    return table


@pytest.mark.parametrize("time_control", ["1+2", "3d", None])
@pytest.mark.parametrize(("moves", "result"), [([], "0-1"), (["e4"], "1-0")])
def test_either_colour_forfeits_by_making_no_first_move(time_control, moves, result):
    table = arranged(time_control).play(*moves, each_ms=4_999)
    assert table.refused(commands.Abort("white")) == "not_allowed"
    assert table.wait(4_999).reason is None
    assert (table.wait(1).reason, table.game.outcome.result) == ("forfeit", result)
    assert not table.game.was_played


@pytest.mark.parametrize("time_control", ["1+2", None])
@pytest.mark.parametrize("whose", ["everybody's", "white's"])
def test_an_outage_forfeits_nobody(time_control, whose):
    table, outage = arranged(time_control), Outage(START_MS + 1_000, START_MS + 60_000)
    if whose == "everybody's":
        table.outages.append(outage)
    else:
        table.do(commands.CreditOutage("white", outage), 2_000)
    assert table.wait(60_000).reason is None
    assert deadlines.deadline_ms(table.game) == outage.free_until_ms + 4_000


def test_a_tournament_game_has_no_takeback_and_no_rematch():
    table = arranged(mode="tournament", takebacks=True, tournament=TournamentBoard("t", 3, 7)).play("e4")
    assert table.refused(commands.Takeback("white", "offer")) == "not_allowed"
    table.do(commands.Resign("white"))
    assert table.refused(commands.Rematch("white", "offer")) == "not_allowed"
    assert (table.view.tournament.board, game_tags(table.game)["Round"]) == (7, "3")


def test_a_correction_waits_for_settling_and_is_settled_again():
    table = Table().play("f3", "e5", "g4", "Qh4#")
    void = commands.Rule(None, Ruling(void=True))
    assert table.refused(void) == "unavailable"
    table.do(commands.Settle((-5, 5)))
    first = table.game
    assert table.do(commands.Rule(1, Ruling())) == []  # the result that it has
    assert table.do(void, 50) == ["corrected"]
    assert work_caused(first, table.game, notice_turns=False) == [("settle", first.id, table.now_ms)]
    assert summarise(table.game.log, table.game.seq).settled is None
    assert table.do(void) == table.do(commands.Settle((-5, 5))) == []  # a repeat, and a late scorekeeper
    assert table.do(commands.Settle(None, corrections=1)) == ["settled"]
    summary = summarise(table.game.log, table.game.seq)
    assert (summary.outcome.result, summary.finished_ms) == ("*", first.finished_ms)
    assert summary.outcome == restore(table.game.log, table.game.seq).outcome


def test_added_time_moves_the_flag_once_and_survives_a_takeback():
    table = Table("1+0", takebacks=True).play("e4", "e5", "Nf3", each_ms=1_000)
    flag_ms, add = deadlines.deadline_ms(table.game), commands.AddTime(1, 15_000, b"12345678")
    assert (table.do(add), table.do(add)) == (["clock"], [])
    assert deadlines.deadline_ms(table.game) == flag_ms + 15_000
    table.play("Nc6", each_ms=1_000).do(commands.Takeback("black", "offer"))
    table.do(commands.Takeback("white", "accept"))
    table.play("d6", each_ms=2_000)
    rows = whole_account(table.game).moves
    assert rows[-1].left_ms == table.view.clock.black_ms == 73_000


def test_erasure_takes_a_players_tags_and_the_notes():
    table = arranged(tags=(("WhiteFideId", "1234567"), ("BlackTeam", "Rooks")))
    table.do(commands.Rule(1, Ruling(note="Ann used an engine")))
    log = without_player(table.game, "white").log
    assert (b"1234567" in log, b"Ann" in log, b"Rooks" in log) == (False, False, True)


def test_black_may_start_with_less_time():
    table = Table("5+2", takebacks=True, black_initial_ms=240_000)

    def clocks_ms():
        return table.view.clock.white_ms, table.view.clock.black_ms

    assert (clocks_ms(), table.view.black_initial_ms) == ((300_000, 240_000), 240_000)
    table.play("e4", "e5", "Nf3", each_ms=5_000)
    for side in ("black", "white"):
        table.do(commands.Takeback(side, "offer"))
        table.do(commands.Takeback(table.game.setup.seats[side == "white"].id, "accept"))
    assert (table.game.ply, clocks_ms()) == (0, (300_000, 240_000))
    table.play("d4", "d5", "c4", "e6", "Nc3", each_ms=5_000)
    assert table.wait(236_999).reason is None
    assert table.wait(1).game.outcome.result == "1-0"
    account, tags = whole_account(table.game), game_tags(table.game)
    assert [row.left_ms for row in account.moves] == [300_000, 240_000, 297_000, 237_000, 294_000]
    assert (account.flag.charged_ms, restore(table.game.log, table.game.seq)) == (237_000, table.game)
    assert [tags[f"{side}TimeControl"] for side in ("", "White", "Black")] == ["300+2", "300+2", "240+2"]
