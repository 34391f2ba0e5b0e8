"""The heartbeats of a Cluster change their form with format 3, under running clocks."""

import asyncio

import pytest

from store.keys import PARTITIONS, Key
from tests.faults.scenes import MOST_CHARGED_MS, now_ms, table_on
from tests.support.operating import output_of
from tests.support.processes import Arbiter
from tests.support.topologies import Cluster


@pytest.mark.system
@pytest.mark.parametrize("by_backup", [False, True])
async def test_a_pause_for_the_upgrade_is_charged_in_no_partition(by_backup, release, start, tmp_path, http):
    cluster = start(Cluster(tmp_path))
    old = start(Arbiter(tmp_path, cluster.url, program=release.program))
    tables = [await table_on(http, old, time_control="1+0") for _ in range(6)]
    await asyncio.gather(*(table.play("e4", "e5") for table in tables))
    stopped_ms = now_ms()
    old.stop()
    await asyncio.sleep(3)
    if by_backup:
        await output_of("backup", tmp_path / "backup.gz", "--redis-url", cluster.url)
        await output_of("restore", tmp_path / "backup.gz", "--overwrite", "--redis-url", cluster.url)
    new = start(Arbiter(tmp_path, cluster.url))

    for table in tables:
        moved = await table.on(new).play("Nf3")
        assert moved["clock"]["white_ms"] >= table.white_left_ms(stopped_ms) - MOST_CHARGED_MS
    records = f"*:{Key.HEARTBEATS}"
    assert sum(len(node.ask("KEYS", records)) for node in cluster.nodes) == PARTITIONS
