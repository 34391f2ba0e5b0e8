"""One sweep deletes by the retention that is in force, and nothing else does."""

import asyncio
import json
import os
import pty
import subprocess

import pytest
from msgspec.structs import replace
from sqlalchemy import update

from services.background import start_retention, sweeper_for
from services.settings import Storage
from services.webhooks.expiry import expire_events
from services.wiring import Actions
from store.app_events.types.players import PlayerDeleted
from store.backup.archived import is_row
from store.backup.keyspace import kind_of
from store.fleet.roster import UPGRADE_PATIENCE_MS, MoveFigures, Profile
from store.keys import LOBBY, Key, partition_of
from store.sql.schema import games as game_table
from tests.store.archiving.support import archived_game, listed, options_for, query, settled_game
from tests.support.clients import eventually
from tests.support.operating import archive_of, back_up, error_of, new_players, output_of, restore_into
from tests.support.processes import ARBITER, PATIENCE_S

DAY_MS = 86_400_000


@pytest.fixture
def let_days_pass(store, monkeypatch):
    def move_clock(days):
        earlier = store.time.now_ms
        monkeypatch.setattr(store.time, "now_ms", lambda: earlier() + days * DAY_MS)

    return move_clock


def sweeper_of(store, retention_ms):
    return sweeper_for(store, Actions(store), retention_ms, None)


async def sweep(store, days):
    """As a scorekeeper that has just started with this retention."""
    await sweeper_of(store, days and days * DAY_MS).sweep_if_due()


async def two_games(store):
    """One in each store."""
    players = await new_players(store)
    return players[0], [await archived_game(store, players), await settled_game(store, players)]


async def warning_in_status(store):
    return (
        await Actions(store).status_check.gather_status(Storage(redis_url="given"), lambda: asyncio.sleep(0))
    ).archive.warning


async def sign_in(store, days, feed_retention_ms=None):
    profile = Profile(
        "test", ("scorekeeper",), None, days and days * DAY_MS, feed_retention_ms, (), wants_turns=False
    )
    await store.roster.sign_in(profile, MoveFigures(), None, UPGRADE_PATIENCE_MS)


async def stamp_rows(store, expires_ms):
    """As a release of format 3 did."""
    statement = update(game_table).values(expires_at=expires_ms)
    await store.archive.any_tables().sql.write(lambda connection: connection.execute(statement))


async def test_a_retention_that_deletes_nothing_at_first_needs_no_word_even_after_a_long_stop(
    store, let_days_pass
):
    player_id, _ = await two_games(store)
    await sweep(store, 30)
    let_days_pass(29)
    await sweep(store, 30)
    assert len(await listed(store, player_id)) == 2
    let_days_pass(100)
    await sweep(store, 30)
    assert await listed(store, player_id) == await query(store, "SELECT id FROM games") == []


@pytest.mark.parametrize("earlier_days", [[], [90], [30, None], [30, 90]])
async def test_a_first_or_shorter_retention_asks_and_deletes_nothing(store, let_days_pass, earlier_days):
    player_id, _ = await two_games(store)
    for days in earlier_days[:1]:
        await sweep(store, days)
    let_days_pass(40)
    for days in [*earlier_days[1:], 30, 30]:
        await sweep(store, days)
    assert len(await listed(store, player_id)) == 2
    await sign_in(store, 30)
    warning = await warning_in_status(store)
    assert "would delete 2 games" in warning and "arbiter prune --older-than 30d" in warning


async def test_without_a_database_games_in_redis_are_swept(new_store, monkeypatch):
    store = await new_store(None)
    game = await settled_game(store, await new_players(store))
    await sweep(store, 1)
    monkeypatch.setattr(store.time, "now_ms", lambda: game.at_ms + 2 * DAY_MS)
    await sweep(store, 1)
    assert await store.games.find(game.id) is None


@pytest.mark.parametrize(("other_days", "longest"), [(None, "for ever"), (90, "90d")])
async def test_of_scorekeepers_that_disagree_the_longest_holds(
    store, new_store, database_url, let_days_pass, other_days, longest
):
    player_id, _ = await two_games(store)
    await sweep(store, 30)
    let_days_pass(40)
    other = await new_store(database_url, store.database.keys.prefix)
    other.time.now_ms = store.time.now_ms
    await sign_in(other, other_days)
    await sign_in(store, 30)
    await sweep(store, 30)
    assert len(await listed(store, player_id)) == 2
    assert f"the longest holds: {longest}" in await warning_in_status(store)


async def test_the_longest_retention_of_the_feed_holds_too(store, let_days_pass):
    await store.event_feed.append([PlayerDeleted.event_of("somebody", store.time.now_ms())])
    let_days_pass(40)
    for other_days, events_left in [(90, 1), (30, 0)]:
        await sign_in(store, None, other_days * DAY_MS)
        await expire_events(store.roster, store.event_feed, 30 * DAY_MS)
        assert len(await query(store, "SELECT id FROM events")) == events_left


async def test_an_upgrade_under_an_unchanged_retention_goes_on_once_the_old_scorekeeper_is_gone(
    store, let_days_pass
):
    game = await archived_game(store, await new_players(store))
    await stamp_rows(store, game.at_ms + 30 * DAY_MS)
    let_days_pass(40)
    old = {"host": "old", "pid": 1, "version": "", "roles": ["scorekeeper"], "reads_format": 3}
    roster = store.database.keys.lobby(Key.PROCESSES)
    await store.database.call(
        LOBBY, "HSET", roster, "old", json.dumps(old | {"seen_ms": store.time.now_ms()})
    )
    await sweep(store, 30)
    assert await store.games.find(game.id)
    await stamp_rows(store, None)
    await store.database.call(LOBBY, "HDEL", roster, "old")
    await sweep(store, 30)
    assert await store.games.find(game.id) is None


@pytest.mark.parametrize("days", [None, 90])
async def test_the_expiries_of_an_older_release_are_taken_away(store, days):
    async def are_gone():
        return not await query(store, "SELECT id FROM games WHERE expires_at IS NOT NULL")

    players = await new_players(store)
    in_redis, only_copied = [await settled_game(store, players) for _ in range(2)]
    archived = await archived_game(store, players)
    await store.archiver.move([only_copied.id], DAY_MS)
    await store.database.call(partition_of(only_copied.id), "DEL", store.records.channel_of(only_copied.id))
    await stamp_rows(store, store.time.now_ms() - 1)
    await store.reviews.save(archived.id, None, b"a review", is_done=True)
    stamped = {in_redis.id: Key.GAME, archived.id: Key.REVIEW}
    keys = [
        (partition_of(game_id), store.database.keys.of(kind, game_id)) for game_id, kind in stamped.items()
    ]
    for partition, key in keys:
        assert await store.database.call(partition, "PEXPIRE", key, DAY_MS)

    start_retention(store, Actions(store), days and days * DAY_MS, None)
    await eventually(are_gone)
    assert [await store.database.call(partition, "PTTL", key) for partition, key in keys] == [-1, -1]
    assert len(await listed(store, players[0])) == 3


@pytest.mark.parametrize("has_database", [True, False])
async def test_expiries_in_a_backup_delete_no_game_or_review(store, new_store, new_database, has_database):
    player_id, games = await two_games(store)
    await store.reviews.save(games[0].id, None, b"a review", is_done=True)
    backup = await back_up(store)
    items = [
        replace(item, expires_ms=1) if is_row(item) or kind_of(item.name) in (Key.GAME, Key.REVIEW) else item
        for item in backup.items()
    ]
    target = await new_store(new_database() if has_database else None)
    await restore_into(target, archive_of(backup.header, items))
    assert len(await listed(target, player_id)) == 2 and await target.reviews.find(games[0].id)


async def test_old_games_that_a_restore_brings_are_asked_about(store, let_days_pass):
    player_id, _ = await two_games(store)
    await sweep(store, 30)
    backup = await back_up(store)
    let_days_pass(40)
    await restore_into(store, backup, overwrite=True)
    await sweep(store, 30)
    assert len(await listed(store, player_id)) == 2


def prune_at_a_terminal(answer, *options):
    keyboard, terminal = pty.openpty()
    try:
        os.write(keyboard, answer)
        command = [ARBITER, "prune", *options]
        return subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=PATIENCE_S)
    finally:
        os.close(keyboard)
        os.close(terminal)


@pytest.mark.system
async def test_prune_asks_and_its_yes_confirms_the_retention(store, database_url, shared_redis):
    player_id, _ = await two_games(store)
    await asyncio.sleep(1.1)  # the shortest retention is a second
    sweeper = sweeper_of(store, 1_000)
    options = ["--older-than", "1s", *options_for(store, database_url, shared_redis.url)]
    assert await sweeper.retention_in_force_ms() is None

    assert "ambiguous" in await error_of("prune", "--older-than", "6M", "--yes", *options[2:])
    refusal = await error_of("prune", *options, stdin=b"y\n")
    assert "would delete 2 games" in refusal and "--yes" in refusal
    declined = await asyncio.to_thread(prune_at_a_terminal, b"\n", *options)
    assert declined.returncode == 1 and "Delete 2 games that ended before" in declined.stderr
    assert "Deleted 0 games" in await output_of("prune", "--older-than", "6mo", *options[2:])
    assert len(await listed(store, player_id)) == 2 and await sweeper.retention_in_force_ms() is None

    assert (await asyncio.to_thread(prune_at_a_terminal, b"y\n", *options)).stdout == "Deleted 2 games.\n"
    assert (await store.retention.agreement()).allows(1_000)
