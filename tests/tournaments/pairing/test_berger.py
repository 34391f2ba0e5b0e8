from collections import Counter
from itertools import combinations, permutations

import pytest
from gacrux.berger import bergertables
from msgspec.structs import replace

from tests.tournaments.pairing.events import field, of_teams
from tournaments.pairing.berger import pair_round, round_count
from tournaments.pairing.crosstable import Board, Crosstable
from tournaments.pairing.standings import standings

SIZES = range(2, 31)


def play(size, cycles=1, leaves=(), after=0):
    """The lower number wins every game."""
    table = Crosstable("round_robin", field(size), (), round_count(size, cycles))
    numbers = table.numbers()
    for played in range(table.planned_rounds):
        boards = tuple(
            board
            if board.result
            else replace(board, result="1-0" if numbers[board.white] < numbers[board.black] else "0-1")
            for board in pair_round(table, cycles, leaves if played >= after else ())
        )
        table = replace(table, rounds=(*table.rounds, boards))
    return table


def games(boards):
    return [board.players for board in boards if board.black]


def test_one_cycle_is_the_berger_table():
    for size in SIZES:
        expected = [
            [
                (f"p{pair['white']}", f"p{pair['black']}")
                for pair in boards.values()
                if max(pair.values()) <= size
            ]
            for boards in bergertables(size)["pairing"].values()
        ]
        assert [games(boards) for boards in play(size).rounds] == expected


@pytest.mark.parametrize("cycles", [1, 2])
def test_all_meet_all_and_the_odd_one_rests_for_nothing(cycles):
    for size in SIZES:
        table = play(size, cycles)
        ids = sorted(table.numbers())
        met = [pair for boards in table.rounds for pair in games(boards)]
        if cycles == 1:
            assert sorted(tuple(sorted(pair)) for pair in met) == list(combinations(ids, 2))
        else:
            assert sorted(met) == list(permutations(ids, 2))
        rests = Counter(
            (board.white, board.result) for boards in table.rounds for board in boards if not board.black
        )
        assert rests == ({(player, "zero-bye"): cycles for player in ids} if size % 2 else {})


def test_nobody_has_a_colour_three_times_as_two_cycles_meet():
    for size in SIZES[3:]:
        met = [pair for boards in play(size, 2).rounds for pair in games(boards)]
        for entrant in field(size):
            had = "".join("wb"[pair.index(entrant.id)] for pair in met if entrant.id in pair)
            assert "www" not in had and "bbb" not in had, (size, entrant.id)


def test_the_boards_of_those_who_left_are_forfeited():
    table = Crosstable("round_robin", field(6), (), 5)
    assert pair_round(table, 1, {"p1", "p5", "p3", "p4"}) == (
        Board("p1", "p6", "-/+"),
        Board("p2", "p5", "+/-"),
        Board("p3", "p4", "-/-"),
    )


def test_a_team_that_is_absent_forfeits_every_board():
    table = of_teams(Crosstable("round_robin", field(2), (), 1), 4, [4, 4])
    assert pair_round(table, 1, {"p1"}) == (Board("p1", "p2", "-/+", (0, 4)),)


def annulling(table, *players):
    return replace(table, annulled=frozenset(players))


def points(table):
    return [(row.player, row.points) for row in standings(table, ["SB"])]


def test_annulled_games_count_for_neither_side():
    table = annulling(play(5, leaves=["p1"], after=2), "p1")  # p1 rests, then beats p2
    assert points(table) == [("p2", 3), ("p3", 2), ("p4", 1), ("p5", 0), ("p1", 0)]


def test_one_who_leaves_and_is_not_annulled_forfeits_the_rest():
    table = play(5, leaves=["p1"], after=3)  # p1 has also beaten p3
    assert dict(points(table)) == {"p1": 2, "p2": 3, "p3": 2, "p4": 2, "p5": 1}


def test_annulled_games_do_not_raise_koyas_limit_or_use_up_a_cut():
    table = play(6, cycles=2)
    drawn = tuple(tuple(replace(board, result="1/2-1/2") for board in boards) for boards in table.rounds)
    rows = standings(annulling(replace(table, rounds=drawn), "p1"), ["KS", "SB", "SB/C1"])
    assert [(row.points, *row.tiebreaks.values()) for row in rows] == [(4, 4, 16, 14)] * 5 + [(0, 0, 0, 0)]


def test_there_are_standings_when_everybody_has_left():
    assert points(annulling(play(2, leaves=["p1", "p2"]), "p1", "p2")) == [("p1", 0), ("p2", 0)]
