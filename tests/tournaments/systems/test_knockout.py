import pytest

from games.entries import Seat
from games.errors import Refusal
from tests.tournaments.hall import Hall
from tournaments import entering, organising, schedule
from tournaments.card import card_of
from tournaments.match_views import match_view
from tournaments.systems import system_of
from tournaments.views import state_of


def bracket(hall):
    rounds = system_of(hall.tournament).bracket(hall.tournament)
    return [[match_view(hall.tournament, tie) for tie in ties] for ties in rounds]


def ids_on(board):
    return [player.seat.id for player in board.players]


def play_to_seeding(hall):
    while boards := hall.pair():
        for board in boards:
            hall.end(board, int(board.white.index < board.black.index))
    hall.conclude()


def ranks(hall):
    return [row.rank for row in hall.table().competitors.page(0, 256)]


def test_the_top_seeds_get_the_byes_and_meet_last():
    hall = Hall("knockout", 6, start=False)
    seeds = [[side and side.seed for side in match.sides] for match in bracket(hall)[0]]
    assert seeds == [[1, None], [4, 5], [2, None], [3, 6]]
    hall.do(organising.start)
    assert "once it has started" in hall.refused(entering.join, Seat("late", "Late"))
    play_to_seeding(hall)
    winners = [[match.winner for match in matches] for matches in bracket(hall)]
    assert winners == [["p0", "p3", "p1", "p2"], ["p0", "p1"], ["p0"]]
    assert ranks(hall) == [1, 2, 3, 3, 5, 5] and len(hall.table().podium) == 4
    assert state_of(hall.tournament, hall.tournament.by_id["p5"]) == "eliminated"


@pytest.mark.parametrize(("players", "first_ranks"), [(2, [1, 2]), (3, [1, 2, 3]), (256, [1, 2, 3, 4, 5, 5])])
def test_a_match_for_third_place_parts_the_semi_finalists(players, first_ranks):
    hall = Hall("knockout", players, games=1, third_place=True)
    play_to_seeding(hall)
    assert ranks(hall)[:6] == first_ranks and hall.tournament.reason == "completed"
    assert hall.tournament.board_count == players - 1 + (players > 3)


@pytest.mark.parametrize(("loser", "winner"), [(0, "p1"), (1, "p0"), ("draw", "p1")])
def test_a_level_match_goes_to_one_armageddon_game_which_black_wins_with_a_draw(loser, winner):
    hall = Hall("knockout", 2)
    for colours in (["p0", "p1"], ["p1", "p0"]):
        (board,) = hall.pair()
        assert ids_on(board) == colours and not board.is_armageddon
        hall.end(board)
    (board,) = hall.pair()
    assert ids_on(board) == ["p0", "p1"] and board.is_armageddon
    hall.end(board, loser)
    ((final,),) = bracket(hall)
    assert (final.score, final.winner, final.decided_by, hall.pair()) == ([1, 1], winner, "armageddon", [])


def test_a_match_goes_on_without_waiting_for_others_and_stops_once_it_is_decided():
    hall = Hall("knockout", 4, games=4)
    board, _ = hall.pair()
    for _ in range(2):
        hall.end(board, int(board.white.index == 0))
        (board,) = hall.pair()
    hall.end(board, "draw")
    assert not hall.pair() and (bracket(hall)[0][0].score, bracket(hall)[0][0].winner) == ([2.5, 0.5], "p0")


def test_a_player_who_misses_the_first_game_gets_the_second():
    hall = Hall("knockout", 2)
    hall.end(*hall.pair(), None)
    (board,) = hall.pair()
    assert board.has_game and state_of(hall.tournament, board.black) == "playing"


def test_a_round_that_nobody_came_to_waits_and_is_played_again():
    hall = Hall("knockout", 4, games=1)
    for board in hall.pair():
        hall.end(board, "both")
    hall.conclude()
    assert not hall.pair() and card_of(hall.tournament, hall.now_ms).waiting_for == "too_few_present"
    for player_id in ("p3", "p1"):
        hall.join(player_id)
        hall.now_ms += 59_000
        assert not hall.pair()
    hall.join("p0")
    assert [ids_on(board) for board in hall.pair()] == [["p0", "p3"]]
    hall.now_ms += 60_000
    assert [ids_on(board) for board in hall.pair()] == [["p1", "p2"]]


def test_one_match_that_nobody_came_to_holds_nobody_up():
    hall = Hall("knockout", 8, games=1)
    absent, *others = hall.pair()
    hall.end(absent, "both")
    for board in others:
        hall.end(board)
    play_to_seeding(hall)
    assert [match.winner for match in bracket(hall)[0]][:2] == [None, "p3"]
    assert bracket(hall)[1][0].decided_by == "bye" and hall.tournament.reason == "completed"


def test_a_final_that_nobody_came_to_waits_for_the_organiser_and_is_replayed_only_twice():
    hall = Hall("knockout", 2, games=1)
    for _ in range(3):
        assert not hall.do(schedule.expire)
        hall.join("p0")
        hall.join("p1")
        hall.end(*hall.pair(), "both")
    hall.conclude()
    assert hall.tournament.is_over and hall.table().podium == []


def test_a_correction_changes_the_winner_until_the_next_round_is_paired():
    hall = Hall("knockout", 4, games=1, pause_ms=None)
    for board in hall.pair():
        hall.end(board)
    hall.do(organising.set_result, 1, 1, "0-1")
    hall.do(organising.call_round, 2)
    assert set(ids_on(*hall.pair())) == {"p3", "p1"}
    hall.do(organising.set_result, 1, 1, "1-0")
    assert (bracket(hall)[0][0].winner, bracket(hall)[0][0].decided_by) == ("p3", "next_round")


def test_a_disqualified_champion_gives_way_to_the_runner_up():
    hall = Hall("knockout", 4, games=1, third_place=True)
    play_to_seeding(hall)
    hall.do(organising.disqualify, "p0", True)
    hall.conclude()
    assert [(row.rank, row.player) for row in hall.table().podium] == [(1, "1"), (2, "2"), (3, "3")]


def test_a_final_that_was_not_decided_gives_no_podium():
    hall = Hall("knockout", 4, games=1)
    for board in hall.pair():
        hall.end(board)
    hall.do(organising.finish)
    hall.conclude()
    assert hall.table().podium == []


def test_an_organiser_who_plays_can_neither_strike_out_a_loss_nor_put_out_its_winner():
    hall = Hall("knockout", 4)
    for board in hall.pair():
        hall.end(board, 0)
    assert "in favour" in hall.refused(organising.set_result, 1, 1, "0-0", by_id="p0")
    with pytest.raises(Refusal, match="has played against you"):
        organising.require_no_rival(hall.tournament, "p3", "p0")
    organising.require_no_rival(hall.tournament, "p2", "p0")
