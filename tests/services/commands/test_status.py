import json

import pytest

from store.fleet.formats import FORMAT
from store.store import open_store
from store.transport.durability import report_on_redis
from tests.support.clients import FOOLS_MATE
from tests.support.operating import new_game, new_players, new_prefix, output_of, run
from tests.support.topologies import Cluster


async def test_status_shows_the_roles_and_warns_of_what_would_lose_data(server, shared_redis):
    text = await output_of("status", "--redis-url", shared_redis.url)
    assert f"pid {server.popen.pid}," in text
    assert "appendfsync is everysec" in text and "Problem" not in text


async def test_status_fails_when_nobody_does_the_work(shared_redis):
    prefix = new_prefix()
    async with open_store(shared_redis.url, prefix) as store:
        players = await new_players(store)
        for moves in ([], ["e4"], FOOLS_MATE):
            await new_game(store, players, moves)
        await store.database.call(3, "ZADD", store.database.keys.due(3, "engine"), 1_000, "Stuck123")
    done = run("status", "--json", "--redis-url", shared_redis.url, "--key-prefix", prefix)
    found = json.loads(done.stdout)
    assert (done.returncode, found["live_games"], found["queues"]["settle"]["due"]) == (1, 2, 1)
    assert "no process runs the timekeeper role" in found["problems"]
    assert any(problem.startswith("engine work has waited") for problem in found["problems"])


async def test_each_setting_that_loses_data_is_named_and_safe_ones_are_not(redis):
    async def risks_after(*command):
        client.execute_command(*command)
        return " ".join((await report_on_redis(store.database))[0].risks)

    async with open_store(redis.url) as store:
        with redis.client() as client:
            assert await risks_after("CONFIG", "SET", "appendfsync", "always") == ""
            assert "appendfsync is no" in await risks_after("CONFIG", "SET", "appendfsync", "no")
            assert "of maxmemory" in await risks_after("CONFIG", "SET", "maxmemory", 100_000)
            client.config_set("maxmemory", 0)
            assert "appendonly is no" in await risks_after("CONFIG", "SET", "appendonly", "no")
            client.config_set("appendonly", "yes")
            assert "cannot be read" in await risks_after("ACL", "SETUSER", "default", "-config")
    redis.kill()  # it would not stop before its new file is written


@pytest.mark.system
def test_status_of_a_cluster_names_the_shard_that_is_down(start, tmp_path):
    cluster = start(Cluster(tmp_path))
    lost = cluster.primary_of("{0}")
    for node in cluster.nodes:
        node.ask("CONFIG", "SET", "cluster-require-full-coverage", "yes" if node is not lost else "no")
    assert run("status", "--redis-url", cluster.url).stdout.count(b"full-coverage is yes") == 2
    lost.kill()
    done = run("status", "--redis-url", cluster.url)
    assert done.returncode == 1 and b"no live replica" in done.stdout
    assert f"Problem: Redis at 127.0.0.1:{lost.port} is down".encode() in done.stdout


@pytest.mark.parametrize("stored_format", [None, 1, 2])
def test_status_changes_nothing_in_an_older_format(redis, stored_format):
    with redis.client() as client:
        if stored_format:
            client.set("arbiter:{0}:format", stored_format)
        before = {key: client.dump(key) for key in client.scan_iter()}
        line = b"Format     %d, and %d once" % (stored_format or 1, FORMAT)
        assert line in run("status", "--redis-url", redis.url).stdout
        assert {key: client.dump(key) for key in client.scan_iter()} == before


def test_a_command_that_writes_gives_a_new_redis_the_newest_format(redis):
    assert run("token", "Ann", "--redis-url", redis.url).returncode == 0
    assert b"Format     %d\n" % FORMAT in run("status", "--redis-url", redis.url).stdout
