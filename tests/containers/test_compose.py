"""docker-compose.yml itself, brought up by Compose on Podman."""

import asyncio
import subprocess
import threading

import aiohttp
import pytest
import yaml

from services.settings import ROLES
from tests.containers.podman import IMAGE, LIMITS, address_of, is_healthy, podman
from tests.deploy.stack import SERVICES
from tests.faults.scenes import MOST_CHARGED_MS, Table, run_main_flows
from tests.support.clients import Client, eventually
from tests.support.processes import Process, wait_until
from tests.support.programs import ROOT, program

pytestmark = pytest.mark.timeout(400)


class Proxy:
    url = "http://127.0.0.1:8080"


def overrides():
    """What this machine and Podman need, and the image that is built already."""
    services = {name: {"logging": {"driver": "json-file"}} for name in SERVICES}
    for name, service in SERVICES.items():
        services[name] |= {"image": IMAGE} if "build" in service else {}
        services[name] |= {"ulimits": LIMITS} if "ulimits" in service else {}
    return {"services": services}


def check_health_until(done):
    while not done.wait(0.5):
        for container in podman("ps", "--quiet", "--filter", "health=starting", check=False).split():
            is_healthy(container)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """The names of the services that are up."""
    folder, done = tmp_path_factory.mktemp("compose"), threading.Event()
    (folder / "overrides.yml").write_text(yaml.safe_dump(overrides()))
    socket = folder / "podman.sock"
    files = ("--file", ROOT / "docker-compose.yml", "--file", folder / "overrides.yml")
    names = [name for name in SERVICES if name != "grafana" or podman("images", "--quiet", "grafana/grafana")]
    with Process(["podman", "system", "service", "--time", 0, f"unix://{socket}"], folder / "podman.log"):
        wait_until(socket.exists, "Podman to listen")
        threading.Thread(target=check_health_until, args=[done]).start()
        try:
            up = ("up", "--detach", "--wait", "--wait-timeout", "90", "--no-build", "--pull", "never", *names)
            subprocess.run([program("docker-compose"), "-H", f"unix://{socket}", *files, *up], check=True)
        finally:
            done.set()
        yield [name for name in names if name != "password"]


def container_of(service):
    return f"arbiter-{service}-1"


def test_no_service_is_root_or_can_write_to_its_root(running):
    for container in map(container_of, running):
        assert "root" not in podman("top", container, "user").split(), container
        assert " ro," in podman("exec", container, "grep", " / ", "/proc/mounts"), container
        assert is_healthy(container), container


async def test_games_are_played_through_the_proxy_and_reach_postgresql(running, http):
    await run_main_flows(http, Proxy, games=2)
    count = ("exec", container_of("postgres"), "psql", "-U", "arbiter", "-Atc", "SELECT count(*) FROM games")
    wait_until(lambda: podman(*count) == "4", "the games to be archived")


async def test_prometheus_scrapes_every_role(running, http):
    async def has_all():
        async with http.get(url, params={"query": "arbiter_role_info"}) as response:
            rows = (await response.json())["data"]["result"]
        return sorted(row["metric"]["role"] for row in rows) == sorted([*ROLES, "game"])

    url = f"http://{address_of(container_of('prometheus'), 'arbiter_monitoring')}:9090/api/v1/query"
    await eventually(has_all)


async def test_each_ipv6_client_has_its_own_limit(running):
    async def status_of_a_guess(source):
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(source, 0))) as session:
            return (await Client(session, "http://[fd00:0::1]:8080").send("GET", "/v1/rooms/ZZZZZZ"))[0]

    for address in ("fd00:0::1", "fd00:1::1", "fd00:2::1"):
        adding = await asyncio.create_subprocess_exec("ip", "address", "add", f"{address}/128", "dev", "lo")
        assert await adding.wait() == 0
    assert 429 in [await status_of_a_guess("fd00:1::1") for _ in range(150)]
    assert {await status_of_a_guess("fd00:2::1") for _ in range(10)} == {404}


async def test_a_game_goes_on_when_its_container_is_killed(running, http):
    table = Table(*await Client(http, Proxy.url).pair(time_control="10+0"))
    await table.play("e4", "e5")
    for victim, moves in (("game-1", ("Nf3", "Nc6")), ("game-2", ("Bb5", "a6"))):
        sockets = [await player.socket() for player in (table.white, table.black) * 2]
        await asyncio.to_thread(podman, "kill", container_of(victim))
        await table.play(*moves)
        assert any(socket.websocket.closed for socket in sockets)
        await asyncio.to_thread(podman, "start", container_of(victim))
        wait_until(lambda victim=victim: is_healthy(container_of(victim)), "it to be back")
        await eventually(lambda victim=victim: asyncio.to_thread(is_in_rotation, victim))
    assert await table.sans() == ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6"]
    black_moves = [
        row for row in (await table.white.get(f"{table.path}/times"))["moves"] if row["ply"] % 2 == 0
    ]
    assert max(row["charged_ms"] for row in black_moves) < MOST_CHARGED_MS


def is_in_rotation(service):
    log = subprocess.run(["podman", "logs", container_of("proxy")], capture_output=True, text=True).stderr
    return log.rfind(f"ready/{service} is UP") > log.rfind(f"ready/{service} is DOWN")
