"""Commands and subscriptions while a Cluster's slot is migrated."""

import asyncio
from types import SimpleNamespace

import pytest

from runtime.errors import Unavailable
from store.keys import PARTITIONS
from store.store import open_store
from store.transport import redirects
from store.transport.scripts import Script
from tests.store.transport.listeners import Recorder
from tests.support.clients import eventually
from tests.support.topologies import Cluster

AMEND = Script("amend")


@pytest.fixture(
    scope="module", params=[False, pytest.param(True, marks=pytest.mark.system)], ids=["alone", "replicated"]
)
def cluster(request, tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), replicas=request.param) as cluster:
        yield cluster


@pytest.fixture
async def store(cluster):
    async with open_store(cluster.url) as store, asyncio.timeout(60):
        yield store


async def test_each_command_runs_once_at_every_stage(cluster, store):
    database, partition = store.database, 7
    moved, staying, new = (database.keys.at(partition, name) for name in ("moved", "staying", "new"))
    neighbour = database.primary_of(partition).partitions[-1]

    async def count():
        places = [(partition, moved), (partition, staying), (neighbour, database.keys.at(neighbour, "count"))]
        return await asyncio.gather(*(database.call(home, "INCR", key, durable=True) for home, key in places))

    assert await count() == [1, 1, 1]
    migration = cluster.begin_migration(moved)
    migration.move_keys([moved])
    assert await count() == [2, 2, 2]
    migration.target.ask("SCRIPT", "FLUSH")
    await database.call(partition, "HSET", new, "name", "before")
    await database.run(partition, AMEND, [new], "name", "after")
    migration.finish()
    assert await count() == [3, 3, 3]
    assert migration.target.ask("HGET", new, "name") == "after"


async def test_a_command_on_several_keys_is_held_for_a_while_and_then_fails_at_once(
    cluster, store, monkeypatch
):
    database, partition = store.database, 8
    keys = [database.keys.at(partition, name) for name in ("there", "missing")]
    await database.call(partition, "SET", keys[0], "value")

    # The hold's own clock moves only when the test says so. It is read each time that Redis refuses a command.
    clock = SimpleNamespace(now_s=0.0, readings=0)

    def monotonic():
        clock.readings += 1
        return clock.now_s

    async def hold_at(now_s):
        clock.now_s, clock.readings = now_s, 0
        await eventually(lambda: asyncio.sleep(0, clock.readings >= 10))
        assert not held.done()

    monkeypatch.setattr(redirects, "time", SimpleNamespace(monotonic=monotonic))
    migration = cluster.begin_migration(keys[0])
    held = database.call(partition, "MGET", *keys)
    await hold_at(0)
    migration.finish()
    assert await held == [b"value", None]

    migration = cluster.begin_migration(keys[0])
    held = database.call(partition, "MGET", *keys)
    await hold_at(0.9 * redirects.HOLD_S)
    clock.now_s = 1.1 * redirects.HOLD_S
    with pytest.raises(Unavailable, match=f"slot {migration.slot} is being migrated"):
        await held
    with pytest.raises(Unavailable, match="is being migrated"):  # the clock stands, so a hold would never end
        await database.require_no_migration()
    migration.finish()
    await database.require_no_migration()


async def test_a_subscription_follows_its_slot_and_the_others_are_not_disturbed(cluster, store):
    listener = Recorder(store, 9)
    other = Recorder(store, store.database.primary_of(9).partitions[-1])
    assert [await listener.heard.get(), await other.heard.get()] == ["subscribed"] * 2
    for _ in range(2):
        cluster.migrate_slot("{9}")
        assert await listener.heard.get() == "subscribed"
        for recorder in (listener, other):
            await recorder.publish("news")
            assert await recorder.heard.get() == b"news"


async def test_a_node_that_holds_no_partition_yet_takes_commands(cluster):
    newcomer, keeper, _ = cluster.primaries()
    for partition in range(PARTITIONS):
        if cluster.primary_of(f"{{{partition}}}") is newcomer:
            cluster.migrate_slot(f"{{{partition}}}", keeper)
    async with open_store(cluster.url) as store, asyncio.timeout(60):
        database, key = store.database, store.database.keys.at(10, "count")
        await eventually(lambda: asyncio.sleep(0, len(database.primaries) == 2))
        migration = cluster.begin_migration(key, newcomer)
        assert await database.call(10, "INCR", key, durable=True) == 1
        migration.finish()
        await eventually(lambda: asyncio.sleep(0, len(database.primaries) == 3))
        assert await database.call(10, "INCR", key, durable=True) == 2
