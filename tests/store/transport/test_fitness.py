"""A Redis that withholds something: a permission, a command, or a field of INFO."""

import asyncio
import re
import subprocess
from pathlib import Path

import pytest

from runtime.errors import Unavailable
from store.keys import LOBBY
from store.store import open_store
from store.transport import database
from store.transport.durability import report_on_redis
from store.transport.topology import parse_info
from tests.faults.scenes import run_main_flows
from tests.support.clients import eventually
from tests.support.processes import ARBITER, PATIENCE_S, Arbiter, Redis, wait_until

MANUAL = Path(__file__).parents[3] / "docs" / "deployment.md"


def url_of_user(redis, rules):
    redis.client().execute_command("ACL", "SETUSER", "arbiter", "reset", "on", ">secret", *rules.split())
    return f"redis://arbiter:secret@127.0.0.1:{redis.port}"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)


def add_replica(start, tmp_path, primary):
    primary.client().config_set("repl-diskless-sync-delay", 0, "shutdown-timeout", 0)
    replica = start(Redis(tmp_path, "--replicaof", "127.0.0.1", primary.port))
    wait_until(lambda: primary.client().info().get("slave0", {}).get("state") == "online", "the replica")
    return replica


async def test_each_missing_permission_is_named(redis):
    causes = {
        "~* +@all": "publishing on the channels arbiter:*",
        "~* &other:* +@all": "publishing on the channels arbiter:*",
        "~* &* +@all -ssubscribe": "subscribing to the channels arbiter:*",
        "~other:* &* +@all": "scripts that write the keys arbiter:*",
        "~* &* +@all -@scripting": "scripts that write",
        "~* &* +@all -evalsha": "EVALSHA",
        "~* &* +@all -@sortedset": "may not run ZADD",
        "~* &* +@all -time": "TIME",
    }
    for rules, cause in causes.items():
        async with open_store(url_of_user(redis, rules)) as store:
            (denial,) = await store.database.find_denials()
        assert cause in denial
        assert denial.endswith("~arbiter:* &arbiter:* +@all -@dangerous +info")


async def test_no_probe_runs_a_script_without_a_key(redis):
    """ElastiCache Serverless documents that it refuses such a script."""
    with redis.client() as client:
        client.config_set("slowlog-log-slower-than", 0)
        async with open_store(redis.url) as store:
            assert await store.database.find_denials() == []
        commands = [entry["command"] for entry in client.slowlog_get(128)]
    [probe] = [command for command in commands if command.startswith(b"EVALSHA 0000")]
    assert probe.split()[2] == b"1"


@pytest.mark.system
def test_a_user_without_channels_cannot_serve_but_can_look_and_back_up(redis, tmp_path):
    url = url_of_user(redis, "~* +@all")
    served, status = run(*Arbiter(tmp_path, url).command), run(ARBITER, "status", "--redis-url", url)
    assert (served.returncode, served.stderr.count("\n"), status.returncode) == (1, 1, 1)
    assert "channels arbiter:*" in served.stderr
    assert "channels arbiter:*" in status.stdout
    assert redis.client().info()["rdb_changes_since_last_save"] == 0
    assert run(ARBITER, "token", "Somebody", "--redis-url", redis.url).returncode == 0
    assert run(ARBITER, "backup", tmp_path / "saved.gz", "--redis-url", url).returncode == 0


async def test_games_are_played_with_the_permissions_in_the_manual(start, redis, tmp_path, http):
    (rules,) = re.findall(r"ACL SETUSER arbiter on >\S+ (.*)", MANUAL.read_text())
    await run_main_flows(http, start(Arbiter(tmp_path, url_of_user(redis, rules))), games=1)
    assert redis.client().acl_log() == []


@pytest.mark.parametrize("way", ["renamed", "denied"])
async def test_a_refused_wait_is_named_and_can_be_done_without(start, tmp_path, way):
    redis = start(Redis(tmp_path, *(["--rename-command", "WAIT", ""] if way == "renamed" else [])))
    url = redis.url if way == "renamed" else url_of_user(redis, "~* &* +@all -wait")

    def write(store):
        return store.database.call(LOBBY, "INCR", "count", durable=True)

    async with open_store(url) as store:
        assert await store.database.find_denials() == []  # with no replica, nothing waits
        add_replica(start, tmp_path, redis)
        await eventually(lambda: asyncio.sleep(0, store.database.primary_of(LOBBY).state == "replicated"))
        for _ in range(2):
            with pytest.raises(Unavailable, match=r"refuses WAIT .* wait_for_replica=false"):
                await write(store)
        assert "refuses WAIT" in (await store.database.find_denials())[0]

    async with open_store(f"{url}?wait_for_replica=false") as store:
        assert await write(store) > 0
        assert await store.database.find_denials() == []
        (report,) = await report_on_redis(store.database)
        assert any("wait_for_replica" in risk for risk in report.risks)


@pytest.mark.parametrize(
    ("hidden", "state"), [("connected_slaves", "replicated"), (r"slave\d", "alone"), (".*", "alone")]
)
async def test_no_field_of_info_is_needed(start, redis, tmp_path, monkeypatch, hidden, state):
    def parse_some(reply):
        return {name: text for name, text in parse_info(reply).items() if not re.fullmatch(hidden, name)}

    monkeypatch.setattr(database, "parse_info", parse_some)
    add_replica(start, tmp_path, redis)
    async with open_store(redis.url) as store:
        (report,) = await report_on_redis(store.database)
        assert report.state == state
        assert any("lists no replicas" in risk for risk in report.risks) == (state == "alone")
        if state == "alone":
            assert await store.database.call(LOBBY, "INCR", "count", durable=True) == 1
