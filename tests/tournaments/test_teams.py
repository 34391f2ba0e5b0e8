import pytest

from tests.tournaments.hall import Hall
from tournaments import entering, organising, teams
from tournaments.card import card_of
from tournaments.standing_views import team_view


def seated(boards):
    return [" ".join(player.seat.id for player in board.players) for board in boards]


def scores(hall):
    table = hall.table()
    rows = (team_view(hall.tournament, table, row) for row in table.competitors.page(0, 9))
    return [(row.id, row.match_points, row.game_points) for row in rows]


def test_colours_alternate_and_a_reserve_moves_up_for_a_player_who_did_not_come():
    hall = Hall("round_robin", 8, team_boards=3, team_size=4, cycles=2)
    boards = hall.pair()
    assert seated(boards) == ["p0 p4", "p5 p1", "p2 p6"]
    for board, loser in zip(boards, (None, 0, "draw"), strict=True):
        hall.end(board, loser)
    assert sorted(scores(hall)) == [("t0", 1, 1.5), ("t1", 1, 1.5)]
    hall.do(teams.set_team, "t1", "Team 1", ["p7", "p6", "p5", "p4"])
    assert seated(hall.pair()) == ["p7 p1", "p2 p6", "p5 p3"]


def test_an_empty_board_is_a_forfeit():
    hall = Hall("round_robin", 4, team_boards=4, team_size=3)
    played, *empty = hall.pair()
    assert seated(empty) == ["p1", "p2"] and not any(board.has_game for board in empty)
    hall.end(played, 0)
    assert scores(hall) == [("t0", 2, 2), ("t1", 0, 1)]


def test_a_teams_bye_in_a_swiss_is_worth_a_drawn_match():
    hall = Hall("swiss", 12, team_boards=4, team_size=4)
    hall.pair()
    assert scores(hall)[0] == ("t2", 1, 2)


def test_a_level_cup_match_goes_to_an_armageddon_game_between_the_top_boards():
    hall = Hall("knockout", 4, team_boards=2, team_size=2)
    for board in hall.pair():
        hall.end(board)
    (board,) = hall.pair()
    assert seated([board]) == ["p2 p0"] and board.is_armageddon
    hall.end(board, "draw")
    hall.conclude()
    assert scores(hall) == [("t0", 1, 1), ("t1", 1, 1)] and [row.rank for row in hall.table().podium] == [
        1,
        2,
    ]


def test_a_player_changes_team_only_before_they_have_played():
    hall = Hall("swiss", 6, team_boards=2, team_size=3)
    hall.pair()
    assert "is in the team" in hall.refused(teams.set_team, "t1", "Team 1", ["p2"])
    hall.do(teams.set_team, "t0", "Team 0", ["p1"])
    assert "has played for it" in hall.refused(teams.set_team, "t1", "Team 1", ["p0"])
    assert "twice" in hall.refused(teams.set_team, "t1", "Team 1", ["p3", "p3"])
    assert "Another team" in hall.refused(teams.set_team, "t1", "team 0", [])
    assert hall.do(teams.set_team, "t1", "Team 1", ["p2"])
    assert "single players" in hall.refused(entering.ask_for_bye, "p1", 2)


def test_a_league_takes_reserves_but_no_teams_after_its_start():
    hall = Hall("round_robin", 4, team_boards=2, team_size=2)
    hall.join("reserve")
    assert "once it has started" in hall.refused(teams.set_team, "late", "Late", ["reserve"])
    assert hall.do(teams.set_team, "t0", "Team 0", ["p0", "p1", "reserve"])


def test_an_organiser_can_only_concede_a_game_of_a_team_that_they_have_been_in():
    hall = Hall("round_robin", 6, team_boards=2, team_size=3)
    board, _ = hall.pair()
    hall.do(teams.set_team, "t0", "Team 0", ["p0", "p1"])
    assert "at the board" in hall.refused(organising.set_result, 1, 1, "0-0", by_id="p2")
    hall.end(board, "draw")
    assert "your team" in hall.refused(organising.set_result, 1, 1, "1-0", by_id="p2")
    assert hall.do(organising.set_result, 1, 1, "0-1", by_id="p2")


@pytest.mark.parametrize(
    ("system", "choices"), [("round_robin", {"cycles": 2}), ("swiss", {}), ("knockout", {})]
)
@pytest.mark.parametrize("players", [5, 8], ids=["a short team", "reserves"])
def test_a_round_that_no_team_came_to_waits(system, choices, players):
    hall = Hall(system, players, team_boards=3, team_size=(players + 1) // 2, **choices)
    for board in (one for one in hall.pair() if one.has_game):
        hall.end(board, "both")
    assert not hall.pair()
    hall.conclude()
    assert card_of(hall.tournament, hall.now_ms).waiting_for == "too_few_present"


def test_reserves_play_for_a_team_whose_players_all_stayed_away():
    hall = Hall("round_robin", 8, team_boards=2, team_size=4, cycles=2)
    first, second = hall.pair()
    hall.end(first, None)
    hall.end(second, "both")
    assert seated(hall.pair()) == ["p4 p2", "p3 p6"]
