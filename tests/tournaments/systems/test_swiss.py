import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.tournaments.systems.events import field, play_swiss, with_results
from tournaments.systems.crosstable import PLAYED, POINTS, Board, Crosstable, Entrant, by_pairing_number
from tournaments.systems.swiss import pair_round


def swiss(size, *rounds, planned=5):
    return Crosstable("swiss", field(size), tuple(map(tuple, rounds)), planned)


def pair_all(table):
    return pair_round(table, list(table.numbers()))


def test_the_top_half_meets_the_bottom_half_and_the_last_has_the_bye():
    assert pair_all(swiss(7)) == (
        Board("p1", "p4"),
        Board("p5", "p2"),
        Board("p3", "p6"),
        Board("p7", None, "bye"),
    )


def test_winners_meet_winners_with_the_other_colour():
    first = [Board("p1", "p3", "1-0"), Board("p4", "p2", "0-1")]
    assert pair_all(swiss(4, first)) == (Board("p2", "p1"), Board("p3", "p4"))


def test_a_late_entry_takes_its_place_by_rating_and_swaps_nobody():
    early = [Entrant("a", "A"), Entrant("b", "B", 1500), Entrant("c", "C", 1900), Entrant("d", "D", 1500)]
    assert [one.id for one in by_pairing_number(early)] == list("cbda")
    assert [one.id for one in by_pairing_number([*early, Entrant("e", "E", 1500)])] == list("cbdea")


def test_one_who_has_not_entered_yet_changes_no_colour():
    assert pair_round(swiss(5), ["p2", "p3", "p4", "p5"]) == (Board("p2", "p4"), Board("p5", "p3"))


@pytest.mark.parametrize("present", [[], ["p1"]])
def test_fewer_than_two_cannot_be_paired(present):
    assert pair_round(swiss(4), present) is None


@pytest.mark.parametrize(
    ("result", "again"), [("1-0", False), ("1/2-1/2", False), ("+/-", True), ("-/-", True)]
)
def test_two_meet_again_only_if_they_did_not_play(result, again):
    assert (pair_all(swiss(2, [Board("p1", "p2", result)])) is not None) == again


def test_there_is_no_pairing_when_nobody_may_have_the_bye():
    first = [Board("p1", "p4", "+/-"), Board("p2", "p5", "+/-"), Board("p3", None, "bye")]
    assert pair_round(swiss(5, first), ["p1", "p2", "p3"]) is None


def test_a_round_with_a_game_in_play_is_not_paired_past():
    with pytest.raises(ValueError, match="result is missing"):
        pair_all(swiss(2, [Board("p1", "p2")]))


@pytest.mark.parametrize("size", [3, 5, 8])
def test_too_many_rounds_end_with_no_pairing(size):
    table, chance = swiss(size, planned=30), random.Random(size)
    while boards := pair_all(table):
        table = replace(table, rounds=(*table.rounds, with_results(boards, chance)))
    assert 1 < len(table.rounds) < 30


@pytest.mark.parametrize("seed", range(12))
def test_the_absolute_criteria_hold(seed):
    table = play_swiss(seed, players=7 + seed, rounds=6)
    assert len(table.rounds) >= 4
    met, free_points, colours = Counter(), set(), dict.fromkeys(table.numbers(), "")
    for number, boards in enumerate(table.rounds, 1):
        assert max(Counter(player for board in boards for player in board.players).values()) == 1
        for board in boards:
            assert board.result != "bye" or board.white not in free_points
            if board.result not in PLAYED:
                scores = zip(board.players, POINTS[board.result], strict=False)
                free_points |= {player for player, points in scores if points == 1}
                continue
            met[frozenset(board.players)] += 1
            if number < table.planned_rounds:  # the leaders' colours may give way in the last round
                colours[board.white] += "w"
                colours[board.black] += "b"
    assert max(met.values()) == 1
    for had in colours.values():
        assert "www" not in had and "bbb" not in had
        assert abs(had.count("w") - had.count("b")) <= 2


def test_a_table_and_its_pairing_cross_to_another_process():
    table = play_swiss(1, players=9, rounds=2)
    table = replace(table, planned_rounds=5)
    child = (
        "import pickle, sys\n"
        "from tournaments.reports import standings_csv, trf\n"
        "from tournaments.systems import arena, round_robin, standings, swiss, tiebreaks\n"
        "table = pickle.load(sys.stdin.buffer)\n"
        "assert not {'gacrux', 'networkx'} & set(sys.modules)\n"
        "pickle.dump(swiss.pair_round(table, list(table.numbers())), sys.stdout.buffer)"
    )
    answer = subprocess.check_output([sys.executable, "-c", child], input=pickle.dumps(table))
    assert pickle.loads(answer) == pair_all(table) is not None
