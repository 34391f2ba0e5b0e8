"""The topology of docker-compose.yml, behind a real HAProxy and under a real Prometheus."""

import asyncio
import contextlib
import itertools
import json
import re
import signal
from types import SimpleNamespace

import aiohttp
import pytest

from tests.deploy.stack import HAProxy, Prometheus, arbiter_services, redis_service
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.postgresql import Postgres
from tests.support.processes import PATIENCE_S, wait_until
from tests.support.programs import DEPLOY, output_of

pytestmark = [pytest.mark.system, pytest.mark.timeout(400)]

KNIGHTS_GO_OUT = ["Nf3", "Nf6", "Nc3", "Nc6"]
PAWN_MOVES = [f"{file}{rank}" for ranks in ("36", "45") for file in "abdegh" for rank in ranks]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    redis = redis_service(folder)
    postgres = Postgres("--fsync=off")
    (folder / "pgpass").touch(0o600)
    (folder / "pgpass").write_text(f"*:*:*:arbiter:{postgres.password}\n")
    url = postgres.url.replace(f":{postgres.password}", "")
    arbiters = arbiter_services(
        folder, redis, {"ARBITER_DATABASE_URL": url, "PGPASSFILE": str(folder / "pgpass")}
    )
    proxy, prometheus = HAProxy(folder, arbiters), Prometheus(folder, arbiters)
    with redis, postgres, contextlib.ExitStack() as running:
        processes = [*arbiters.values(), proxy, prometheus]
        for process in processes:
            running.callback(process.launch().stop)
        for process in processes:
            process.wait_until_ready()
        proxy.wait_for_services("game-1", "game-2")
        yield SimpleNamespace(arbiters=arbiters, proxy=proxy, prometheus=prometheus)
    assert [error for arbiter in arbiters.values() for error in arbiter.errors()] == []


@pytest.fixture
def anyone(http, stack):
    return Client(http, stack.proxy.url)


async def test_the_proxy_passes_streams_at_once_and_is_not_sticky(stack, anyone, http):
    white, black, game_id = await anyone.pair()
    events = f"{anyone.url}/v1/games/{game_id}/events"
    async with http.get(events, headers={"Accept": "text/event-stream"}) as stream:
        await stream.content.readuntil(b"snapshot")
        await white.move(game_id, "e4")
        await asyncio.wait_for(stream.content.readuntil(b'"e4"'), PATIENCE_S)
    for _ in range(20):
        await black.get("/v1/me")
    for name in ("game-1", "game-2"):
        assert stack.arbiters[name].metric("arbiter_http_requests_total", route="/v1/me") > 0


async def test_the_proxy_keeps_the_public_address_and_takes_large_files(anyone):
    headers = {"Host": "chess.example:8443", "X-Forwarded-Proto": "https"}
    room = await (await anyone.guest()).post("/v1/rooms", {}, expect=201, headers=headers)
    assert room["invite_url"].startswith("https://chess.example:8443/")
    assert len((await anyone.post("/v1/pgn", b"1. e4 *" + b" " * 1_040_000 + b"\n" * 9_000))["games"]) == 1
    assert await anyone.refusal("POST", "/v1/pgn", b" " * 5_000_000) == (413, "too_large")
    assert await anyone.refusal("GET", "/metrics") == (404, "not_found")


async def some_of_everything(anyone):
    white, black, flagged = await anyone.pair(time_control="0.05+0")
    await play(white, black, flagged, ["e4", "e5"])
    socket = await white.socket()
    await white.post("/v1/seek", {"time_control": "3+2"})
    paired = (await black.post("/v1/seek", {"time_control": "3+2"}, wait=30))["game_id"]
    await black.act(paired, "resign")
    await black.refused(paired, "moves", move="e4")
    await play(white, black, await white.game_with(black), FOOLS_MATE)
    computer = await white.post("/v1/games", {"mode": "computer", "color": "black"}, expect=201)
    await white.game_when(computer["id"], lambda game: game["ply"])
    await white.game_when(flagged, lambda game: game["outcome"])
    await a_short_tournament(white, black)
    await white.call("DELETE", "/v1/me")
    await socket.closed()


async def a_short_tournament(organiser, other):
    regulations = {"name": "Match", "system": "round_robin", "time_control": "3+2"}
    path = f"/v1/tournaments/{(await organiser.post('/v1/tournaments', regulations, expect=201))['id']}"
    for player in (organiser, other):
        await player.post(f"{path}/join")
    await organiser.post(f"{path}/start")
    await other.act((await other.get(f"{path}/rounds/1"))["pairings"][0]["game_id"], "resign")


def panel_queries():
    dashboards = [json.loads(path.read_text()) for path in (DEPLOY / "grafana" / "dashboards").glob("*.json")]
    targets = [target for board in dashboards for panel in board["panels"] for target in panel["targets"]]
    return [target["expr"].replace("$__rate_interval", "10m") for target in targets]


async def test_every_panel_has_data_after_some_play(stack, anyone):
    prometheus, queries = stack.prometheus, panel_queries()
    wait_until(lambda: prometheus.values("up") == [1] * len(stack.arbiters), "every service to be scraped")
    for _ in range(5):  # a rate needs a rise between two scrapes
        await some_of_everything(anyone)
        if not (empty := [query for query in queries if not prometheus.values(query)]):
            break
    assert queries and empty == []

    # A fall-back to zero, or an alert that never fires, would hide a misspelt name.
    rules = [rule for group in prometheus.ask("rules")["groups"] for rule in group["rules"]]
    named = set(re.findall(r"\barbiter_\w+", " ".join([*queries, *(rule["query"] for rule in rules)])))
    assert named <= set(prometheus.ask("label/__name__/values"))
    assert {rule["health"] for rule in rules} == {"ok"}


async def test_the_metrics_keep_to_the_conventions(stack, http):
    for arbiter in stack.arbiters.values():
        async with http.get(f"{arbiter.ops_url}/metrics") as response:
            output_of("promtool", "check", "metrics", stdin=await response.text())


class Watcher:
    """Follows a game over a socket, and comes back with its cursor when that is closed."""

    def __init__(self, player, game_id):
        self.player, self.game_id, self.events, self.close_codes = player, game_id, [], []

    async def follow(self):
        while True:
            with contextlib.suppress(aiohttp.ClientError):
                url, headers = f"{self.player.url}/v1/ws", self.player.headers
                async with self.player.http.ws_connect(url, headers=headers) as socket:
                    since = self.events[-1]["cursor"] if self.events else "0"
                    await socket.send_json({"type": "watch", "game_id": self.game_id, "since": since})
                    async for frame in socket:
                        if "cursor" in (message := frame.json()) and message["type"] != "synced":
                            self.events.append(message)
                        if message["type"] == "settled":
                            return
                    self.close_codes.append(socket.close_code)


async def send_until_taken(player, game_id, verb, **body):
    async def attempt():
        status, answer = await player.send("POST", f"/v1/games/{game_id}/{verb}", body)
        assert status in (200, 202) or answer["code"] == "unavailable", (status, answer)
        return status == 200

    await eventually(attempt)


def long_game():
    """Knights step back and forth, and a pair of pawn moves comes before any position is seen five times."""
    yield from KNIGHTS_GO_OUT
    for pawns in zip(PAWN_MOVES[::2], PAWN_MOVES[1::2], strict=True):
        yield from ["Ng1", "Ng8", "Nf3", "Nf6"] * 3
        yield from pawns


async def keep_playing(white, black, game_id, restarted):
    played = []
    for player, move in zip(itertools.cycle((white, black)), long_game()):
        played.append(move)
        await send_until_taken(player, game_id, "moves", move=move, ply=len(played))
        if restarted.is_set():
            break
        await asyncio.sleep(0.5)
    await restarted.wait()
    await send_until_taken(white, game_id, "resign")
    return played


async def test_no_game_is_harmed_by_a_rolling_restart(stack, anyone):
    games = [await anyone.pair(time_control="10+0", draws="claim") for _ in range(4)]
    watchers = [Watcher(player, game_id) for *players, game_id in games for player in players]
    restarted = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(keep_playing(*game, restarted)) for game in games]
        for watcher in watchers:
            group.create_task(watcher.follow())
        await eventually(lambda: asyncio.sleep(0, all(watcher.events for watcher in watchers)))
        for names in (["game-1", "matchmaker", "computer"], ["game-2", "keepers"]):
            services = [stack.arbiters[name] for name in names]
            await asyncio.gather(*(asyncio.to_thread(service.stop, signal.SIGTERM) for service in services))
            await asyncio.gather(*(asyncio.to_thread(service.start) for service in services))
        restarted.set()

    for (*_, game_id), played in zip(games, playing, strict=True):
        game = await anyone.game(game_id)
        assert [move["san"] for move in game["moves"]] == played.result()
        assert game["outcome"]["reason"] == "resignation"
    for watcher in watchers:
        stored = await anyone.events(watcher.game_id)
        assert watcher.events == stored[: len(watcher.events)]
        # A watcher leaves at the end, and a stopped service's credit may be booked after that.
        assert {event["type"] for event in stored[len(watcher.events) :]} <= {"clock"}
        assert set(watcher.close_codes) == {1012}, stack.proxy.log()
