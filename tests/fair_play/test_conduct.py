import itertools

import pytest
from msgspec.structs import replace

from clocks import Outage
from clocks.time_control import DAY_MS
from fair_play import conduct as rules
from fair_play.conduct import Conduct, RatedGame
from games import commands
from games.entries import DelayCredited
from games.errors import Refusal
from games.log import advance
from tests.games.table import START_MS, Table
from tests.support.real_games import SPANISH

_NUMBERS = itertools.count()


def lobby(control="3+0", **settings):
    return Table(control, "random", **settings)


def lapses(table):
    assert table.game.outcome is not None
    return rules.lapse_of(table.game, 0), rules.lapse_of(table.game, 1)


def after(conduct, table, at_ms=None):
    """White's conduct with the table's game in it, under a new id."""
    game = table.game.copy()
    game.setup = replace(game.setup, id=f"game{next(_NUMBERS)}")
    game.finished_ms = at_ms or game.finished_ms
    return rules.after_game(conduct, game, 0)


def aborted():
    table = lobby()
    table.do(commands.Abort("white"))
    return table


def ended(moves, loser="black", **settings):
    table = lobby(**settings).play(*moves)
    table.do(commands.Resign(loser))
    return table


def test_aborting_and_not_coming_are_lapses_of_the_one_who_did_so():
    assert lapses(aborted()) == ("aborted", None)
    assert lapses(lobby().wait(30_000)) == ("aborted", None)
    assert lapses(lobby().play("e4").wait(30_000)) == (None, "aborted")
    assert lapses(ended([], "white")) == ("aborted", None)


@pytest.mark.parametrize(("waited_ms", "lapse"), [(9_999, "aborted"), (10_000, None)])
def test_one_who_is_kept_waiting_may_abort(waited_ms, lapse):
    table = lobby()
    table.do(commands.Abort("black"), waited_ms)
    assert lapses(table) == (None, lapse)


def test_the_operators_abort_is_nobodys_lapse():
    table = lobby()
    table.do(commands.Annul())
    assert lapses(table) == (None, None)


@pytest.mark.parametrize("as_draw", [False, True])
def test_leaving_is_a_lapse_however_it_is_claimed(as_draw):
    table = lobby().play("e4", "e5")
    table.do(commands.ClaimWin("black", START_MS, as_draw), 60_000)
    assert lapses(table) == ("left", None)


def test_letting_the_clock_run_out_is_stalling_and_losing_a_scramble_is_not():
    assert lapses(lobby().play("e4", "e5").wait(200_000)) == ("stalled", None)
    scramble = lobby().play("e4", "e5").play("Nf3", each_ms=170_000).play("Nc6").wait(20_000)
    assert (scramble.reason, lapses(scramble)) == ("timeout", (None, None))


@pytest.mark.parametrize("moves", [[], ["e4", "e5"]])
def test_nothing_counts_in_a_game_that_an_outage_touched(moves):
    table = lobby().play(*moves)
    table.outages.append(Outage(START_MS + 1_000, START_MS + 9_000))
    assert lapses(table.wait(10_000).wait(400_000)) == (None, None)


def test_nothing_counts_in_a_turn_that_the_server_delayed():
    table = lobby()
    table.game = advance(table.game, DelayCredited(0, 0, START_MS, START_MS + 5_000)).after
    assert lapses(table.wait(60_000)) == (None, None)


def test_a_delay_of_the_servers_on_a_running_clock_makes_nobody_a_staller():
    table = lobby("1+0").play("e4", "e5").play("Nf3", each_ms=52_000).play("Nc6")
    table.game = advance(table.game, DelayCredited(0, 0, table.now_ms, table.now_ms + 15_000)).after
    assert (table.wait(60_000).reason, lapses(table)) == ("timeout", (None, None))


@pytest.mark.parametrize(("thought_ms", "lapse"), [(598_000, "stalled"), (240_000, None)])
def test_sitting_out_the_clock_is_stalling_also_before_a_resignation_or_a_mate(thought_ms, lapse):
    resigned = lobby("10+0").play("f3", "e5")
    resigned.do(commands.Resign("white"), thought_ms)
    mated = lobby("10+0").play("f3", "e5").play("g4", each_ms=thought_ms).play("Qh4#")
    assert lapses(resigned) == lapses(mated) == (lapse, None)


def test_a_loss_on_time_on_a_clock_of_seconds_is_no_stall():
    assert lapses(lobby("0+1").play("e4", "e5").wait(10_000)) == (None, None)


def test_six_aborts_in_ten_games_start_a_cool_down_however_good_the_record_before():
    conduct = Conduct()
    for table in [ended(SPANISH)] * 30 + [aborted()] * 5:
        conduct = after(conduct, table)
    rules.require_cooled_down(conduct, START_MS)
    conduct = after(conduct, aborted())
    with pytest.raises(Refusal, match="again in 10 min") as refusal:
        rules.require_cooled_down(conduct, START_MS)
    assert refusal.value.grounds["until"] == START_MS + 600_000
    rules.require_cooled_down(conduct, START_MS + 600_000)


def test_an_abort_in_every_second_game_starts_none():
    conduct = Conduct()
    for table in [aborted(), ended(SPANISH)] * 20:
        conduct = after(conduct, table)
    assert conduct.cooled_until_ms == 0


def test_cool_downs_triple_up_to_three_days_and_are_forgiven_after_a_week():
    conduct, lengths_ms = Conduct(), []
    for pause_ms in [START_MS, *[1] * 7, 7 * DAY_MS]:
        began_ms = conduct.cooled_until_ms + pause_ms
        for number in range(6):
            assert conduct.cooled_until_ms < began_ms, "an earlier lapse was counted twice"
            conduct = after(conduct, aborted(), began_ms + number)
        lengths_ms.append(conduct.cooled_until_ms - conduct.cooled_from_ms)
    assert [ms // 60_000 for ms in lengths_ms] == [10, 30, 90, 270, 810, 2_430, 4_320, 4_320, 10]


def test_a_game_counts_once_and_only_against_a_stranger():
    game = aborted().game
    once = rules.after_game(Conduct(), game, 0)
    assert rules.after_game(once, game, 0) == once != Conduct()
    game.setup = replace(game.setup, rematch_of="earlier")
    friendly = Table()
    friendly.do(commands.Abort("white"))
    assert not rules.is_watched(game) and not rules.is_watched(friendly.game)


@pytest.mark.parametrize(("loser", "pattern"), [("black", "boosting"), ("white", "sandbagging")])
def test_four_short_rated_games_in_seven_are_a_pattern(loser, pattern):
    short, full, conduct = (
        ended(SPANISH[:20], loser, rated=True),
        ended(SPANISH, loser, rated=True),
        Conduct(),
    )
    for table in [short, full, full, full, full, short, short, short]:
        conduct = after(conduct, table)
    assert rules.patterns_in(conduct) == {}
    found = rules.patterns_in(after(conduct, short))
    assert {name: len(ids) for name, ids in found.items()} == {pattern: 4}


@pytest.mark.parametrize(
    ("scores", "expected_score", "has_flat_times", "is_called_for"),
    [
        ([1, 1, 1, 1], 0.5, False, False),
        ([1, 1, 0, 1, 1], 0.5, False, True),
        ([1, 0, 0, 1, 1], 0.5, False, False),
        ([1] * 5, 0.99, False, True),
        ([0] * 5, 0.5, True, True),
    ],
)
def test_strong_results_and_flat_times_call_for_a_screening(
    scores, expected_score, has_flat_times, is_called_for
):
    games = tuple(RatedGame("id", score, expected_score, False, has_flat_times) for score in scores)
    assert rules.calls_for_screening(Conduct(rated_games=games, unscreened_games=len(games))) is is_called_for


@pytest.mark.parametrize(("expected", "found"), [(0.1, ["boosting"]), (0.5, []), (0.9, ["sandbagging"])])
def test_quick_draws_are_a_pattern_only_between_unequal_players(expected, found):
    draws = tuple(RatedGame(f"draw{number}", 0.5, expected, True, False) for number in range(4))
    assert list(rules.patterns_in(Conduct(rated_games=draws))) == found
