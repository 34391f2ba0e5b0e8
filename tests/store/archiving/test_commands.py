"""`arbiter archive`, `prune` and `status`, and mistakes in `--database-url`."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from runtime.errors import Unavailable
from store.errors import CannotOpen
from store.sql.address import parse_database_url
from store.store import open_store
from tests.store.archiving.support import archived_game, listed, options_for, query, settled_game
from tests.support.operating import error_of, new_game, new_players, new_prefix, output_of, run
from tests.support.parts import start_beating


@pytest.mark.system
@pytest.mark.parametrize("command", ["archive", "prune", "prune without a database"])
async def test_a_full_redis_is_freed(redis, new_store, database_url, command):
    store = await new_store(None, redis_url=redis.url)
    players = await new_players(store)
    live = await new_game(store, players)
    games = await asyncio.gather(*(settled_game(store, players) for _ in range(150)))
    await store.heartbeats.stop_beating()
    await asyncio.sleep(1)
    options = options_for(store, database_url, redis.url)[: 4 if "without" in command else None]
    with redis.client() as client:
        client.config_set("maxmemory", 1)  # so that it stays full, whatever is freed
        with pytest.raises(Unavailable, match="maxmemory"):
            await new_players(store)
        keys = client.dbsize()
        if command == "archive":
            assert "Moved 150 games" in await output_of("archive", *options)
        else:
            assert "Deleted 0 games" in await output_of("prune", "--older-than", "1h", *options)
            assert "Deleted 150 games" in await output_of("prune", "--older-than", "1s", "--yes", *options)
        assert (
            client.keys("*:game:*") == [store.records.channel_of(live.id).encode()] and client.dbsize() < keys
        )
        client.config_set("maxmemory", 0)
    store = await new_store(database_url, store.database.keys.prefix, redis.url)
    kept = {game.id for game in games} if command == "archive" else set()
    assert set(await listed(store, players[0])) == {live.id, *kept}


@pytest.mark.system
async def test_prune_reaches_the_archive_and_status_counts_it(store, database_url, shared_redis):
    options, players = options_for(store, database_url, shared_redis.url), await new_players(store)
    await archived_game(store, players)
    await settled_game(store, players)
    found = json.loads((await asyncio.to_thread(run, "status", "--json", *options)).stdout)
    assert (found["players"], found["games_in_redis"]) == (2, 1)
    assert (found["archive"]["games"], found["archive"]["backlog"], found["archive"]["warning"]) == (
        1,
        1,
        None,
    )
    assert b"pass its --database-url" in (await asyncio.to_thread(run, "status", *options[:4])).stdout

    await store.archiver.move_due(60_000)
    await asyncio.sleep(1)  # the least age that `prune` takes
    assert "Deleted 2 games" in await output_of("prune", "--older-than", "1s", "--yes", *options)
    assert await listed(store, players[0]) == await query(store, "SELECT id FROM games") == []
    assert (await store.players.find(players[0])).ratings["rapid"].games == 2


@pytest.mark.system
async def test_a_server_refuses_another_database_until_it_is_adopted(
    store, new_database, new_store, shared_redis
):
    await archived_game(store, await new_players(store))
    options = options_for(store, url := new_database(), shared_redis.url)
    assert "--database-url" in await error_of("serve", "--port", 0, *options[:4])
    assert "--adopt" in await error_of("serve", "--port", 0, *options)
    await output_of("archive", "--adopt", *options)
    await (await new_store(url, store.database.keys.prefix)).archive.require_the_right_database()


@pytest.mark.system
async def test_games_stay_while_an_older_release_is_connected(shared_redis, tmp_path):
    async with open_store(shared_redis.url, new_prefix()) as old:
        await start_beating(old)
        entry = json.dumps({"host": "old", "pid": 1, "version": "", "roles": [], "seen_ms": 0})
        await old.database.call(0, "HSET", old.database.keys.lobby("processes"), "old", entry)
        options = options_for(old, f"sqlite:///{tmp_path}/games.sqlite", shared_redis.url)
        assert "too old" in await error_of("archive", *options)
    assert "Moved 0 games" in await output_of("archive", *options)


@pytest.mark.system
async def test_a_command_that_only_reads_makes_no_database(shared_redis, database_url, tmp_path):
    options = ["--redis-url", shared_redis.url, "--key-prefix", new_prefix(), "--database-url", database_url]
    await asyncio.to_thread(run, "status", *options)
    assert "no players or games" in await error_of("backup", tmp_path / "backup", *options)
    async with open_store(shared_redis.url, new_prefix(), database_url) as store:
        assert await store.archive.tables_in_use() is None
    path = parse_database_url(database_url).sqlite_path
    assert path is None or not list(path.parent.iterdir())


@pytest.mark.system
async def test_processes_that_start_together_migrate_once(new_store, database_url, shared_redis):
    command = ("archive", "--redis-url", shared_redis.url, "--database-url", database_url)
    await asyncio.gather(*(output_of(*command, "--key-prefix", new_prefix()) for _ in range(3)))
    assert len(await query(await new_store(database_url), "SELECT id FROM archive")) == 1


@pytest.mark.parametrize(
    "url",
    [
        "games.db",
        "sqlite://",
        "sqlite:///:memory:",
        "mysql://h/db",
        "postgresql://u:hid/den@h/db",
        "postgres://u:hid#den@h",
        "postgres://u:12?hidden@h/db",
        "postgres://u:?hid=den@h/db",
        "postgres://h/db?password=a&hidden",
        "postgres://h/db&password=hidden",
        "sqlite:///folder/",
        "sqlite:///games.db?timeout=5",
    ],
)
def test_a_url_that_cannot_be_meant_is_refused_without_its_password(url):
    with pytest.raises(CannotOpen, match="sqlite:///PATH or postgresql://") as refusal:
        parse_database_url(url)
    assert "hid" not in str(refusal.value)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (None, "not a database"),
        ("CREATE TABLE games (mine)", "a database of its own"),
        ("CREATE TABLE arbiter_schema AS SELECT '999' AS version_num", "upgrade Arbiter"),
    ],
)
async def test_a_file_that_is_not_this_releases_archive_is_refused(new_store, tmp_path, statement, cause):
    path = tmp_path / "a ?#% b.sqlite"
    if statement is None:
        path.write_text("Dear diary. " * 100)
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)
    with pytest.raises(CannotOpen, match=cause):
        await new_store(f"sqlite:///{path}")
    with pytest.raises(CannotOpen, match="No such file"):
        await new_store(f"sqlite:///{tmp_path}/no/folder.sqlite")


@pytest.mark.system
async def test_a_wrong_password_or_database_is_named(new_store, postgres):
    with pytest.raises(CannotOpen, match="password authentication failed") as refusal:
        await new_store(postgres.url.replace(postgres.password, "hidden"))
    assert "hidden" not in str(refusal.value)
    with pytest.raises(CannotOpen, match="does not exist"):
        await new_store(postgres.url + "_typo")


@pytest.mark.system
@pytest.mark.parametrize(
    ("option", "cause"),
    [("sslmod=require", "sslmod"), ("ssl=on", '"ssl"'), ("options=-csearch_path%3Dtypo", "no schema")],
)
async def test_a_wrong_option_is_not_taken_for_an_outage(new_store, postgres, option, cause):
    with pytest.raises(CannotOpen, match=cause):
        await new_store(f"{postgres.url}?{option}")
