"""Clocks, heartbeats and outages while a Cluster's slots move between primaries."""

import asyncio
import subprocess

import pytest

from clocks import Outage
from store.keys import DEFAULT_PREFIX, PARTITIONS, Key, Keys, partition_of
from store.store import open_store
from tests.faults.scenes import now_ms, table_on, watching
from tests.support.clients import Client, eventually
from tests.support.parts import start_beating
from tests.support.processes import ARBITER, PATIENCE_S, Arbiter
from tests.support.topologies import Cluster
from tests.support.tournaments import Event

KEYS = Keys(DEFAULT_PREFIX)


@pytest.fixture
def cluster(start, tmp_path):
    return start(Cluster(tmp_path))


@pytest.mark.system
async def test_a_migration_that_outlasts_the_clock_flags_nobody(start, tmp_path, http, cluster):
    arbiter = start(Arbiter(tmp_path, cluster.url))
    table = await table_on(http, arbiter, time_control="0.1+0")
    socket = await watching(table.black, table.id)
    await table.play("e4", "e5")
    # White's record moves too, and so does the lobby, which is a primary's first partition.
    partitions = {partition_of(table.id), partition_of(table.white.id), 0}
    migrations = [cluster.begin_migration(f"{{{partition}}}") for partition in partitions]
    for migration in migrations:
        migration.move_keys(migration.keys_left()[::2])
    moving = asyncio.create_task(table.play("Nf3"))

    await asyncio.sleep(8)
    for command in (["status"], ["backup", tmp_path / "saved.gz"]):
        done = await asyncio.to_thread(
            subprocess.run,
            [ARBITER, *command, "--redis-url", cluster.url],
            capture_output=True,
            timeout=PATIENCE_S,
        )
        assert done.returncode == 1
        assert b"is being migrated" in done.stdout + done.stderr
    for migration in migrations:
        migration.finish()

    await moving
    assert (await socket.expect("move", ply=3))["clock"]["white_ms"] > 5_500
    assert (await table.play("Nc6"))["clock"]["black_ms"] > 5_500
    assert (await socket.expect("finished"))["outcome"]["reason"] == "timeout"  # clocks run again
    assert arbiter.metric("arbiter_outages_total") == 1


@pytest.mark.system
async def test_an_arena_waits_for_a_game_whose_partition_is_out_at_its_end(start, tmp_path, http, cluster):
    arbiter = start(Arbiter(tmp_path, cluster.url))
    event = await Event.create(Client(http, arbiter.url), "arena", players=2, duration_ms=4_000)
    await event.do("start")
    (pairing,) = await event.round(1)
    await event.seated(pairing)[0].move(pairing["game_id"], "e4")
    migration = cluster.begin_migration(f"{{{partition_of(pairing['game_id'])}}}")
    migration.move_keys(migration.keys_left()[::2])
    await asyncio.sleep(6)
    migration.finish()

    await event.win(pairing)
    await event.when(lambda found: found["standings"][0]["points"] == 2, "standings")


@pytest.mark.system
async def test_play_goes_on_while_every_partition_moves(start, tmp_path, http, cluster):
    first, second = start(Arbiter(tmp_path, cluster.url), Arbiter(tmp_path, cluster.url, roles=["game"]))
    tables = [await table_on(http, first, time_control="3+0", draws="claim") for _ in range(6)]
    sockets = [await watching(table.white.on(second), table.id) for table in tables]
    resharding = asyncio.create_task(
        asyncio.to_thread(lambda: [cluster.migrate_slot(f"{{{number}}}") for number in range(PARTITIONS)])
    )

    async def play(table):
        for file in "abcdefgh":
            for rank in "3645":
                await table.play(f"{file}{rank}")
                await asyncio.sleep(0 if resharding.done() else 0.1)

    await asyncio.gather(resharding, *map(play, tables))
    for socket in sockets:
        await socket.expect("move", ply=32)
        assert [event["ply"] for event in socket.received if event["type"] == "move"] == list(range(1, 33))
    assert "game_service_gone" not in first.log()


async def test_terms_and_outages_stay_with_their_partition(cluster):
    """Beginning with a record in format 2, which one primary's partitions share."""
    async with open_store(cluster.url) as store, asyncio.timeout(PATIENCE_S):
        database, heartbeats = store.database, store.heartbeats
        player_id = "a player"
        partition = partition_of(player_id)
        stricken = list(database.primary_of(partition).partitions)
        record = KEYS.at(stricken[0], Key.HEARTBEATS)
        await database.call(stricken[0], "HSET", record, "last", now_ms(), "outages", "1000-5000 ")
        await start_beating(store)
        store.presence.connect(player_id)

        async def holders():
            return (await store.presence.find(player_id)).terms

        async def check():
            await asyncio.gather(*(beats.refresh() for beats in heartbeats.logs.values()))
            for number in range(PARTITIONS):
                assert (Outage(1000, 5000) in heartbeats.of(number).outages) == (number in stricken)
            assert await holders() == terms == heartbeats.of(partition).live_terms()

        terms = await eventually(holders)
        assert len(heartbeats.logs) == PARTITIONS
        await check()

        for moved in {stricken[0], partition}:
            former = database.primary_of(moved)
            await asyncio.to_thread(cluster.migrate_slot, f"{{{moved}}}")
            while database.primary_of(moved) is former:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        await check()

        migration = cluster.begin_migration(f"{{{partition}}}")
        await asyncio.sleep(2.5)
        migration.finish()
        await eventually(lambda: asyncio.sleep(0, len(heartbeats.of(partition).outages) == 2))
        recent = [
            number
            for number in range(PARTITIONS)
            if set(heartbeats.of(number).outages) - {Outage(1000, 5000)}
        ]
        assert recent == [partition]
