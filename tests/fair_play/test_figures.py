import pytest

from clocks import TimeControl
from fair_play.evidence import Circumstances, JudgedGame, JudgedMove
from fair_play.figures import SUSPECT_Z, figures_of
from fair_play.norms import norms_by_engine

STOCKFISH, RAPID = "Stockfish 15.1", TimeControl.parse("15+10")


def games_of(top_of_20, count=10, strength=(1700, 50), control=RAPID, variation=1.0, is_one_line=False):
    """Each game has 20 moves, every second one in a hard position. All but the top moves lose 0.06."""

    def move(number, index):
        is_top, key = index < top_of_20, index if is_one_line else 20 * number + index
        return JudgedMove(13 + 2 * index, f"m{index}", index % 2 == 1, is_top, 0 if is_top else 60, key)

    circumstances = Circumstances(strength, control, variation)
    return [
        JudgedGame(f"game-{n}", circumstances, tuple(move(n, index) for index in range(20)))
        for n in range(count)
    ]


def z_of(*arguments, **options):
    return figures_of(STOCKFISH, games_of(*arguments, **options)).z


@pytest.mark.parametrize(
    ("engine", "top_of_20", "count", "verdict"),
    [
        (STOCKFISH, 9, 10, "clear"),
        (STOCKFISH, 17, 10, "suspect"),
        (STOCKFISH, 20, 2, "too_few_moves"),
        (STOCKFISH, 20, 3, "suspect"),
        (STOCKFISH, 9, 3, "too_few_moves"),
        (STOCKFISH, 9, 0, "too_few_moves"),
        ("Arbiter", 7, 10, None),
        ("Arbiter", 20, 10, "suspect"),
        ("An engine without norms", 20, 10, None),
        (None, 0, 0, None),
    ],
)
def test_a_verdict_needs_enough_moves_and_an_engine_that_can_support_it(engine, top_of_20, count, verdict):
    assert figures_of(engine, games_of(top_of_20, count)).verdict == verdict


def test_the_same_moves_stand_out_more_at_a_lower_rating_at_a_higher_speed_and_in_more_games():
    assert z_of(14, strength=(1300, 50)) > z_of(14) > z_of(14, strength=(2300, 50))
    assert z_of(14, control=TimeControl.parse("3+0")) > z_of(14) > z_of(14, control=None)
    assert z_of(14) > z_of(14, 4)


def test_a_line_that_is_played_in_every_game_counts_once():
    figures = figures_of(STOCKFISH, games_of(20, is_one_line=True))
    assert (figures.moves, figures.verdict) == (20, "too_few_moves")


def test_doubt_about_a_rating_counts_for_the_player():
    assert z_of(14) > z_of(14, strength=(1700, 110)) > z_of(14, strength=None)
    assert figures_of(STOCKFISH, games_of(14, strength=None)).rating is None


def test_flat_times_add_to_z_and_alone_make_no_suspect():
    assert z_of(9, variation=0.1) == pytest.approx(z_of(9) + 1) and z_of(9, variation=0.1) < SUSPECT_Z
    assert z_of(9, variation=3.0) == z_of(9, variation=None) == z_of(9)


def test_the_figures_stand_beside_those_of_honest_players_with_the_games_and_moves_that_weigh_most():
    games = [*games_of(2)[:8], games_of(14)[8], games_of(18)[9]]
    figures = figures_of(STOCKFISH, games)
    signals = {signal.name: signal for signal in figures.signals}
    assert [signal.value for signal in figures.signals] == [0.24, 0.24, 0.046, 1.0]
    assert 0.1 < signals["hard_top_moves"].honest < signals["top_moves"].honest < 0.5
    assert [(game.game_id, game.top_moves) for game in figures.heaviest_games] == [
        ("game-9", 18),
        ("game-8", 14),
    ]
    assert [move.san for move in figures.heaviest_games[0].heaviest_moves] == ["m1", "m3", "m5", "m7", "m9"]
    assert figures.honest_players.as_high > 0.9 * figures.honest_players.measured


@pytest.mark.parametrize("engine", norms_by_engine())
def test_under_the_shipped_norms_at_most_one_real_player_in_a_hundred_was_a_suspect(engine):
    honest_z = norms_by_engine()[engine].honest_z
    assert len(honest_z) > 150 and sum(z >= SUSPECT_Z for z in honest_z) <= 0.01 * len(honest_z)
