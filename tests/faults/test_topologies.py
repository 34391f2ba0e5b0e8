"""Arbiter on a Redis alone, under Sentinel and as a Cluster, through their failures."""

import asyncio
import subprocess
import time

import pytest

from store.keys import DEFAULT_PREFIX, Keys
from tests.faults.scenes import MOST_CHARGED_MS, Table, now_ms, run_main_flows, table_on, watching
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.proxy import Proxy
from tests.support.topologies import PASSWORD, Cluster, Sentinel, Single

KEYS = Keys(DEFAULT_PREFIX)
OPENING = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O", "Be7", "Re1", "b5", "Bb3", "d6"]
pytestmark = pytest.mark.system


@pytest.mark.parametrize("topology", [Single, Sentinel, Cluster])
async def test_games_are_played_with_passwords_and_tls(start, tmp_path, http, topology):
    arbiter = start(Arbiter(tmp_path, start(topology(tmp_path, secure=True)).url))
    await run_main_flows(http, arbiter)
    assert PASSWORD not in arbiter.log()
    assert "p%40ss" not in arbiter.log()


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("p%40ss", "guess", "password"),
        ("watch%26word", "guess", "password"),
        ("ssl_ca_certs=", "ssl_cert_reqs=required&sentinel_username=", "certificate verify failed"),
        ("/games", "/other", "name"),
    ],
)
def test_a_wrong_url_is_refused_in_a_line_that_names_the_cause(start, tmp_path, right, wrong, cause):
    url = start(Sentinel(tmp_path, secure=True)).url.replace(right, wrong)
    result = subprocess.run(Arbiter(tmp_path, url).command, capture_output=True, text=True, timeout=60)
    assert result.returncode != 0
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert "guess" not in result.stderr


async def play_through(http, arbiter, fault):
    """Every move that was acknowledged before, during or after the fault is there, and was seen."""
    tables = [await table_on(http, arbiter, time_control="3+0") for _ in range(10)]
    sockets = [await watching(table.white, table.id) for table in tables]

    async def play(table):
        for move in OPENING:
            await table.play(move)
            await asyncio.sleep(0.15)

    playing = asyncio.gather(*map(play, tables))
    await sockets[0].expect("move", ply=3)
    await asyncio.gather(playing, asyncio.to_thread(fault))
    for table, socket in zip(tables, sockets, strict=True):
        await table.play("c3")
        assert await table.sans() == [*OPENING, "c3"]
        await socket.expect("move", san="c3")


@pytest.mark.parametrize("fault", ["planned", "kill", "freeze"])
async def test_a_sentinel_failover_loses_no_acknowledged_move(start, tmp_path, http, fault):
    redis = start(Sentinel(tmp_path))
    former = redis.primary
    arbiter = start(Arbiter(tmp_path, redis.url))
    await play_through(http, arbiter, redis.fail_over if fault == "planned" else getattr(former, fault))
    assert redis.primary is not former


async def test_a_cluster_failover_loses_no_acknowledged_move(start, tmp_path, http):
    redis = start(Cluster(tmp_path, replicas=True))
    arbiter = start(Arbiter(tmp_path, redis.url))
    await play_through(http, arbiter, redis.primary_of(KEYS.lobby("seeks")).kill)
    await run_main_flows(http, arbiter, games=2)


async def test_no_move_is_acknowledged_without_the_replica_and_nobody_pays_for_the_wait(
    start, tmp_path, http
):
    redis = start(Sentinel(tmp_path))
    arbiter = start(Arbiter(tmp_path, redis.url))
    table, idle = [await table_on(http, arbiter, time_control="3+0") for _ in range(2)]
    await asyncio.gather(table.play("e4", "e5"), idle.play("e4", "e5"))
    redis.replica.freeze()
    harmed_ms = now_ms()
    assert await table.white.refused(table.id, "moves", move="Nf3", ply=3) == (503, "unavailable")

    await table.play("Nf3")
    assert now_ms() - harmed_ms >= 3_000
    assert await table.sans() == ["e4", "e5", "Nf3"]
    game = await idle.read()
    assert game["clock"]["at"] > harmed_ms + 3_000
    assert game["clock"]["white_ms"] >= idle.white_left_ms(harmed_ms) - MOST_CHARGED_MS


async def test_a_host_name_that_moves_to_the_new_primary_is_followed(start, tmp_path, http):
    """As a managed Redis fails over: the old primary stays up as a replica, and keeps its connections."""
    redis = start(Sentinel(tmp_path))
    old, new = redis.nodes
    redis.sentinels[0].kill()
    name = start(Proxy(old.port))
    arbiter = start(Arbiter(tmp_path, name.redis_url))
    table = await table_on(http, arbiter)
    await table.play("e4")
    name.target_port = new.port
    old.ask("REPLICAOF", "127.0.0.1", new.port)
    new.ask("REPLICAOF", "NO", "ONE")
    await table.play("e5")
    assert await table.sans() == ["e4", "e5"]


async def table_where(http, arbiter, redis, shard, *, game_there, white_there, **settings):
    async def until(make, key_of, there):
        while (redis.primary_of(key_of(made := await make())) is shard) != there:
            pass
        return made

    guest = Client(http, arbiter.url).guest
    white = await until(guest, lambda player: KEYS.of("player", player.id), white_there)
    black = await until(guest, lambda player: KEYS.of("player", player.id), False)

    async def game():
        while (
            redis.primary_of(KEYS.of("game", game_id := await white.game_with(black, **settings))) is shard
        ) != game_there:
            await white.act(game_id, "abort")
        return game_id

    return Table(white, black, await game())


@pytest.mark.parametrize(("harm", "cure", "number"), [("kill", "start", 0), ("freeze", "thaw", 1)])
async def test_a_shard_that_is_down_stops_only_its_own_games(start, tmp_path, http, harm, cure, number):
    redis = start(Cluster(tmp_path))
    shard = redis.nodes[number]
    arbiter = start(Arbiter(tmp_path, f"redis://127.0.0.1:{shard.port}"))  # a plain URL, and its only seed
    place = {"http": http, "arbiter": arbiter, "redis": redis, "shard": shard}
    stopped = await table_where(**place, game_there=True, white_there=False, time_control="0.05+0")
    going = await table_where(**place, game_there=False, white_there=True, time_control="3+0")
    flagging = await table_where(**place, game_there=False, white_there=True, time_control="0.05+0")
    socket, flag_watcher = await watching(going.black, going.id), await watching(flagging.black, flagging.id)
    await asyncio.gather(*(table.play("e4", "e5") for table in (stopped, going, flagging)))
    getattr(shard, harm)()
    harmed_ms = now_ms()

    assert await stopped.white.refusal("GET", stopped.path) == (503, "unavailable")
    assert (await flag_watcher.expect("finished"))["outcome"]["reason"] == "timeout"
    began_s = time.monotonic()
    for move in OPENING[2:]:
        await (going.black if OPENING.index(move) % 2 else going.white).move(going.id, move)
    await socket.expect("move", ply=len(OPENING))
    assert time.monotonic() - began_s < 10  # no move waited for that shard's time-out

    await asyncio.to_thread(getattr(shard, cure))
    game = await stopped.read()
    assert game["status"] == "active"
    assert game["clock"]["white_ms"] >= stopped.white_left_ms(harmed_ms) - MOST_CHARGED_MS
    await stopped.play("Nf3")
    await flag_watcher.expect("settled")


async def test_a_black_whose_shard_was_down_is_not_taken_for_absent(start, tmp_path, http):
    redis = start(Cluster(tmp_path))
    shard = next(node for node in redis.nodes if node is not redis.primary_of(KEYS.lobby("blocks")))
    admin = Client(http, start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY)).url, ADMIN_KEY)
    names = [f"user-{number}" for number in range(100)]
    black = next(name for name in names if redis.primary_of(KEYS.of("player", name)) is shard)
    white = next(name for name in names if redis.primary_of(KEYS.of("player", name)) is not shard)
    for name in (white, black):
        await admin.call("PUT", f"/v1/admin/players/{name}", {"name": "A user"})

    async def arrange(first_move_ms):
        while True:
            body = {"white": white, "black": black, "time_control": "5+0", "first_move_ms": first_move_ms}
            game_id = (await admin.post("/v1/admin/games", body, expect=201))["id"]
            if redis.primary_of(KEYS.of("game", game_id)) is not shard:
                return game_id

    async def winner_of(game_id):
        return (await admin.game_when(game_id, lambda game: game["outcome"]))["outcome"]["winner"]

    assert await winner_of(await arrange(1_000)) is None
    ends_after, ends_during = await arrange(12_000), await arrange(3_000)
    shard.kill()
    assert await winner_of(ends_during) == "black"
    await asyncio.to_thread(shard.start)
    assert await winner_of(ends_after) == "black"


async def test_without_the_lobbys_shard_a_rematch_waits_and_no_block_is_passed(start, tmp_path, http):
    redis = start(Cluster(tmp_path))
    arbiter, shard = start(Arbiter(tmp_path, redis.url)), redis.primary_of(KEYS.lobby("blocks"))
    place = {"http": http, "arbiter": arbiter, "redis": redis, "shard": shard}
    table = await table_where(**place, game_there=False, white_there=False, time_control="3+0")
    await table.play("e4", "e5")
    await table.white.act(table.id, "resign")
    await table.white.game_when(table.id, lambda game: game["settled"])
    await table.white.call("PUT", f"/v1/me/blocks/{table.black.id}")
    socket = await watching(table.black, table.id)
    shard.kill()

    # Neither is `unavailable`, on which a client gives up a socket that still serves its games.
    assert (await socket.ask("chat", game_id=table.id, text="Again?"))["code"] == "not_allowed"
    await socket.do("rematch", game_id=table.id, action="offer")
    await socket.expect("rematch_offered")
    await table.white.post(f"{table.path}/rematch", {"action": "accept"}, expect=202)

    await asyncio.to_thread(shard.start)
    await socket.expect("rematch_lapsed")
