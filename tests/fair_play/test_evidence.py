import pytest

from clocks import TimeControl
from fair_play.evidence import played_game, played_in_pgn
from games.commands import Resign
from games.pgn import game_pgn
from rules import STARTING_FEN
from rules.pgn import read_games
from tests.games.table import Table
from tests.support.oracle_engine import game_with
from tests.support.real_games import SPANISH


def white_in(text):
    (game,) = read_games([text.encode()])
    return played_in_pgn(game, "id", 0)


def with_tag(name, value):
    return white_in(f'[{name} "{value}"]\n\n{" ".join(SPANISH)} *')


@pytest.mark.parametrize(
    ("written", "rating"),
    [("1843", 1843), (" 950 ", 950), ("1500", None), ("1843?", None), ("?", None), ("150", None)],
)
def test_a_rating_in_a_file_counts_unless_it_is_a_newcomers_or_in_doubt(written, rating):
    assert with_tag("WhiteElo", written).circumstances.strength == (rating and (rating, 50))


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("180+2", "3+2"),
        ("600", "10+0"),
        ("40/5400+30:1800+30", "90+30"),
        ("90+30", None),
        ("-", None),
        ("?", None),
    ],
)
def test_the_time_control_is_the_first_period(written, typed):
    assert with_tag("TimeControl", written).circumstances.control == (typed and TimeControl.parse(typed))


def test_a_clock_that_starts_empty_cannot_have_been_typed_in_minutes():
    assert with_tag("TimeControl", "0+1").circumstances.control == TimeControl(0, 1_000)


def test_games_unlike_those_of_the_norms_are_not_judged():
    assert with_tag("TimeControl", "1/259200") is None
    assert with_tag("FEN", STARTING_FEN.replace("rnbqkbnr", "rnbqkbn1").replace("KQkq", "KQq")) is None
    assert white_in(f"{' '.join(SPANISH[:20])} *") is None
    assert white_in(f"{' '.join(SPANISH)} Ka8 *") is None


def test_a_game_and_its_pgn_give_the_same_move_times():
    table = Table("30+5")
    for ply, move in enumerate(game_with(1, plies=40)):
        table.play(move, each_ms=2_000 + ply % 3 * 9_000)
    table.do(Resign("black"))
    stored, from_file = played_game(table.game, "white"), white_in(game_pgn(table.game))
    assert stored.moves == from_file.moves
    assert from_file.circumstances.time_variation == pytest.approx(stored.circumstances.time_variation)
    assert 0.6 < stored.circumstances.time_variation < 0.75


def test_only_the_main_lines_clocks_are_read():
    text = b"1. e4 {Good [%clk 1:00:00.5]} (1. d4 {[%clk 0:00:01]}) e5 2. Nf3 { [%clk 59:07] [%eval 0.2] } *"
    assert next(read_games([text])).clocks_ms == {1: 3_600_500, 3: 3_547_000}
