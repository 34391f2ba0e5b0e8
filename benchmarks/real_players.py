"""What people cost: they think, and they check their connections."""

import asyncio
import contextlib
import random
from functools import partial
from statistics import median
from typing import NamedTuple

from benchmarks.rig import cpu_s, measure, resident_bytes
from services.bench.lines import make_lines
from services.bench.load import figures_of
from services.bench.tables import TIME_CONTROL, Guest, in_batches
from tests.support import throng

THINK_S = 5
ROUND_S = 20
WARMING_PLIES = 4
_AFTERMATH_S = 2  # for the games to be settled
_SETTLING_S = 30  # a new socket is pinged more often


async def pace(rig, http, options):
    """2,000 games on 4,000 sockets at each server, with a move every 5 s in each game."""
    servers = {
        "durable relay": rig.yardstick("relay", "durable"),
        "relay": rig.yardstick("relay"),
        "arbiter": rig.arbiter(),
        "arbiter without turn.waiting": rig.arbiter("--no-feed-turns", deployment="unwatched"),
    }
    runs = {name: await _rounds_at_a_human_pace(rig, server, options) for name, server in servers.items()}
    _compare({name: [one.cost_us for one in rounds] for name, rounds in runs.items()})
    for name, rounds in runs.items():
        print(f"{name}: {_medians(rounds)}")


async def capacity(rig, http, options):
    """18,000 players who think for 5 s. Then they think less and less, until the core is full."""
    server = rig.arbiter()
    async with throng.seated([server], 9_000, 300) as tables:
        for think_s in (THINK_S, 2.5, 1.5, 1, 0.5):
            rounds = await _steady_rounds(
                rig, server, tables, think_s, options, ROUND_S if think_s == THINK_S else 4
            )
            print(f"thinking {think_s} s: {_medians(rounds)}", flush=True)
        print(f"{resident_bytes(server) / 2**20:.0f} MiB")


class _Round(NamedTuple):
    moves_per_s: float
    cost_us: float
    redis_us: float
    p99_ms: float
    pings_a_move: float


async def _rounds_at_a_human_pace(rig, server, options):
    async with throng.seated([server], 2_000, 100) as tables:
        return await _steady_rounds(rig, server, tables, THINK_S, options, ROUND_S)


async def _steady_rounds(rig, server, tables, think_s, options, round_s):
    """Play goes on without a break, and the rounds are spans of it."""
    burst, rounds = throng.Burst(think_s=think_s), []
    playing = asyncio.create_task(throng.play(tables, 1_000, burst))
    await asyncio.sleep(3 * think_s)
    for _ in range(options.rounds):
        burst.delays_s, burst.pings, before_s, redis_before_s = [], 0, cpu_s(server), cpu_s(rig.redis)
        await asyncio.sleep(round_s)
        figures = figures_of(burst, len(tables), round_s)
        cost_us = 1e6 * (cpu_s(server) - before_s) / figures.moves
        redis_us = 1e6 * (cpu_s(rig.redis) - redis_before_s) / figures.moves
        pings = burst.pings / figures.moves
        rounds.append(_Round(figures.moves_per_s, cost_us, redis_us, figures.delay_ms["p99"], pings))
    burst.until_s = 0
    assert not (await playing).failures, burst.failures
    return rounds


def _medians(rounds):
    moves_per_s, cost_us, redis_us, p99_ms, pings = map(median, zip(*rounds, strict=True))
    return (
        f"{moves_per_s:,.0f} moves/s at {cost_us:.0f} us of CPU and {redis_us:.0f} us of Redis's,"
        f" {pings:.1f} pings a move, 99th percentile of the delay {p99_ms:.1f} ms"
    )


async def over_http(rig, http, options):
    """Moves by POST, in 200 games that answer at once and that nobody watches."""
    await _take_turns_over_http(rig, options, _PostingTable, games=200, plies=20)


async def long_polls(rig, http, options):
    """1,000 games with a move every 5 s, by POST. The opponent waits for it in a long poll."""
    await _take_turns_over_http(rig, options, _PollingTable, games=1_000, plies=ROUND_S // THINK_S)


async def _take_turns_over_http(rig, options, table_type, games, plies):
    """New games for each round, or the other server's turn would pass for an absence of their players."""
    servers = _relays_and_arbiter(rig)
    costs_us = {name: [] for name in servers}
    for _ in range(options.rounds):
        for name, server in servers.items():
            async with _laid(server, games, WARMING_PLIES + plies, table_type) as tables:
                await asyncio.gather(*(table.play(WARMING_PLIES) for table in tables))
                before_s = cpu_s(server)
                await asyncio.gather(*(table.play(plies) for table in tables))
                costs_us[name].append(1e6 * (cpu_s(server) - before_s) / games / plies)
                await in_batches(table.resign for table in tables)
            await asyncio.sleep(_AFTERMATH_S)
    _compare(costs_us)


async def silent(rig, http, options):
    """10,000 sockets in 5,000 games whose clocks run, and nobody moves."""
    server = rig.arbiter()
    async with throng.seated([server], 5_000, 2) as tables:
        await measure([server], tables, 2, moves_per_s=1_000)
        await asyncio.sleep(_SETTLING_S)
        shares = []
        for _ in range(options.rounds):
            before_s = cpu_s(server), cpu_s(rig.redis)
            await asyncio.sleep(ROUND_S)
            shares.append(
                ((cpu_s(server) - before_s[0]) / ROUND_S, (cpu_s(rig.redis) - before_s[1]) / ROUND_S)
            )
    service, redis = map(median, zip(*shares, strict=True))
    print(f"10,000 silent sockets: {service:.1%} of a core, and Redis {redis:.1%}")


class _PostingTable:
    def __init__(self, guests, line):
        self.guests, self.ply, self._line = guests, 0, line

    async def sit_down(self):
        white, black = self.guests
        room = await white.call("POST", "/v1/rooms", {"color": "white", "time_control": TIME_CONTROL})
        game = await black.call("POST", f"/v1/rooms/{room['code']}/join")
        self.path = f"/v1/games/{game['id']}"

    async def play(self, plies):
        for _ in range(plies):
            await self.move()

    async def move(self):
        self.ply += 1
        body = {"move": self._line[self.ply - 1], "ply": self.ply}
        event = await self.guests[(self.ply - 1) % 2].call("POST", f"{self.path}/moves", body)
        self.cursor = event["cursor"]

    async def resign(self):
        await self.guests[0].call("POST", f"{self.path}/resign")


class _PollingTable(_PostingTable):
    async def play(self, plies):
        if not self.ply:
            await super().play(plies)  # at once, to warm up
            return
        await asyncio.sleep(THINK_S * random.random())
        for _ in range(plies):
            waiting = self.guests[(self.ply + 1) % 2]
            poll = asyncio.create_task(waiting.call("GET", f"{self.path}/events?since={self.cursor}&wait=30"))
            await asyncio.sleep(THINK_S * random.uniform(0.5, 1.5))
            await self.move()
            await poll


def _relays_and_arbiter(rig):
    return {
        "bare handler": rig.yardstick("relay"),
        "durable relay": rig.yardstick("relay", "durable"),
        "arbiter": rig.arbiter(),
    }


@contextlib.asynccontextmanager
async def _laid(server, games, plies, table_type):
    """Each table has a loopback address of its own."""

    async def lay(line):
        http = await stack.enter_async_context(throng.session_at_new_address())
        table = table_type([await Guest(http, server.url).sign_up() for _ in range(2)], line)
        await table.sit_down()
        return table

    async with contextlib.AsyncExitStack() as stack:
        yield await in_batches(partial(lay, line) for line in make_lines(games, plies))


def _compare(costs_us):
    """The first server is the yardstick."""
    yardstick = next(iter(costs_us))
    for name, costs in costs_us.items():
        print(
            f"{name}: {median(costs):.0f} us of CPU a move ({min(costs):.0f} to {max(costs):.0f}),"
            f" {median(costs) / median(costs_us[yardstick]):.2f} x {yardstick}"
        )
