"""A Redis that would lose its data is refused, and one that has lost it is noticed and never backed up."""

import asyncio
import json

import pytest

from store.backup.file import BackupError
from store.backup.guards import require_worth_saving
from store.errors import CannotOpen
from store.store import open_store
from store.transport import database
from store.transport.durability import require_durable
from store.transport.topology import parse_info
from tests.store.archiving.support import archived_game
from tests.store.transport.test_fitness import add_replica
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import back_up, error_of, new_players, new_prefix, output_of, restore_into, run
from tests.support.processes import ADMIN_KEY, Arbiter, Redis, wait_until
from tests.support.topologies import Cluster


async def check_durability(url):
    async with open_store(url) as store:
        await require_durable(store.database)


async def test_a_redis_needs_a_file_or_a_replica_which_may_be_away(start, tmp_path):
    redis = start(Redis(tmp_path, "--appendonly", "no"))
    assert "durable=false" in await error_of("serve", "--port", 0, "--redis-url", redis.url)
    await check_durability(f"{redis.url}?durable=false")

    replica = add_replica(start, tmp_path, redis)
    await check_durability(redis.url)
    replica.kill()
    wait_until(lambda: redis.client().info()["connected_slaves"] == 0, "the replica to be missed")
    await check_durability(redis.url)


async def test_a_hosted_redis_that_hides_its_persistence_is_let_in(start, tmp_path, monkeypatch):
    redis = start(Redis(tmp_path, "--appendonly", "no"))
    with pytest.raises(CannotOpen):
        await check_durability(redis.url)
    shown = ("redis_version", "role")
    monkeypatch.setattr(
        database,
        "parse_info",
        lambda reply: {key: text for key, text in parse_info(reply).items() if key in shown},
    )
    await check_durability(redis.url)


@pytest.mark.system
async def test_each_shard_of_a_cluster_must_be_durable_and_is_missed_when_empty(start, tmp_path):
    cluster = start(Cluster(tmp_path))
    shard = next(node for node in cluster.nodes if node is not cluster.primary_of("{0}"))
    async with open_store(cluster.url) as store:
        await store.continuity.check()
    shard.ask("FLUSHALL")
    shard.ask("CONFIG", "SET", "appendonly", "no")
    async with open_store(cluster.url) as store:
        assert await store.continuity.has_lost_data()
        with pytest.raises(CannotOpen, match=f"{shard.port} shows neither"):
            await require_durable(store.database)


async def test_the_database_shows_a_loss_which_outlasts_its_adoption_until_a_restore(
    store, new_store, database_url
):
    await store.continuity.check()
    await archived_game(store, await new_players(store))
    assert not await store.continuity.has_lost_data()

    emptied = await new_store(database_url)
    await new_players(emptied)
    assert await emptied.continuity.has_lost_data()
    await emptied.continuity.check_against_archive()
    await emptied.archive.claim()
    with pytest.raises(BackupError, match="--accept-loss"):
        await require_worth_saving(emptied)
    await restore_into(emptied, await back_up(store), overwrite=True)
    assert not await emptied.continuity.has_lost_data()


@pytest.mark.system
@pytest.mark.parametrize("is_running", [True, False])
async def test_a_server_tells_of_an_empty_redis_until_the_loss_is_accepted(redis, tmp_path, http, is_running):
    async def problems():
        return " ".join((await Client(http, server.url, ADMIN_KEY).get("/v1/admin/status"))["problems"])

    async def is_readable():
        return (await Client(http, server.url).send("GET", f"/v1/games/{game_id}"))[0] == 200

    in_database = ("--database-url", f"sqlite:///{tmp_path}/games.sqlite")
    stores, file = ("--redis-url", redis.url, *in_database), tmp_path / "nightly.gz"
    with Arbiter(tmp_path, redis.url, *in_database, "--admin-key", ADMIN_KEY) as server:
        white, black, game_id = await Client(http, server.url).pair(time_control="10+0")
        await play(white, black, game_id, FOOLS_MATE)
        await white.game_when(game_id, lambda game: game["settled"])
        await eventually(lambda: asyncio.to_thread(lambda: b"Moved 1" in run("archive", *stores).stdout))
        await output_of("backup", file, *stores)
        good = file.read_bytes()
        assert "lacks data" not in await problems() and server.errors() == []

        if not is_running:
            server.stop()
        redis.client().flushall()
        if not is_running:
            server.start()
        wait_until(lambda: server.metric("arbiter_redis_data_lost"), "the loss to be noticed")
        await eventually(is_readable)
        await Client(http, server.url).guest()
        assert [error["event"] for error in server.errors()] == ["redis_data_lost"]
        assert "--accept-loss" in await problems()
        status = await asyncio.to_thread(run, "status", "--json", *stores)
        assert status.returncode == 1 and "lacks data" in " ".join(json.loads(status.stdout)["problems"])
        assert "lacks data" in await error_of("backup", tmp_path / "new.gz", *stores)

        await asyncio.to_thread(run, "status", "--accept-loss", *stores)
        assert "lacks data" not in await problems()
        await output_of("backup", tmp_path / "new.gz", *stores)
        assert "earlier backup stays" in await error_of("backup", file, *stores)
        assert file.read_bytes() == good


async def test_a_backup_is_replaced_only_by_one_of_the_same_store(redis, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    file, here = folder / "nightly.gz", ("--redis-url", redis.url)
    async with open_store(redis.url) as store:
        await store.roster.raise_format(3)
        players = await new_players(store)
        for _ in range(2):
            await output_of("backup", file, *here)
        good = file.read_bytes()
        assert "--key-prefix 'arbiter:'" in await error_of(
            "backup", file, *here, "--key-prefix", new_prefix()
        )

        redis.client().flushall()
        assert "Redis has lost its data" in await error_of("backup", file, *here)
        piped = await asyncio.to_thread(run, "backup", "-", *here)
        assert (piped.returncode, piped.stdout) == (1, b"")
        await store.players.register(players[0], "Back with a JWT", b"")
        assert "earlier backup stays" in await error_of("backup", file, *here)
    assert list(folder.iterdir()) == [file] and file.read_bytes() == good
