"""A short run of the fault suite with an archive, and proof that its checker misses no misplaced game or event."""

import asyncio
import copy

import pytest

from tests.faults import checker, suite

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]
FAULTS = ["kill_scorekeeper_in_a_move", "freeze_database", "kill_database"]
# The short run of test_suite.py judges these. Here they would only add what a busy machine does to them.
OF_TIMING = ("moves overcharged", "moves undercharged")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    def choose_faults(saboteur):
        return [(name, saboteur.repertoire()[name]) for name in FAULTS]

    folder = tmp_path_factory.mktemp("archive-run")
    return asyncio.run(
        suite.run(folder, "single", games=10, seed=1, choose_faults=choose_faults, has_archive=True)
    )


def test_no_game_is_lost_or_held_up_on_its_way_to_the_archive(run):
    assert {
        name: lines for name, lines in checker.check(run).items() if lines and name not in OF_TIMING
    } == {}
    assert len(run.rows) == len(run.games) >= 10
    credits = [row["credits"] for account in run.times.values() for row in account["moves"]]
    assert credits and not any(credit["outage_ms"] for credit in credits)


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
def test_the_checker_catches_a_misplaced_game(run, plant, breach):
    journal = copy.deepcopy(run)
    plant(journal, next(row for row in journal.rows.values() if row["white_id"]))
    [found] = checker.games_misplaced(journal)
    assert breach in found


def _with_another_id(feed):
    feed.append(feed[-1] | {"id": "another"})


def _with_another_result(feed):
    finished = next(event for event in feed if event["type"] == "game.finished")
    finished["outcome"] = {"result": "neither"}


@pytest.mark.parametrize(
    ("plant", "count"),
    [
        (lambda feed: feed.pop(3), "feed events missed"),
        (lambda feed: feed.append(feed[-1]), "feed events twice"),
        (_with_another_id, "feed events twice"),
        (lambda feed: feed.reverse(), "feed events out of order"),
        (_with_another_result, "feed events untrue"),
    ],
)
@pytest.mark.parametrize("again_too", [False, True])
def test_the_checker_catches_a_faulty_feed(run, plant, count, again_too):
    assert len(run.feed) >= 2 * len(run.games)
    journal = copy.deepcopy(run)
    for feed in [journal.feed, journal.feed_read_again][: 1 + again_too]:
        plant(feed)
    assert [name for name, find in checker.CHECKS.items() if "feed" in name and any(find(journal))] == [count]
