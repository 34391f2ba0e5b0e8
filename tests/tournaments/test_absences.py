"""People who stay away, leave, agree draws or share a name."""

import pytest

from games import commands
from games.decide import decide
from games.entries import Seat
from tests.tournaments.hall import Hall
from tournaments import entering, log, organising, results, schedule
from tournaments.card import card_of
from tournaments.standing_views import crosstable_row, note_on_standings
from tournaments.table import points_of


def waiting_for(hall):
    assert not hall.pair()
    hall.conclude()
    return card_of(hall.tournament, hall.now_ms).waiting_for


def rows(hall):
    table = hall.table()
    return [crosstable_row(hall.tournament, table, row) for row in table.players.page(0, 99)]


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_a_round_that_nobody_came_to_waits_and_then_gives_all_time_to_return(system):
    hall = Hall(system, 6)
    for board in hall.pair():
        hall.end(board, "both")
    assert waiting_for(hall) == "too_few_present" and {row.state for row in rows(hall)} == {"paused"}
    for number in range(5):
        hall.now_ms += 59_000
        assert not hall.pair()
        hall.join(f"p{number}")
    assert not hall.pair()
    hall.join("p5")
    assert sum(board.has_game for board in hall.pair()) == 3


def test_a_swiss_goes_on_without_a_player_who_does_not_follow_the_others_back():
    hall = Hall("swiss", 6)
    boards = hall.pair()
    for board in boards:
        hall.end(board, None)
    assert waiting_for(hall) == "no_pairing"
    hall.join(boards[0].white.seat.id)
    hall.now_ms += 60_000
    assert len(hall.pair()) == 2


def test_a_swiss_whose_other_board_rests_waits_until_the_organiser_goes_on():
    hall = Hall("swiss", 4)
    boards = hall.pair()
    for board in boards:
        hall.end(board, "draw")
    for player in boards[0].players:
        hall.do(entering.ask_for_bye, player.seat.id, 2)
    assert waiting_for(hall) == "no_pairing"
    hall.do(organising.call_round, 2)
    hall.pair()
    assert [row.points for row in rows(hall)] == [1] * 4 and len(hall.pair()) == 2


def test_nobody_is_on_the_podium_of_an_event_without_a_game():
    swiss, arena = Hall("swiss", 3), Hall("arena", 2)
    swiss.end(swiss.pair()[0], None)
    for hall in (swiss, arena):
        hall.do(organising.finish)
        hall.conclude()
        assert hall.table().podium == []


@pytest.mark.parametrize("way", ["withdraws", "closes the tab"])
def test_one_rule_annuls_the_games_of_a_player_who_leaves_a_round_robin(way):
    hall = Hall("round_robin", 4)
    leaver = hall.tournament.by_id["p0"]  # They have White in the first two rounds.
    for number in (1, 2, 3):
        for board in (one for one in hall.pair() if one.has_game):
            is_away = number > 1 and board.white is leaver
            hall.end(board, None if is_away else int(board.white.index < board.black.index))
        if way == "withdraws":
            hall.do(entering.withdraw, "p0")
    hall.conclude()
    assert [(row.player.id, row.points) for row in rows(hall)] == [("p1", 2), ("p2", 1), ("p3", 0), ("p0", 0)]
    assert {(entry.kind, entry.points) for entry in rows(hall)[-1].results} == {("annulled", 0)}


def test_an_early_draw_scores_nothing_in_an_arena_and_the_two_wait_for_others():
    hall = Hall("arena", 2)
    (board,) = hall.pair()
    game = hall.begun_game(board)
    for player in board.players:
        game = decide(game, commands.Draw(player.seat.id, "offer"), hall.now_ms)[-1].after
    hall.do(results.count_games, [game], [])
    hall.now_ms += 600_000
    assert (
        not hall.pair()
        and [(row.points, row.results[0].kind) for row in rows(hall)] == [(0, "early_draw")] * 2
    )
    hall.join("third")
    assert "third" in {player.seat.id for player in hall.pair()[0].players}


@pytest.mark.parametrize(("byes", "points"), [(0, 0), (1, 0.5), (2, 1), (9, 1.5)])
def test_requested_byes_score_up_to_their_limit_and_never_in_the_last_round(byes, points):
    hall = Hall("swiss", 9, rounds=4, byes=byes)
    for number in range(1, 5):
        hall.do(entering.ask_for_bye, "p0", number)
        for board in hall.pair():
            hall.end(board)
    assert points_of(hall.tournament, hall.tournament.by_id["p0"]) == points


def test_namesakes_are_told_apart_and_a_dead_tie_is_explained():
    hall = Hall("round_robin", 0, start=False)
    for number, name in enumerate(["Sam", "Sam", "SAM", "Sam (2)"]):
        hall.do(entering.join, Seat(f"p{number}", name))
    hall.do(entering.withdraw, "p0")
    hall.do(organising.start)
    while boards := hall.pair():
        hall.end(boards[0], "draw")
    hall.conclude()
    assert [row.player.name for row in rows(hall) if row.level] == ["Sam", "SAM (2)", "Sam (3)"]
    assert "earlier entry" in note_on_standings(hall.tournament, hall.table(), card_of(hall.tournament, 0))


def test_a_name_that_the_organiser_gave_outlasts_a_merge():
    hall = Hall("swiss", 2)
    hall.do(organising.rename, "p0", "Board One")
    hall.do(entering.pass_on, "p0", Seat("account", "Own Choice"))
    assert hall.tournament.by_id["account"].name == "Board One"


def test_a_replay_numbers_namesakes_as_the_live_state_does():
    hall = Hall("swiss", 0, start=False)
    for player_id in ("guest", "other"):
        hall.do(entering.join, Seat(player_id, "Sam"))
    hall.do(organising.start)
    hall.do(entering.pass_on, "guest", Seat("account", "Sam"))
    for tournament in (hall.tournament, log.replay(hall.records)):
        assert [player.name for player in tournament.participants] == ["Sam", "Sam (2)"]


def test_a_swiss_waits_ten_minutes_for_most_of_its_players_and_then_goes_on():
    hall = Hall("swiss", 20)
    played, *others = hall.pair()
    hall.end(played)
    for board in others:
        hall.end(board, "both")
    for board in others[:2]:
        hall.join(board.white.seat.id)
    hall.now_ms += 599_999
    assert waiting_for(hall) == "most_away"
    hall.now_ms += 1
    hall.do(schedule.expire)
    assert len(hall.pair()) == 2


def test_two_players_cannot_use_up_the_rounds_with_byes_while_the_rest_are_away():
    hall = Hall("swiss", 6)
    for board in hall.pair():
        hall.end(board, "both")
    hall.join("p0")
    hall.join("p1")
    hall.do(entering.ask_for_bye, "p0", 2)
    assert waiting_for(hall) == "too_few_present"


def test_a_round_that_was_called_and_has_stalled_starts_when_all_are_back():
    hall = Hall("swiss", 2, pause_ms=None)
    hall.end(*hall.pair(), "both")
    hall.do(organising.call_round, 2)
    assert waiting_for(hall) == "too_few_present"
    hall.join("p0")
    hall.join("p1")
    assert hall.pair()


def test_an_early_finish_changes_no_annulment():
    hall = Hall("round_robin", 6)
    won, missed, _ = boards = hall.pair()
    for board, loser in zip(boards, (1, None, "draw"), strict=True):
        hall.end(board, loser)
    hall.do(entering.remove, won.white.seat.id)
    hall.do(organising.finish)
    hall.conclude()
    assert [row.player.id for row in rows(hall) if row.annulled] == [won.white.seat.id]
    assert (rows(hall)[0].player.id, rows(hall)[0].points) == (missed.black.seat.id, 1)
