from collections import Counter

import pytest
from msgspec.structs import replace

from tests.tournaments.pairing.events import field, match, of_teams, play_swiss
from tournaments.pairing import tiebreaks
from tournaments.pairing.counting import unplayed
from tournaments.pairing.crosstable import MATCH_POINTS, POINTS, Board, Crosstable
from tournaments.pairing.standings import standings
from tournaments.pairing.tiebreaks import NAMES, PLAYER_CODES, TEAM_CODES, read_tiebreaks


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


def test_a_game_that_both_lost_was_played():
    assert figures(table_of(2, [Board("p1", "p2", "0-0")]), "BPG") == [("p2", 0, 1), ("p1", 0, 0)]


@pytest.mark.parametrize("rounds", [[], [[Board("p1", "p3", "1-0"), Board("p4", "p2", "1-0")]]])
def test_the_annulled_and_then_the_disqualified_are_listed_last(rounds):
    table = replace(table_of(4, *rounds), disqualified=frozenset({"p1"}), annulled=frozenset({"p2"}))
    assert [(row.rank, row.player) for row in standings(table, [])] == [
        (1, "p3"),
        (2, "p4"),
        (3, "p2"),
        (4, "p1"),
    ]


def played(white, black, scores):
    """`scores` holds what the team `white` made on each board."""
    seats = [(white + letter, black + letter) for letter in "abcd"]
    return match(white, black, seats, [{"1": "1-0", "0": "0-1", "=": "1/2-1/2"}[one] for one in scores])


def league(size, *rounds, system="round_robin"):
    return of_teams(table_of(size, *rounds, system=system), 4, [4] * size)


def test_team_tiebreaks_by_hand():
    table = league(
        4,
        [played("p1", "p4", "1111"), played("p2", "p3", "1=10")],
        [played("p4", "p3", "===="), played("p1", "p2", "0011")],
        [played("p2", "p4", "110="), played("p3", "p1", "1=1=")],
    )
    # SSSC adds Buchholz to the game points, divided by 1: at most 6 match points over 4 boards, rounded down.
    assert figures(table, "GPTS", "EMMSB", "EMGSB", "EGMSB", "EGGSB", "EMGSB/C1", "BH", "SSSC", "BC") == [
        ("p2", 5, 7, 11, 16, 27, 39, 13.5, 7, 14, 13),
        ("p1", 3, 7, 7, 17, 14, 34.5, 13, 9, 16, 20),
        ("p3", 3, 6.5, 7, 18.5, 17.5, 38.5, 16.5, 9, 15.5, 17),
        ("p4", 1, 3.5, 3, 13.5, 6.5, 23.5, 13.5, 11, 14.5, 10),
    ]
    assert [row[0] for row in figures(table, "EDE")] == ["p2", "p3", "p1", "p4"]


@pytest.mark.parametrize(
    ("scores", "code", "winner"),
    [
        ("0011", "BC", "p2"),
        ("0110", "BC", "p1"),  # The board count is level, so the pairing number decides.
        ("0110", "TBR", "p2"),
        ("0110", "EDEBT", "p2"),
        ("1001", "BBE", "p2"),
        ("1001", "EDEBB", "p2"),
    ],
)
def test_the_boards_decide_a_level_match(scores, code, winner):
    assert figures(league(2, [played("p1", "p2", scores)]), code)[0][0] == winner


def test_a_team_that_has_only_rested_has_a_strength_of_schedule():
    rounds = [[played("p2", "p3", "1111"), Board("p1", None, "zero-bye")], [Board("p1", "p2")]]
    assert figures(league(3, *rounds), "SSSC") == [("p2", 2, 4), ("p3", 0, 2), ("p1", 0, 0)]


def test_a_teams_bye_is_worth_a_drawn_match_and_a_match_in_play_nothing():
    table = league(4, system="swiss")
    byes = (unplayed(table, "p3", None, "bye"), unplayed(table, "p4", None, "half-bye"))
    table = replace(table, rounds=((replace(played("p1", "p2", "1111"), result=None), *byes),))
    assert figures(table, "GPTS") == [("p3", 1, 2), ("p4", 1, 2), ("p1", 0, 0), ("p2", 0, 0)]


@pytest.mark.parametrize("for_teams", [False, True])
@pytest.mark.parametrize("system", ["swiss", "round_robin"])
@pytest.mark.parametrize(
    "rounds", [[], [[Board("p1", "p2")]], [[Board("p1", "p2", "-/-")]], [[Board("p1", None, "zero-bye")]]]
)
def test_every_tiebreak_has_a_value_before_any_game_is_played(for_teams, system, rounds):
    build, codes = (league, TEAM_CODES) if for_teams else (table_of, PLAYER_CODES)
    rows = standings(build(3, *rounds, system=system), codes)
    assert [(row.rank, row.points, tuple(row.tiebreaks)) for row in rows] == [
        (n, 0, codes) for n in (1, 2, 3)
    ]


def test_a_result_counts_while_the_round_goes_on():
    assert figures(table_of(4, [Board("p1", "p3"), Board("p4", "p2", "1-0")]))[:2] == [("p4", 1), ("p1", 0)]


@pytest.mark.parametrize("team_boards", [None, 4])
@pytest.mark.parametrize("seed", range(3))
def test_points_are_the_sum_of_the_results_and_each_code_is_one_that_gacrux_knows(seed, team_boards):
    table = play_swiss(seed, players=13, rounds=6, team_boards=team_boards)
    worth, codes = (MATCH_POINTS, TEAM_CODES) if team_boards else (POINTS, PLAYER_CODES)
    sums = Counter()
    for board in (board for boards in table.rounds for board in boards):
        sums.update(dict(zip(board.players, worth[board.result], strict=False)))
    rows = standings(table, codes)
    assert [row.points for row in rows] == sorted((sums[player] for player in table.numbers()), reverse=True)
    assert all(row.points == sums[row.player] and row.number == table.numbers()[row.player] for row in rows)
    # gacrux answers a code that it does not know with zeros. So does a place among the tied, where none are tied.
    places = ("DE", "EDE", "TBR", "BBE")
    figured = [code for code in codes if not code.startswith(places)]
    assert [code for code in figured if not any(row.tiebreaks[code] for row in rows)] == []


@pytest.mark.parametrize(
    "typed", ["BH/C1", "bh-c1", " BH / C1 ", "BHC1", "buchholz cut-1", "ＢＨ／Ｃ１", "BH–C1"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_tiebreaks([typed, "sb", "BH/C1"], of_teams=False) == ("BH/C1", "SB")


@pytest.mark.parametrize(
    ("for_teams", "codes", "defaults"),
    [
        (False, PLAYER_CODES, [tiebreaks.SWISS, tiebreaks.ROUND_ROBIN]),
        (True, TEAM_CODES, [tiebreaks.TEAM_SWISS, tiebreaks.TEAM_ROUND_ROBIN]),
    ],
)
def test_every_code_name_and_default_is_read_as_itself(for_teams, codes, defaults):
    for code in codes:
        assert read_tiebreaks([code, NAMES[code]], of_teams=for_teams) == (code,)
    assert [read_tiebreaks(default, of_teams=for_teams) for default in defaults] == defaults


def test_the_kinds_of_tiebreak_that_need_a_warning():
    codes = ("BH/C1", "AOB", "SB", "ARO/M1", "RTNG", "TPN", "BWG")
    assert list(filter(tiebreaks.is_buchholz, codes)) == ["BH/C1", "AOB"]
    assert list(filter(tiebreaks.uses_ratings, codes)) == ["ARO/M1", "RTNG"]


@pytest.mark.parametrize(
    ("typed", "for_teams", "cause"),
    [
        (["BH/C9"], False, "'BH/C9' is not a tie-break; choose from BH, "),
        ([""], False, "'' is not a tie-break"),
        (["BH" + " " * 10_000], False, "is not a tie-break"),
        (["BH"] * 9, False, "at most 8"),
        (["board count"], False, "BC is a tie-break for teams, and this is not a team event"),
        (["ARO"], True, "ARO is a tie-break for players, and this is a team event; choose from GPTS, "),
    ],
)
def test_a_wrong_list_is_refused_with_its_cause(typed, for_teams, cause):
    with pytest.raises(ValueError, match=cause):
        read_tiebreaks(typed, of_teams=for_teams)
