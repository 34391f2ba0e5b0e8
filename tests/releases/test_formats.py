"""The stored format rises only once no process of an earlier release needs the old one."""

import asyncio
import json
import time

import pytest

from store.errors import CannotOpen
from store.fleet.formats import FORMAT, OLDEST_WRITTEN
from store.fleet.roster import ALIVE_FOR_MS, SIGN_IN_INTERVAL_S, MoveFigures, Profile
from store.keys import DEFAULT_PREFIX, Key, Keys
from store.store import open_store
from tests.faults.scenes import table_on
from tests.releases.released import stored_format
from tests.support.clients import FOOLS_MATE, Client
from tests.support.operating import error_of, output_of, run
from tests.support.processes import Arbiter, wait_until
from tests.support.topologies import Cluster

pytestmark = pytest.mark.system

A_FEW_SIGN_INS_S = 2.5 * SIGN_IN_INTERVAL_S


@pytest.fixture
def old_format(release_before):
    if (number := release_before.stored_format) == FORMAT:
        pytest.skip("the format has not changed since this release")
    return number


def dump(redis):
    with redis.client() as client:
        return {key: (client.dump(key), client.pexpiretime(key)) for key in client.scan_iter()}


def assert_unchanged(redis, before):
    """But for the keys that have expired meanwhile."""
    after, now_ms = dump(redis), time.time() * 1000
    expired = {key for key, (_, expires_ms) in before.items() if 0 < expires_ms <= now_ms}
    assert {key for key in before | after if before.get(key) != after.get(key)} <= expired - after.keys()


async def assert_chat_works_as_before(person, bot):
    """A bot whose greeting fails skips its move, and the settings page sends every preference at once."""
    await bot.post("/api/bot/account/upgrade")
    game_id = await person.game_with(bot, time_control="10+0", chat="everyone")
    assert "upgrade" in (await bot.post(f"/api/bot/game/{game_id}/chat", {"text": "Hi"}))["dropped"]
    preferences = {"chat": False, "visibility": None, "chat_audience": None}
    assert await person.call("PATCH", "/v1/me/preferences", preferences) == {"chat": False}


async def test_the_format_rises_once_the_last_old_process_has_stopped(
    old_format, release_before, start, redis, tmp_path, http
):
    old_service, old_timekeeper = start(
        *(
            Arbiter(tmp_path, redis.url, roles=[role], program=release_before.program)
            for role in ("game", "timekeeper")
        )
    )
    new = start(Arbiter(tmp_path, redis.url))
    table = await table_on(http, old_service, time_control="10+0")
    await table.play(*FOOLS_MATE[:2])

    old_service.stop()
    await asyncio.sleep(A_FEW_SIGN_INS_S)
    assert stored_format(redis) == old_format
    old_service.start()  # which it would refuse to do on a newer format
    old_timekeeper.stop()
    await asyncio.sleep(A_FEW_SIGN_INS_S)
    assert stored_format(redis) == old_format
    await table.play(FOOLS_MATE[2])
    host = await Client(http, new.url).guest()
    await assert_chat_works_as_before(host, await host.guest())

    old_service.stop()
    wait_until(lambda: stored_format(redis) == FORMAT, "the format to rise", timeout_s=3 * A_FEW_SIGN_INS_S)
    assert (await table.on(new).play(FOOLS_MATE[3]))["outcome"]["reason"] == "checkmate"
    assert old_service.launch().popen.wait(60) == 1 and "upgrade Arbiter" in old_service.log()


def test_an_old_process_that_was_killed_is_given_time_to_return(
    old_format, release_before, start, redis, tmp_path
):
    patience_ms = 2 * ALIVE_FOR_MS
    old = start(Arbiter(tmp_path, redis.url, roles=["timekeeper"], program=release_before.program))
    start(Arbiter(tmp_path, redis.url, timers={"upgrade_patience_ms": patience_ms}))
    old.kill()
    killed_s = time.monotonic()
    wait_until(lambda: stored_format(redis) == FORMAT, "the format to rise")
    # The wait counts from its last sign-in.
    assert time.monotonic() - killed_s > patience_ms / 1000 - SIGN_IN_INTERVAL_S - 1


async def test_a_release_that_is_too_old_must_stop_first_and_its_game_then_goes_on(
    release, start, redis, tmp_path, http
):
    if release.stored_format >= OLDEST_WRITTEN:
        pytest.skip("a rolling upgrade starts from this release")
    old = start(Arbiter(tmp_path, redis.url, program=release.program))
    table = await table_on(http, old, time_control="10+0")
    await table.play(*FOOLS_MATE[:2])
    for command in ("serve", "--port", 0), ("token", "Ann"), ("admin", "ban", table.white.id):
        assert "stop all of its processes" in await error_of(*command, "--redis-url", redis.url)
    await table.play(FOOLS_MATE[2])
    assert stored_format(redis) == release.stored_format

    old.kill()  # A killed process stays on the roster.
    new = start(Arbiter(tmp_path, redis.url))
    assert stored_format(redis) == FORMAT
    assert (await table.on(new).play(FOOLS_MATE[3]))["outcome"]["reason"] == "checkmate"


async def test_commands_that_only_read_change_no_key(release, start, redis, tmp_path, http):
    old = start(Arbiter(tmp_path, redis.url, program=release.program))
    table = await table_on(http, old, time_control="10+0")
    await table.play("e4", "e5")
    old.kill()
    await asyncio.sleep(ALIVE_FOR_MS / 1000)  # so that the roster holds a dead process, which tempts a reader
    before = dump(redis)
    assert b"1 live" in run("status", "--redis-url", redis.url).stdout
    assert_unchanged(redis, before)
    for verb in ("game", table.id), ("players",), ("player", table.white.id), ("live",):
        await output_of("admin", *verb, "--redis-url", redis.url)
    await output_of("backup", tmp_path / "backup.gz", "--redis-url", redis.url)
    assert_unchanged(redis, before)
    release.output_of("restore", tmp_path / "backup.gz", "--data-dir", tmp_path / "rolled-back")


async def test_data_that_is_too_new_is_refused_though_the_lobbys_shard_is_down(start, tmp_path):
    cluster = start(Cluster(tmp_path))
    start(Arbiter(tmp_path, cluster.url)).stop()
    for node in cluster.nodes:
        [key] = node.ask("KEYS", "*:format")
        node.ask("SET", key, FORMAT + 1)
    cluster.primary_of("arbiter:{0}:format").kill()
    assert "upgrade Arbiter" in await error_of("serve", "--port", 0, "--redis-url", cluster.url)


async def test_a_release_that_is_too_old_is_noticed_at_a_later_sign_in(redis):
    """So it is for a process that starts while the lobby's shard is down."""
    old = {"host": "old", "pid": 1, "version": "", "roles": ["game"], "seen_ms": 0}
    keys, profile = Keys(DEFAULT_PREFIX), Profile("test", ("game",), None, None, None, (), wants_turns=False)
    with redis.client() as client, client.pubsub() as subscriber:
        client.set(keys.lobby(Key.FORMAT), 2)
        client.hset(keys.lobby(Key.PROCESSES), "old", json.dumps(old))
        subscriber.ssubscribe(keys.lobby(Key.ASK))
        assert subscriber.get_message(timeout=5)
        async with open_store(redis.url) as store:
            with pytest.raises(CannotOpen, match="old pid 1"):
                await store.roster.sign_in(profile, MoveFigures(), None, 0)
    assert stored_format(redis) == 2
