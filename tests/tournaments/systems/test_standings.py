from collections import Counter

import pytest
from msgspec.structs import replace

from tests.tournaments.systems.events import field, play_swiss
from tournaments.systems.crosstable import POINTS, Board, Crosstable
from tournaments.systems.standings import standings
from tournaments.systems.tiebreaks import DEFAULT_TIEBREAKS, NAMES, read_tiebreaks


def table_of(size, *rounds, system="swiss"):
    return Crosstable(system, field(size), tuple(map(tuple, rounds)), 5)


def figures(table, *codes):
    return [(row.player, row.points, *row.tiebreaks.values()) for row in standings(table, codes)]


def test_buchholz_and_sonneborn_berger_of_games_that_were_played():
    table = table_of(
        6,
        [Board("p1", "p4", "1-0"), Board("p5", "p2", "0-1"), Board("p3", "p6", "1/2-1/2")],
        [Board("p2", "p1", "1/2-1/2"), Board("p4", "p3", "0-1"), Board("p6", "p5", "0-1")],
    )
    assert figures(table, "BH/C1", "BH", "SB", "WIN") == [
        ("p2", 1.5, 1.5, 2.5, 1.75, 1),
        ("p1", 1.5, 1.5, 1.5, 0.75, 1),
        ("p3", 1.5, 0.5, 0.5, 0.25, 1),
        ("p5", 1, 1.5, 2, 0.5, 1),
        ("p6", 0.5, 1.5, 2.5, 0.75, 0),
        ("p4", 0, 1.5, 3, 0, 0),
    ]


def test_unplayed_rounds_count_as_fide_says():
    """p2 left, so p1 has a draw's worth of them for round 2. A bye is a game with one's own score, up to half."""
    table = table_of(3, [Board("p1", "p2", "1-0"), Board("p3", None, "bye")], [Board("p3", "p1", "1-0")])
    assert figures(table, "BH", "WIN", "WON") == [
        ("p3", 2, 2, 2, 1),
        ("p1", 1, 2.5, 1, 1),
        ("p2", 0, 1, 0, 0),
    ]


def test_the_direct_encounter_parts_two_and_the_number_parts_the_rest():
    table = table_of(
        4,
        [Board("p1", "p4", "1-0"), Board("p2", "p3", "1-0")],
        [Board("p4", "p3", "1-0"), Board("p1", "p2", "0-1")],
        [Board("p2", "p4", "0-1"), Board("p3", "p1", "0-1")],
        system="round_robin",
    )
    assert [row[0] for row in figures(table, "DE")] == ["p1", "p2", "p4", "p3"]  # each of three beat the next
    drawn = replace(
        table, rounds=(*table.rounds[:2], (Board("p2", "p4", "1/2-1/2"), Board("p3", "p1", "1-0")))
    )
    assert figures(drawn, "DE")[2:] == [("p3", 1, 1), ("p1", 1, 2)]


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
@pytest.mark.parametrize(
    "rounds", [[], [[Board("p1", "p2")]], [[Board("p1", "p2", "-/-")]], [[Board("p1", None, "zero-bye")]]]
)
def test_every_tiebreak_has_a_value_before_any_game_is_played(system, rounds):
    rows = standings(table_of(3, *rounds, system=system), list(NAMES))
    assert [(row.rank, row.points, list(row.tiebreaks)) for row in rows] == [
        (n, 0, list(NAMES)) for n in (1, 2, 3)
    ]


def test_a_result_counts_while_the_round_goes_on():
    assert figures(table_of(4, [Board("p1", "p3"), Board("p4", "p2", "1-0")]))[:2] == [("p4", 1), ("p1", 0)]


@pytest.mark.parametrize("seed", range(4))
def test_points_are_the_sum_of_the_results_and_each_code_is_one_that_gacrux_knows(seed):
    table = play_swiss(seed, players=13, rounds=6)
    sums = Counter()
    for board in (board for boards in table.rounds for board in boards):
        sums.update(dict(zip(board.players, POINTS[board.result], strict=False)))
    rows = standings(table, list(NAMES))
    assert [row.points for row in rows] == sorted((sums[player] for player in table.numbers()), reverse=True)
    assert all(row.points == sums[row.player] and row.number == table.numbers()[row.player] for row in rows)
    # gacrux answers a code that it does not know with zeros. DE is zero where others have parted the players.
    assert [code for code in NAMES if code != "DE" and not any(row.tiebreaks[code] for row in rows)] == []


@pytest.mark.parametrize(
    "typed", ["BH/C1", "bh-c1", " BH / C1 ", "BHC1", "buchholz cut-1", "ＢＨ／Ｃ１", "BH–C1"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_tiebreaks([typed, "sb", "BH/C1"], "swiss") == ("BH/C1", "SB")


def test_every_code_name_and_default_is_read_as_itself():
    for code, name in NAMES.items():
        assert read_tiebreaks([code, name], "swiss") == (code,)
    for system, codes in DEFAULT_TIEBREAKS.items():
        assert read_tiebreaks(codes, system) == codes


@pytest.mark.parametrize(
    ("typed", "system", "cause"),
    [
        (["BH/C9"], "swiss", "'BH/C9' is not a tie-break; choose from BH, "),
        ([""], "swiss", "'' is not a tie-break"),
        (["BH" + " " * 10_000], "swiss", "is not a tie-break"),
        (["BH"] * 9, "swiss", "at most 8"),
        (["BH"], "arena", "only tie-break is WIN"),
    ],
)
def test_a_wrong_list_is_refused_with_its_cause(typed, system, cause):
    with pytest.raises(ValueError, match=cause):
        read_tiebreaks(typed, system)
