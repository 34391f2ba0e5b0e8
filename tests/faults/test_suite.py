"""A short run of the fault suite, and proof that its checker catches what it counts."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults import charges, checker, suite
from tests.faults.club import SETTINGS
from tests.faults.forgeries import Forgery, MatchForgery, TournamentForgery
from tests.support.processes import wait_until

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]
# The faults of one row strike together, to save time. Those of the database come before any grace.
SHORT_RUN = [
    ["greedy_client", "freeze_database"],
    ["stall_service", "fail_over_database"],
    ["drop_replies_to_clients", "kill_scorekeeper_in_a_move"],
    ["overload"],
    ["kill_game", "kill_matchmaker_before_a_next_game"],
    ["cut_off_service", "kill_matchmaker_while_games_start"],
    ["partition"],
]


def counts(journal):
    return {name: lines for name, lines in checker.check(journal).items() if lines}


@pytest.fixture(scope="module")
def short_run(tmp_path_factory):
    def choose_faults(saboteur):
        return [suite.together(saboteur, names) for names in SHORT_RUN]

    folder = tmp_path_factory.mktemp("short-run")
    journal = asyncio.run(
        suite.run(
            folder, "sentinel", games=4, club_size=5, has_archive=True, seed=1, choose_faults=choose_faults
        )
    )
    (folder / "journal.json").write_text(json.dumps(vars(journal)))  # beside the logs, for a failure
    return journal


def test_a_short_run_breaks_no_promise(short_run):
    found = counts(short_run)
    assert found == {}, json.dumps(found, indent=1)
    assert len(short_run.acknowledged) > 100
    assert short_run.resent > 0
    timed = [charge.turn["player"] for charge in charges.compared(short_run) if charge.row["charged_ms"]]
    assert len(timed) > 50
    assert set(timed) & set(short_run.http_players)


def test_no_game_is_held_up_on_its_way_to_the_archive(short_run):
    assert len(short_run.rows.keys() & short_run.games.keys()) == len(short_run.games) >= 10
    first_grace_ms = short_run.graces[0][0]
    meanwhile = [one.row for one in charges.compared(short_run) if one.turn["sent"][1] < first_grace_ms]
    assert meanwhile
    assert not any(row["credits"]["outage_ms"] for row in meanwhile)


def test_tournaments_of_each_system_were_held_and_archived(short_run):
    views = [one["view"] for one in short_run.tournaments.values()]
    for settings in SETTINGS.values():
        assert any(({"team_boards": None} | settings).items() <= view.items() for view in views), settings
    assert short_run.tournament_rows.keys() >= short_run.tournaments.keys()
    assert short_run.no_shows and short_run.withdrawals and short_run.results_set
    assert any(game["outcome"]["score"] == {"white": 0, "black": 0} for game in short_run.games.values())


def test_moves_that_redis_really_forgets_are_caught(tmp_path, monkeypatch):
    def forget_twenty_moves(saboteur):
        redis = saboteur.redis.nodes[0].client()
        records = {key: redis.get(key) for key in redis.scan_iter("*:game:*", _type="string")}
        acknowledged = len(saboteur.journal.acknowledged)
        wait_until(lambda: len(saboteur.journal.acknowledged) >= acknowledged + 20, "twenty moves")
        redis.mset(records | {"arbiter:{0}:forgotten": 1})

    def plant(saboteur):
        return [("planted", lambda: forget_twenty_moves(saboteur))]

    monkeypatch.setattr(suite, "WIND_DOWN_S", 5)
    monkeypatch.setattr(suite, "TIDY_UP_S", 0)
    found = counts(asyncio.run(suite.run(tmp_path, "single", games=10, seed=1, choose_faults=plant)))
    assert found["acknowledged moves lost"]
    assert "arbiter:{0}:forgotten" in found["leaked keys"]


def test_the_checker_shares_no_code_with_the_server():
    program = "import sys, json, tests.faults.checker; print(json.dumps([name.split('.')[0] for name in sys.modules]))"
    loaded = json.loads(
        subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2])
    )
    assert "chess" in loaded
    assert set(loaded).isdisjoint(
        {"rules", "clocks", "games", "engine", "runtime", "store", "matchmaking", "services"}
    )


@pytest.mark.parametrize(
    ("plant", "count"),
    [
        (Forgery.drop_the_last_moves, "acknowledged moves lost"),
        (Forgery.store_a_move_twice, "moves doubled"),
        (Forgery.add_an_increment_twice, "moves doubled"),
        (Forgery.skip_an_event, "clients that diverged"),
        (Forgery.repeat_an_event, "clients that diverged"),
        (Forgery.show_another_clock, "clients that diverged"),
        (Forgery.never_end, "games with no end or two"),
        (Forgery.end_twice, "games with no end or two"),
        (Forgery.flag_a_prompt_player, "unfair flags"),
        (Forgery.charge_a_sleeper_for_an_outage, "unfair flags"),
        (Forgery.overcharge_a_move, "moves overcharged"),
        (Forgery.undercharge_a_move, "moves undercharged"),
        (Forgery.credit_a_resend_that_was_over, "moves undercharged"),
        (Forgery.credit_an_outage_that_never_was, "moves undercharged"),
        (Forgery.lose_a_millisecond_from_a_row, "accounts that do not add up"),
        (Forgery.take_time_that_the_account_does_not_show, "accounts that do not add up"),
        (Forgery.take_time_from_the_player_who_was_to_move, "accounts that do not add up"),
        (Forgery.leave_out_a_last_turn, "accounts that do not add up"),
        (Forgery.show_added_time_that_the_clock_never_got, "accounts that do not add up"),
        (Forgery.pair_twice, "players paired twice"),
        (Forgery.count_a_game_twice, "ratings miscounted"),
        (Forgery.apply_a_change_twice, "ratings miscounted"),
        (Forgery.leave_a_key, "leaked keys"),
    ],
)
def test_the_checker_catches_a_planted_fault(short_run, plant, count):
    assert_caught(Forgery(short_run), plant, count)


def assert_caught(forgery, plant, count):
    before = list(checker.CHECKS[count](forgery.journal))
    plant(forgery)
    assert len(list(checker.CHECKS[count](forgery.journal))) > len(before)


@pytest.mark.parametrize(
    ("plant", "count"),
    [
        (TournamentForgery.lose_a_game, "boards with no game or two"),
        (TournamentForgery.never_start_a_game, "boards with no game or two"),
        (TournamentForgery.start_a_game_twice, "boards with no game or two"),
        (TournamentForgery.play_at_no_board, "boards with no game or two"),
        (TournamentForgery.pair_a_player_who_is_playing, "players in two games of one event"),
        (TournamentForgery.give_a_bye_beside_a_game, "players in two games of one event"),
        (TournamentForgery.show_another_result, "results counted twice or never"),
        (TournamentForgery.leave_a_game_uncounted, "results counted twice or never"),
        (TournamentForgery.tell_a_result_again, "results counted twice or never"),
        (TournamentForgery.list_a_result_twice, "results counted twice or never"),
        (TournamentForgery.leave_a_board_open, "rounds that never closed"),
        (TournamentForgery.never_become_final, "rounds that never closed"),
        (TournamentForgery.skip_a_round, "rounds that never closed"),
        (TournamentForgery.end_while_a_player_is_away, "tournaments that ended early"),
        (TournamentForgery.add_half_a_point, "standings that differ"),
        (TournamentForgery.lose_an_entrant, "standings that differ"),
        (TournamentForgery.turn_the_standings_over, "standings that differ"),
        (TournamentForgery.forfeit_a_willing_player, "unfair forfeits"),
        (TournamentForgery.forfeit_black_with_an_absent_white, "unfair forfeits"),
        (TournamentForgery.let_an_absent_black_win, "unfair forfeits"),
        (TournamentForgery.pause_a_willing_player, "unfair pauses"),
        (TournamentForgery.count_an_outage_against_an_absentee, "unfair forfeits"),
        (TournamentForgery.keep_it_in_redis, "tournaments misplaced"),
        (TournamentForgery.lose_its_row, "tournaments misplaced"),
        (TournamentForgery.archive_it_before_its_last_change, "tournaments misplaced"),
        (TournamentForgery.keep_its_end_from_the_feed, "feed events missed"),
        (TournamentForgery.tell_the_feed_its_end_twice, "feed events twice"),
        (TournamentForgery.keep_a_set_result_from_the_feed, "feed events missed"),
        (TournamentForgery.tell_the_feed_a_set_result_twice, "feed events twice"),
    ],
)
def test_the_checker_catches_a_planted_fault_of_a_tournament(short_run, plant, count):
    assert_caught(TournamentForgery(short_run), plant, count)


@pytest.mark.parametrize(
    ("plant", "count"),
    [
        (MatchForgery.add_a_game_twice, "matches too long or too short"),
        (MatchForgery.never_add_the_last_game, "matches too long or too short"),
        (MatchForgery.play_a_usual_game_for_armageddon, "matches too long or too short"),
        (MatchForgery.seat_a_player_in_two_matches, "players in two games of one event"),
        (MatchForgery.pass_over_a_player, "wrong line-ups"),
        (MatchForgery.seat_a_player_of_another_team, "wrong line-ups"),
        (MatchForgery.name_the_loser_as_the_winner, "wrong sides through"),
        (MatchForgery.give_a_drawn_armageddon_to_white, "wrong sides through"),
        (MatchForgery.send_a_side_through_twice, "wrong sides through"),
        (MatchForgery.leave_out_the_match_for_third_place, "wrong sides through"),
        (MatchForgery.rank_the_champion_second, "wrong sides through"),
        (MatchForgery.add_to_a_score, "match or game points that differ"),
        (MatchForgery.add_a_match_point, "match or game points that differ"),
        (MatchForgery.add_half_a_game_point, "match or game points that differ"),
        (MatchForgery.turn_the_teams_over, "match or game points that differ"),
        (MatchForgery.give_black_the_full_time, "wrong Armageddon games"),
        (MatchForgery.shorten_black_in_a_usual_game, "wrong Armageddon games"),
        (MatchForgery.rate_an_armageddon, "wrong Armageddon games"),
        (MatchForgery.tell_the_feed_of_a_round_again, "feed events twice"),
    ],
)
def test_the_checker_catches_a_planted_fault_of_a_match(short_run, plant, count):
    assert_caught(MatchForgery(short_run), plant, count)


@pytest.mark.parametrize(
    ("plant", "breach"),
    [
        (lambda journal, row: journal.rows.pop(row["id"]), "in neither store"),
        (lambda journal, row: row.update(record=row["record"][:-40]), "not the game"),
        (
            lambda journal, row: journal.keys.update({f"arbiter:{{1}}:game:{row['id']}": False}),
            "not left Redis",
        ),
        (
            lambda journal, row: journal.players[row["white_id"]]["history"].append(row["id"]),
            "listed 2 times",
        ),
        (
            lambda journal, row: journal.players[row["white_id"]]["history"].remove(row["id"]),
            "listed 0 times",
        ),
        (lambda journal, row: journal.games.pop(row["id"]), "does not know it"),
    ],
)
def test_the_checker_catches_a_misplaced_game(short_run, plant, breach):
    journal = short_run.copy()
    plant(journal, next(row for row in journal.rows.values() if row["white_id"] in journal.players))
    [found] = checker.games_misplaced(journal)
    assert breach in found


def _end_of_a_game(journal):
    """The id of a `game.finished`, of a game that was not corrected and is not the greedy client's."""
    games = journal.games.keys() - {one["game"] for one in journal.feed if one["type"] == "game.corrected"}
    return next(one["id"] for one in journal.feed if one["type"] == "game.finished" and one["game"] in games)


@pytest.mark.parametrize(
    ("plant", "count"),
    [
        (lambda feed, end: feed.remove(end), "feed events missed"),
        (lambda feed, end: feed.append(end), "feed events twice"),
        (lambda feed, end: feed.append(end | {"id": "another"}), "feed events twice"),
        (lambda feed, end: feed.reverse(), "feed events out of order"),
        (lambda feed, end: end.update(outcome={"result": "neither"}), "feed events untrue"),
    ],
)
@pytest.mark.parametrize("again_too", [False, True])
def test_the_checker_catches_a_faulty_feed(short_run, plant, count, again_too):
    assert len(short_run.feed) >= 2 * len(short_run.games)
    journal, end_id = short_run.copy(), _end_of_a_game(short_run)
    for feed in [journal.feed, journal.feed_read_again][: 1 + again_too]:
        plant(feed, next(event for event in feed if event["id"] == end_id))
    assert [name for name, find in checker.CHECKS.items() if "feed" in name and any(find(journal))] == [count]
