import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.tournaments.checkers import checked_standings, pairing_objections
from tests.tournaments.pairing.events import field, match, of_teams, play_round_robin, play_swiss
from tournaments.pairing import tiebreaks
from tournaments.pairing.crosstable import Board, Crosstable, Entrant
from tournaments.pairing.standings import standings
from tournaments.reports.trf import write_trf

STARTED_AT_MS = 1_790_000_000_000


def trf_of(table, codes=tiebreaks.SWISS, name="Club night"):
    details = {"time_control": "5+0", "started_at_ms": STARTED_AT_MS, "finished_at_ms": None}
    return write_trf(table, standings(table, codes), name=name, tiebreaks=codes, **details)


def records(text, *codes):
    return [line[4:] for line in text.splitlines() if line[:3] in codes]


def player_lines(text):
    return [line for line in text.splitlines() if line.startswith("001")]


def test_each_field_is_in_its_columns_and_a_round_in_play_is_left_out():
    rounds = (
        (Board("p1", "p2", "1/2-1/2"), Board("p3", None, "bye")),
        (Board("p3", "p1", "-/+"), Board("p2", None, "half-bye")),
        (Board("p2", "p3", "1-0"),),
        (Board("p1", "p3"),),
    )
    text = trf_of(Crosstable("swiss", (Entrant("p1", "Ann", 1850), *field(3)[1:]), rounds, 5))
    assert {"012 Club night", "042 2026/09/21", "062 3", "072 1", "142 5"} < set(text.split("\r\n"))
    assert [
        (line[4:8], line[14:47].rstrip(), line[48:52], line[80:84], line[85:89], line[91:])
        for line in player_lines(text)
    ] == [
        ("   1", "Ann", "1850", " 1.5", "   2", "   2 w =     3 b +  0000 - Z"),
        ("   2", "Player 2", "    ", " 2.0", "   1", "   1 b =  0000 - H     3 w 1"),
        ("   3", "Player 3", "    ", " 1.0", "   3", "0000 - U     1 w -     2 b 0"),
    ]


def assert_both_checkers_agree(table, codes):
    text = trf_of(table, codes)
    assert pairing_objections(text) == []
    assert checked_standings(text) == [
        (row.number, row.rank, row.points, tuple(row.tiebreaks.values())) for row in standings(table, codes)
    ]


@pytest.mark.parametrize("mates", [(), (("p1", "p2", "p3", "p4", "p5", "p6"), ("p6", "p7", "p8"))])
@pytest.mark.parametrize("team_boards", [None, 2, 5])
@pytest.mark.parametrize("seed", range(3))
def test_the_checkers_accept_a_swiss(seed, team_boards, mates):
    table = play_swiss(seed, 9 + seed, 6, team_boards, mates, is_forced=True)
    assert any(table.kept_apart) == bool(mates)
    codes = tiebreaks.TEAM_CODES if team_boards else tiebreaks.PLAYER_CODES
    assert_both_checkers_agree(table, [code for code in codes if code != "TPN"])


@pytest.mark.parametrize("team_boards", [None, 3])
def test_the_checkers_accept_forced_rounds(team_boards):
    table = play_swiss(1, 5, 8, team_boards, is_forced=True)
    assert sum(board.result == "half-bye" for board in table.rounds[-1]) >= 2
    assert_both_checkers_agree(table, tiebreaks.TEAM_SWISS if team_boards else tiebreaks.SWISS)


@pytest.mark.parametrize("team_boards", [None, 4])
@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", [2, 3, 5, 6])
def test_the_checkers_accept_a_round_robin(size, cycles, team_boards):
    table = play_round_robin(size, size, cycles, team_boards)
    codes = (*tiebreaks.TEAM_ROUND_ROBIN, "KS") if team_boards else tiebreaks.ROUND_ROBIN
    assert_both_checkers_agree(table, codes)
    assert_both_checkers_agree(replace(table, annulled=frozenset({table.entrants[-1].id})), codes)


@pytest.mark.parametrize("team_boards", [None, 2])
def test_the_checkers_can_fail(team_boards):
    table = play_swiss(1, 10, 5, team_boards, mates=(("p1", "p2", "p3", "p4"),))
    assert pairing_objections(trf_of(replace(table, kept_apart=()))) != []
    text = trf_of(table)
    assert pairing_objections(text.replace("152 W", "152 B"))[0].startswith("round 1: the file has")
    assert checked_standings(text.replace("212 PTS", "212 PTS/R")) != checked_standings(text)


def test_the_checker_objects_to_a_teams_points_that_its_games_do_not_give():
    won = match("p1", "p2", [("p1a", "p2a"), ("p1b", "p2b")], ["1-0", "1-0"])
    table = of_teams(Crosstable("round_robin", field(2), ((replace(won, result="0-1"),),), 1), 2, [2, 2])
    assert "Record 310 disagrees" in pairing_objections(trf_of(table))[0]


def test_annulled_games_score_nothing_and_comments_explain_the_ranks():
    rounds = (
        (Board("p1", "p4", "1-0"), Board("p2", "p3", "1-0")),
        (Board("p4", "p3", "-/+"), Board("p1", "p2", "1-0")),
        (Board("p2", "p4", "+/-"), Board("p3", "p1", "0-0")),
    )
    table = Crosstable("round_robin", field(4), rounds, 3, frozenset({"p4"}), frozenset({"p1"}))
    text = trf_of(table)
    assert [line[80:] for line in player_lines(text)] == [
        " 1.0    4     4 w -     2 w 1     3 b 0",
        " 1.0    1     3 w 1     1 b 0     4 w -",
        " 0.0    2     2 b 0     4 b -     1 w 0",
        " 0.0    3     1 b -     3 w -     2 b -",
    ]
    assert records(text, "###") == [
        "Player 1, Player 1, is disqualified, and is ranked last whatever their points.",
        "Player 4, Player 4, is ranked last. Their games are annulled, and are written as double forfeits.",
        "Annulled in round 1: Player 1 - Player 4, 1-0",
    ]
    assert pairing_objections(text) == []


def test_record_212_states_the_rating_of_the_unrated_and_the_last_tiebreak():
    table = Crosstable("swiss", field(2), (), 3)
    assert records(trf_of(table, ["ARO/C1", "BH"]), "212") == ["PTS,ARO/C1/U1500,BH,TPN"]
    assert records(trf_of(table, ["TPN"]), "212") == ["PTS,TPN"]


def test_a_team_event_states_reserves_empty_boards_byes_and_forfeits():
    first = match("p1", "p2", [("p1c", "p2a"), ("p1a", None)], ["1/2-1/2", "1-0"])
    rounds = (
        (first, Board("p3", None, "bye", (1, 0))),
        (Board("p3", "p1", "+/-", (2, 0)), Board("p2", None, "half-bye", (1, 0))),
    )
    text = trf_of(of_teams(Crosstable("swiss", field(3), rounds, 3), 2, [3, 1, 2]), ["GPTS"])
    assert [(line[14:47].rstrip(), line[91:]) for line in player_lines(text)] == [
        ("P1A", "0000 - +  0000 - Z"),
        ("P1B", "0000 - Z  0000 - Z"),
        ("P1C", "   4 w =  0000 - Z"),
        ("P2A", "   3 b =  0000 - H"),
        ("(vacant)", "0000 - Z  0000 - H"),
        ("P3A", "0000 - Z  0000 - +"),
        ("P3B", "0000 - Z  0000 - +"),
    ]
    assert text.splitlines()[-11:] == [
        "352 WB",
        "362 TW 2.0   TD 1.0   TL 0.0",
        f"310   1 {'Player 1':45}    2.0    1.5   2     1    2    3",
        f"310   2 {'Player 2':45}    1.0    1.5   3     4    5",
        f"310   3 {'Player 3':45}    3.0    3.0   1     6    7",
        "320  1.0  1.0 003 000",
        "300   1   1   2 0003 0001",
        "300   1   2   1 0004 0000",
        "240 H   2    2",
        "330 +-   2   3   1",
        "300   2   1   3 0000 0000",
    ]


def named(name):
    """The name is that of the event, of a team that is disqualified, and of its player."""
    team, player = Entrant("t", name, members=("a",)), Entrant("a", name, 1500)
    table = Crosstable(
        "swiss", (team,), (), 3, disqualified=frozenset("t"), team_boards=2, team_players=(player,)
    )
    return trf_of(table, name=f"Cup {name}")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text() | st.sampled_from(["\r\n001", "\u2028", "\x85", "\t", "李" * 40])).map("".join))
def test_no_name_adds_a_line_or_moves_a_column(name):
    plain, text = named("Ann"), named(name)
    assert len(text.splitlines()) == len(plain.splitlines())
    assert player_lines(text)[0][47:] == player_lines(plain)[0][47:]
    assert records(text, "310")[0][36:] == records(plain, "310")[0][36:]


def test_a_name_keeps_its_letters():
    assert player_lines(named("Zoe\u0308\nИванова"))[0][14:47].rstrip() == "Zoë Иванова"
