"""What people cost: they think, they connect from addresses of their own, and the limits are on."""

import asyncio
import contextlib
import random
import time
from functools import partial
from ipaddress import IPv4Address
from statistics import median

import aiohttp

from benchmarks.rig import cpu_s, measure
from services.bench.lines import make_lines
from services.bench.tables import TIME_CONTROL, Guest, Table, in_batches

ROUNDS = 5
THINK_S = 5
ROUND_S = 20
_FIRST_ADDRESS = IPv4Address("127.1.0.1")
_SETTLING_S = 30  # a new socket is pinged more often


async def pace(rig, http, options):
    """2,000 games on 4,000 sockets, with a move every 5 s in each. The servers take turns."""
    games = 2_000
    async with contextlib.AsyncExitStack() as stack:
        contestants = {}
        for name, server in _relay_and_arbiter(rig).items():
            contestants[name] = server, await stack.enter_async_context(_seated(server, games, 60))

        async def play(name, seconds):
            server, tables = contestants[name]
            figures, cost_us = await measure(
                [server], tables, 60, moves_per_s=games / THINK_S, seconds=seconds
            )
            return cost_us, figures.delay_ms["p99"]

        await asyncio.gather(*(play(name, _SETTLING_S) for name in contestants))
        runs = {name: [] for name in contestants}
        for _ in range(ROUNDS):
            for name in contestants:
                runs[name].append(await play(name, ROUND_S))
    _compare({name: [cost_us for cost_us, _ in rounds] for name, rounds in runs.items()})
    for name, rounds in runs.items():
        print(f"{name}: 99th percentile of the delay {median(p99_ms for _, p99_ms in rounds):.1f} ms")


async def over_http(rig, http, options):
    """Moves by POST, with nobody watching: 200 games that answer at once, then 2,000 with a move every 5 s."""
    servers = _relay_and_arbiter(rig)
    for games, plies, think_s in (200, 20, 0), (2_000, ROUND_S // THINK_S // 2, THINK_S):
        print(f"a move every {think_s} s" if think_s else "answering at once")
        async with contextlib.AsyncExitStack() as stack:
            tables = {
                name: await stack.enter_async_context(_laid(server, games, (ROUNDS + 1) * plies, _HttpTable))
                for name, server in servers.items()
            }
            costs_us = {name: [] for name in servers}
            for _ in range(ROUNDS + 1):
                for name, server in servers.items():
                    before_s = cpu_s(server)
                    await asyncio.gather(*(table.play(plies, think_s) for table in tables[name]))
                    costs_us[name].append(1e6 * (cpu_s(server) - before_s) / games / plies)
        _compare({name: costs[1:] for name, costs in costs_us.items()})  # the first round warms up


async def silent(rig, http, options):
    """10,000 sockets in 5,000 games whose clocks run, and nobody moves."""
    server = rig.arbiter(rate_limits=True)
    async with _seated(server, 5_000, 2) as tables:
        await measure([server], tables, 2, moves_per_s=1_000)
        await asyncio.sleep(_SETTLING_S)
        shares = []
        for _ in range(ROUNDS):
            before_s = cpu_s(server), cpu_s(rig.redis)
            await asyncio.sleep(ROUND_S)
            shares.append(
                ((cpu_s(server) - before_s[0]) / ROUND_S, (cpu_s(rig.redis) - before_s[1]) / ROUND_S)
            )
    service, redis = map(median, zip(*shares, strict=True))
    print(f"10,000 silent sockets: {service:.1%} of a core, and Redis {redis:.1%}")


class _HttpTable:
    def __init__(self, guests, line):
        self._guests, self._line, self._ply = guests, line, 0

    async def sit_down(self):
        white, black = self._guests
        room = await white.call("POST", "/v1/rooms", {"color": "white", "time_control": TIME_CONTROL})
        game = await black.call("POST", f"/v1/rooms/{room['code']}/join")
        self._path = f"/v1/games/{game['id']}/moves"

    async def play(self, plies, think_s):
        due_s = time.monotonic() + think_s * random.random()
        for uci in self._line[self._ply : self._ply + plies]:
            if think_s:
                await asyncio.sleep(due_s - time.monotonic())
                due_s += think_s
            self._ply += 1
            await self._guests[(self._ply - 1) % 2].call("POST", self._path, {"move": uci, "ply": self._ply})


def _relay_and_arbiter(rig):
    return {"relay": rig.yardstick("relay"), "arbiter": rig.arbiter(rate_limits=True)}


@contextlib.asynccontextmanager
async def _laid(server, games, plies, table_type):
    """Each table has a loopback address of its own."""

    async def lay(number, line):
        address = (str(_FIRST_ADDRESS + number), 0)
        http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=address, keepalive_timeout=60))
        stack.push_async_callback(http.close)
        table = table_type([await Guest(http, server.url).sign_up() for _ in range(2)], line)
        await table.sit_down()
        return table

    async with contextlib.AsyncExitStack() as stack:
        yield await in_batches(partial(lay, *each) for each in enumerate(make_lines(games, plies)))


@contextlib.asynccontextmanager
async def _seated(server, games, plies):
    async with _laid(server, games, plies, Table) as tables:
        yield tables
        await in_batches(table.leave for table in tables)


def _compare(costs_us):
    for name, costs in costs_us.items():
        print(
            f"{name}: {median(costs):.0f} us of CPU a move ({min(costs):.0f} to {max(costs):.0f}),"
            f" {median(costs) / median(costs_us['relay']):.2f} x relay"
        )
