import random
from collections import Counter
from itertools import groupby

import pytest

from clocks import GRACE_MS, Outage
from games.entries import Seat
from tests.tournaments.hall import START_MS, Hall, regulations_for
from tournaments import co_organisers, crosstables, entering, log, organising, results, rounds, schedule
from tournaments.card import card_of
from tournaments.systems import arena
from tournaments.table import points_of
from tournaments.views import state_of, tournament_view


def all_points(tournament):
    return {player.seat.id: points_of(tournament, player) for player in tournament.participants}


@pytest.mark.parametrize("seed", range(3))
def test_leaving_and_returning_around_pairing_wins_nothing_and_nobody_has_two_byes(seed):
    chance, hall = random.Random(seed), Hall("swiss", 11, rounds=7)

    def come_or_go():
        player = chance.choice(hall.tournament.participants[:3])
        if player.attendance == "active":
            hall.do(entering.withdraw, player.seat.id)
        else:
            hall.join(player.seat.id)

    while schedule.is_round_due(hall.tournament, hall.now_ms):
        assert not hall.pair(meanwhile=come_or_go)
        boards = hall.pair()
        active = [player for player in hall.tournament.participants if player.attendance == "active"]
        assert {player for board in boards for player in board.players} == set(active)
        assert all(board.has_game for board in boards if board.black)
        for board in list(hall.tournament.in_play.values()):
            hall.end(board, chance.randrange(2))
    boards = [board for one in hall.tournament.rounds for board in one.boards]
    assert hall.tournament.round == 7 and sum(all_points(hall.tournament).values()) == len(boards)
    assert set(Counter(board.white for board in boards if board.black is None).values()) == {1}


def warning_codes(hall, player_id):
    return {one.code for one in tournament_view(hall.tournament, hall.now_ms, "", player_id).warnings}


def test_a_closed_field_is_paired_again_for_a_leaver_but_only_once_for_each():
    hall = Hall("swiss", 7)
    hall.do(rounds.close_field, 1)
    assert hall.pair(lambda: hall.do(entering.withdraw, "p0")) == []
    assert "may_be_paired" in warning_codes(hall, "p0") - warning_codes(hall, "p1")
    hall.join("p0")
    assert "may_miss_round" in warning_codes(hall, "p0")
    boards = hall.pair(lambda: (hall.do(entering.withdraw, "p0"), hall.join("late")))
    assert {one.seat.id for board in boards for one in board.players} == {f"p{n}" for n in range(1, 7)}
    assert warning_codes(hall, "p0") == warning_codes(hall, "p1")


def test_a_closed_field_whose_players_left_takes_in_those_who_came():
    hall = Hall("swiss", 2)
    hall.do(rounds.close_field, 1)
    hall.join("late")
    hall.do(entering.withdraw, "p0")
    (board,) = hall.pair()
    assert {one.seat.id for one in board.players} == {"p1", "late"}


def test_on_the_last_try_the_pairing_stands_but_a_leaver_gets_no_bye():
    hall = Hall("swiss", 5)
    hall.do(rounds.close_field, 1)
    assert "too late" in hall.refused(entering.ask_for_bye, "p1", 1)

    def changes():
        hall.join("late")
        hall.do(entering.withdraw, "p4")  # the lowest, whose bye it would be
        hall.do(entering.remove, "p0")

    removed, played = hall.pair(changes, is_last_try=True)
    assert (removed.white.seat.id, removed.result, removed.has_game, played.has_game) == (
        "p0",
        "-/+",
        False,
        True,
    )
    assert all_points(hall.tournament)["p4"] == all_points(hall.tournament)["late"] == 0


def test_a_long_arena_varies_opponents_and_colours():
    chance, hall = random.Random(1), Hall("arena", 9)
    for _ in range(600):
        hall.now_ms += 1_000
        last = {player: player.history.last_opponent for player in hall.tournament.free_since_ms}
        for board in hall.pair():
            if last[board.white] == board.black.key:
                others = (player for player in last if player not in board.players)
                assert all(abs(player.history.colour_run) == 3 for player in others)
        for board in list(hall.tournament.in_play.values()):
            if chance.random() < 0.2:
                hall.end(board, chance.randrange(2))
    assert hall.tournament.board_count > 300
    for player in hall.tournament.participants:
        assert (
            max(len(list(run)) for _, run in groupby(board.white is player for board in player.boards)) <= 3
        )


def test_two_who_have_just_met_wait_a_moment_for_others():
    hall = Hall("arena", 4)
    first, _ = hall.pair()
    hall.end(first)
    assert not hall.pair()
    hall.now_ms += 2_000
    assert set(hall.pair()[0].players) == set(first.players)


def test_an_outage_extends_an_arena_once_and_before_a_late_game_is_judged():
    hall = Hall("arena", 4, duration_ms=60_000)
    in_time, late = hall.pair()
    earlier, during = (
        Outage(START_MS - 90_000, START_MS - 80_000),
        Outage(START_MS + 50_000, START_MS + 70_000),
    )
    hall.outages += [earlier, during, Outage(START_MS + 71_000, START_MS + 74_000)]
    hall.now_ms = ends_ms = START_MS + 60_000 + 24_000 + GRACE_MS
    hall.end(in_time)
    hall.now_ms += 1
    hall.outages.append(Outage(ends_ms, ends_ms + 9_000))
    assert hall.do(schedule.expire)[0].reason == "time_up"
    hall.end(late)
    assert (hall.tournament.ends_ms, in_time.counted, late.counted) == (ends_ms, True, False)
    assert sum(all_points(hall.tournament).values()) == 2


def test_a_game_counts_if_an_outage_that_is_learned_of_later_puts_it_in_time():
    hall = Hall("arena", 2, duration_ms=60_000)
    (board,) = hall.pair()
    hall.now_ms = START_MS + 61_000
    game = hall.ended_game(board)
    hall.do(results.count_games, [game], [])
    hall.now_ms += 3_000
    hall.do(results.count_games, [game], [Outage(START_MS + 57_000, START_MS + 63_000)])
    assert board.counted and sum(all_points(hall.tournament).values()) == 2


def test_an_arena_ends_at_its_limit_of_games_though_results_keep_coming(monkeypatch):
    monkeypatch.setattr(arena, "MAX_GAMES", 2)
    hall = Hall("arena", 4)
    boards = hall.pair()
    hall.now_ms += 5_000
    for board in boards:
        hall.end(board)
    assert not hall.pair() and schedule.deadline_ms(hall.tournament) == START_MS
    assert hall.do(schedule.expire)[0].reason == "game_limit"


def test_a_game_of_another_history_is_not_counted():
    hall, other = Hall("swiss", 4), Hall("swiss", 2)
    hall.pair()
    assert hall.do(results.count_games, [other.ended_game(other.pair()[0])], []) == []


def test_it_ends_by_itself_without_players_or_an_organiser():
    empty = Hall("swiss", 1, start=False, starts_ms=START_MS + 5)
    empty.now_ms += 5
    empty.do(schedule.expire)
    assert (empty.tournament.status, empty.tournament.reason) == ("cancelled", "too_few_players")
    for start, status in ((False, "cancelled"), (True, "finished")):
        left = Hall("swiss", 2, start=start, pause_ms=None)
        left.now_ms += schedule.IDLE_MS - 1
        assert not left.do(schedule.expire)
        left.now_ms += 1
        left.do(schedule.expire)
        assert (left.tournament.status, left.tournament.reason) == (status, "idle")


def test_who_leaves_before_the_start_is_not_in_the_standings_and_frees_a_place():
    hall = Hall("round_robin", 3, start=False, max_players=3)
    assert "bots" in hall.refused(entering.join, Seat("bot", "Bot", "bot"))
    hall.do(entering.withdraw, "p0")
    hall.join("p3")
    assert "full" in hall.refused(entering.join, Seat("p0", "Back"))
    assert [entrant.name[-2:] for entrant in crosstables.entrants_of(hall.tournament)] == [
        "p1",
        "p2",
        "p3",
    ]


def test_bots_enter_where_the_organiser_allows_them():
    hall = Hall("swiss", 1, start=False, bots=True)
    hall.do(entering.join, Seat("bot", "Bot", "bot"))
    assert hall.tournament.player_count == 2
    assert "Bots have entered" in hall.refused(organising.amend, regulations_for("swiss"))


def test_a_replay_agrees_with_the_live_state_and_names_nobody_who_has_gone():
    hall = Hall("arena", 4)
    first, second = hall.pair()
    hall.end(first, None)
    hall.do(organising.set_result, 1, 2, "1/2-1/2")
    hall.end(second)
    hall.do(entering.pass_on, "p1", Seat("account", "Signed in"))
    assert hall.tournament.by_id["account"].boards and b"p1" not in b"".join(hall.records)
    hall.do(entering.anonymise, "account")
    assert not any(word in b"".join(hall.records) for word in (b"account", b"Signed in"))

    def seen(tournament):
        players = [(one.seat, state_of(tournament, one)) for one in tournament.participants]
        return card_of(tournament, 0), players, tournament.ranking.page(0, 9), set(tournament.by_id)

    assert seen(log.replay(hall.records)) == seen(hall.tournament)
    assert second.result == "1/2-1/2"


@pytest.mark.parametrize(("entrant", "helper"), [("p0", "account"), ("account", "guest")])
def test_a_merge_keeps_both_a_place_and_the_role_of_organiser(entrant, helper):
    hall = Hall("swiss", 2)
    hall.join(entrant)
    hall.do(co_organisers.issue_link, "key")
    hall.do(co_organisers.appoint, Seat(helper, "Helper"), "key")
    guest_id = entrant if helper == "account" else helper
    hall.do(entering.pass_on, guest_id, Seat("account", "Signed in"))
    hall.do(entering.anonymise, guest_id)
    assert [(one.seat.id, one.is_present) for one in hall.tournament.co_organisers] == [("account", True)]
