"""`arbiter serve` as an operator meets it."""

import asyncio
import os
import signal
import subprocess

import pytest

from services.errors import CannotStart
from services.settings import ServerSettings
from store.fleet.formats import FORMAT
from tests.support.clients import Client, eventually, play
from tests.support.processes import ARBITER, Arbiter, free_port, wait_until


def private_redis_id(arbiter):
    return int((arbiter.data_dir / "redis.lock").read_text() or 0)


def is_running(process_id):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(process_id)], capture_output=True, text=True
    ).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


def complaint(*options):
    ports = [] if "--port" in options else ["--port", "0"]
    done = subprocess.run(
        [ARBITER, "serve", *ports, *map(str, options)], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode != 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1), done
    return done.stderr


@pytest.mark.system
async def test_games_survive_every_way_of_stopping_and_no_child_is_left(start, http, tmp_path):
    arbiter = start(Arbiter(tmp_path / ("deep folder " * 10), env={"ARBITER_PORT": "tcp://192.0.2.1:8080"}))
    white, black, game_id = await Client(http, arbiter.url).pair(time_control="10+0")
    await play(white, black, game_id, ["e4", "e5"])
    wait_until(
        lambda: str(arbiter.data_dir) in arbiter.log() and arbiter.url in arbiter.log(), "the greeting"
    )
    assert "another Arbiter is using" in complaint("--data-dir", arbiter.data_dir)

    first_redis = private_redis_id(arbiter)
    arbiter.kill()
    await asyncio.to_thread(arbiter.start)
    assert private_redis_id(arbiter) == first_redis  # it outlived the server, and was adopted
    await white.move(game_id, "Nf3", 3)

    os.kill(first_redis, signal.SIGKILL)
    wait_until(lambda: private_redis_id(arbiter) not in (0, first_redis), "a new Redis")
    assert (await white.game_when(game_id, bool))["ply"] == 3

    arbiter.stop(signal.SIGINT)
    assert (arbiter.popen.returncode, is_running(private_redis_id(arbiter))) == (0, False)
    await asyncio.to_thread(arbiter.start)
    assert (await black.move(game_id, "Nc6", 4))["ply"] == 4


async def test_sigterm_fails_readyz_answers_held_requests_and_closes_sockets(start, redis, http, tmp_path):
    arbiter = start(Arbiter(tmp_path, redis.url))
    anyone = Client(http, arbiter.url)
    white, black, game_id = await anyone.pair()
    code = (await white.post("/v1/rooms", expect=201))["code"]
    socket = await white.socket()
    deaf = await http.ws_connect(f"{arbiter.url}/v1/ws")  # never answers the close
    stream = await http.get(
        f"{arbiter.url}/v1/games/{game_id}/events", headers={"Accept": "text/event-stream"}
    )
    held = asyncio.gather(
        anyone.events(game_id, 1, wait=30),
        black.post("/v1/seek", {"time_control": "3+2"}, wait=30),
        white.get(f"/v1/rooms/{code}", wait=30),
    )
    await asyncio.sleep(0.3)
    arbiter.send_signal(signal.SIGTERM)

    async def not_ready():
        return (await anyone.send("GET", "/readyz"))[0] == 503

    await eventually(not_ready)
    events, seek, room = await asyncio.wait_for(held, 20)
    assert (events, seek, room["game_id"]) == ([], {"status": "waiting"}, None)
    assert await socket.closed() == 1012
    assert b"snapshot" in await stream.read()
    assert await asyncio.to_thread(arbiter.popen.wait, 20) == 0
    assert (await deaf.receive()).data == 1012


async def test_the_ops_port_answers_until_the_players_have_been_sent_away(start, redis, http, tmp_path):
    arbiter = start(Arbiter(tmp_path, redis.url))
    socket = await (await Client(http, arbiter.url).guest()).socket()
    from_ops, to_ops = await asyncio.open_connection("127.0.0.1", arbiter.ops_port)
    to_ops.write(b"GET /readyz HTTP/1.1\r\nHost: a\r\n\r\n")
    await from_ops.readuntil(b"}")
    redis.freeze()  # This slows the stop, so that the order of its steps shows.
    arbiter.send_signal(signal.SIGTERM)
    await from_ops.read()
    arbiter.kill()
    redis.thaw()
    to_ops.close()
    assert await socket.closed() == 1012


@pytest.mark.system
def test_a_taken_port_a_bad_option_and_a_missing_redis_each_give_one_line(server):
    assert f"port {server.port} on 127.0.0.1 is already in use" in complaint("--port", server.port)
    assert "--prot" in complaint("--prot", "80")
    line = complaint("--redis-url", f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "cannot reach Redis" in line and "hunter2" not in line


def test_an_older_format_is_raised_so_that_older_releases_keep_off(start, redis, tmp_path):
    with redis.client() as client:
        client.set("arbiter:{0}:format", 1)
        start(Arbiter(tmp_path, redis.url))
        assert int(client.get("arbiter:{0}:format")) == FORMAT


@pytest.mark.system
def test_a_redis_that_would_lose_or_has_newer_data_is_refused(redis):
    with redis.client() as client:
        client.set("arbiter:{0}:format", 99)
        assert "upgrade Arbiter" in complaint("--redis-url", redis.url)
        client.config_set("maxmemory-policy", "allkeys-lru")
        assert "noeviction" in complaint("--redis-url", redis.url)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"role": ("referee",)}, "--role"),
        ({"port": 70_000}, "--port"),
        ({"pools": ("fast",)}, "--pools"),
        ({"invite_url": "https://example.org"}, "{code}"),
        ({"retention": "90"}, "--retention"),
        ({"trusted_proxies": ("proxy",)}, "--trusted-proxies"),
        ({"key_prefix": "{a}"}, "--key-prefix"),
        ({"webhook_url": "https://example.org"}, "--webhook-secret"),
    ],
)
def test_a_bad_setting_names_its_option(options, named):
    with pytest.raises(CannotStart, match=named):
        ServerSettings(**options)


@pytest.mark.system
async def test_with_no_redis_on_the_path_one_is_fetched(start, http, tmp_path):
    (tmp_path / "bin").mkdir()
    arbiter = start(
        Arbiter(tmp_path, env={"PATH": str(tmp_path / "bin"), "XDG_CACHE_HOME": str(tmp_path / "cache")})
    )
    assert await (await Client(http, arbiter.url).guest()).local_game()
    assert "fetching conda-forge's" in arbiter.log()
    assert (tmp_path / "cache" / "arbiter" / "redis" / "bin" / "redis-server").exists()
