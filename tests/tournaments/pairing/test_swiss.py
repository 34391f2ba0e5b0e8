import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.tournaments.pairing.events import field, of_teams, play_swiss, with_results
from tournaments.pairing.crosstable import PLAYED, POINTS, Board, Crosstable, Draw, Entrant, by_pairing_number
from tournaments.pairing.swiss import pair_round


def swiss(size, *rounds, planned=5):
    return Crosstable("swiss", field(size), tuple(map(tuple, rounds)), planned)


def pair_all(table, mates=()):
    draw = pair_round(table, list(table.numbers()), mates)
    return draw and draw.boards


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
    assert pair_round(swiss(5), ["p2", "p3", "p4", "p5"]).boards == (Board("p2", "p4"), Board("p5", "p3"))


@pytest.mark.parametrize("present", [[], ["p1"]])
def test_fewer_than_two_cannot_be_paired(present):
    assert pair_round(swiss(4), present) is None


@pytest.mark.parametrize(("result", "again"), [("1-0", False), ("0-0", False), ("+/-", True), ("-/-", True)])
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
        table = replace(table, rounds=(*table.rounds, with_results(table, boards, chance)))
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


def teams(size, *rounds):
    return of_teams(swiss(size, *rounds), 4, [4] * size)


def test_teams_are_paired_by_their_own_rules_and_a_bye_draws_every_board():
    assert pair_all(teams(5)) == (Board("p1", "p3"), Board("p4", "p2"), Board("p5", None, "bye", (2, 0)))


def test_a_large_field_of_teams_with_no_pairing_is_not_searched():
    """Each team has won by forfeit or has had the bye, so none may have the bye."""
    first = [Board(f"p{number}", f"p{number + 20}", "+/-", (4, 0)) for number in range(1, 21)]
    second = [replace(board, result="-/+", game_points=(0, 4)) for board in first]
    table = teams(41, [*first, Board("p41", None, "bye", (2, 0))], second)
    assert pair_all(table) is None


def circle(*numbers):
    return tuple(f"p{number}" for number in numbers)


def mates_meeting(boards, mates):
    return sum(any(board.white in one and board.black in one for one in mates) for board in boards)


@pytest.mark.parametrize("build", [swiss, teams])
def test_mates_are_kept_apart_and_the_draw_says_whom(build):
    draw = pair_round(build(5), circle(1, 2, 3, 4), (circle(3, 1, 5), circle(2)))
    assert [set(board.players) for board in draw.boards] == [{"p1", "p4"}, {"p2", "p3"}]
    assert draw.kept_apart == (circle(1, 3),)


def test_one_school_alone_is_paired_as_if_there_were_none():
    everyone = circle(*range(1, 13))
    assert pair_round(swiss(12), everyone, (everyone,)) == Draw(pair_all(swiss(12)))


def test_every_outsider_meets_one_of_a_large_majority():
    school = tuple(random.Random(1).sample(circle(*range(1, 201)), 120))
    assert mates_meeting(pair_all(swiss(200), (school,)), (school,)) == 20


def test_circles_may_overlap():
    """p1 is a mate of all the others."""
    mates = (circle(1, 2, 3), circle(1, 4, 5), circle(1, 6))
    assert mates_meeting(pair_all(swiss(6), mates), mates) == 1


def legal_pairings(table, players):
    """Yields every pairing of an even field of teams, among whom only a second meeting is forbidden."""
    if not players:
        yield []
        return
    met = {frozenset(board.players) for boards in table.rounds for board in boards}
    first, *others = players
    for other in (other for other in others if {first, other} not in met):
        for rest in legal_pairings(table, [one for one in others if one != other]):
            yield [Board(first, other), *rest]


@pytest.mark.parametrize("seed", range(12))
def test_no_more_mates_meet_than_must(seed):
    chance, table = random.Random(seed), teams(8)
    ids = chance.sample(list(table.numbers()), 8)
    cut = chance.randint(3, 6)
    mates = (tuple(ids[:cut]), tuple(ids[cut : chance.randint(cut, 8)]))
    for _ in range(table.planned_rounds):
        boards = pair_all(table, mates)
        fewest = min(mates_meeting(pairs, mates) for pairs in legal_pairings(table, ids))
        assert mates_meeting(boards, mates) == fewest
        won = tuple(replace(board, result="1-0", game_points=(3, 1)) for board in boards)
        table = replace(table, rounds=(*table.rounds, won))
        if not any(legal_pairings(table, ids)):
            break


def test_a_search_among_teams_that_is_too_long_gives_up_the_largest_circle(monkeypatch):
    monkeypatch.setattr("tournaments.pairing.fide._MOST_BRACKETS_TRIED", 3)
    table = teams(12, [Board(f"p{number}", f"p{number + 6}", "1-0", (3, 1)) for number in range(1, 7)])
    draw = pair_round(table, table.numbers(), (circle(1, 2, 3, 4, 5, 6), circle(7, 10)))
    assert (len(draw.boards), draw.kept_apart) == (6, (circle(7, 10),))


@pytest.mark.parametrize(("build", "half"), [(swiss, (0, 0)), (teams, (2, 0))])
def test_a_forced_round_pairs_all_who_can_be_and_gives_the_rest_half_a_point(build, half):
    rounds = [
        [Board(white, black, "1/2-1/2", (2, 2))]
        for white, black in [circle(1, 2), circle(2, 3), circle(3, 1)]
    ]
    table, everyone = build(4, *rounds), circle(1, 2, 3, 4)
    assert pair_round(table, everyone) is None
    game, *byes = pair_round(table, everyone, (circle(1, 4),), is_forced=True).boards
    assert set(game.players) == {"p2", "p4"}
    assert byes == [Board("p1", None, "half-bye", half), Board("p3", None, "half-bye", half)]
    assert pair_round(table, ["p1"], is_forced=True) == Draw((byes[0],))
    assert pair_round(table, [], is_forced=True) == Draw(())


def test_forcing_changes_no_round_that_can_be_paired():
    assert pair_round(swiss(3), circle(1, 2, 3), is_forced=True).boards == pair_all(swiss(3))


def test_a_table_and_its_pairing_cross_to_another_process():
    table = play_swiss(1, players=9, rounds=2)
    table = replace(table, planned_rounds=5)
    child = (
        "import pickle, sys\n"
        "from tournaments.reports import standings_csv, trf\n"
        "from tournaments.pairing import arena, berger, standings, swiss, tiebreaks\n"
        "table = pickle.load(sys.stdin.buffer)\n"
        "assert not {'gacrux', 'networkx'} & set(sys.modules)\n"
        "pickle.dump(swiss.pair_round(table, list(table.numbers())), sys.stdout.buffer)"
    )
    answer = subprocess.check_output([sys.executable, "-c", child], input=pickle.dumps(table))
    assert pickle.loads(answer).boards == pair_all(table) is not None
