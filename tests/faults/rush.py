"""A fault that strikes thousands of players at once, and what it costs them: `python -m tests.faults.rush`.

The services have every role, an admin key, PostgreSQL and the limits, and share one core. Linux only.
"""

import argparse
import asyncio
import contextlib
import gc
import os
import signal
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import aiohttp
import uvloop

from services.bench.lines import make_lines
from services.bench.tables import in_batches
from services.process.open_files import allow_many_sockets
from tests.faults.charges import FIRST_TIMED_PLY, TOLERANCE_MS
from tests.support import throng
from tests.support.postgresql import Postgres
from tests.support.processes import ADMIN_KEY, ARBITER, Arbiter, Redis
from tests.support.topologies import Sentinel

THINK_S = 5
# One game in five has a clock so short that two seconds of overcharge make its flag fall.
_TIME_CONTROLS = ("0.1+4", "10+0", "10+0", "10+0", "10+0")
_CALM_S, _CRAWL_S, _AFTERMATH_S = 8, 15, 45


def kill(services, redis):
    services[0].kill()
    services[0].launch()


def sigterm(services, redis):
    services[0].stop(signal.SIGTERM)
    services[0].launch()


def failover(services, redis):
    redis.primary.kill()


def one_of_two(services, redis):
    services[0].kill()


def kill_and_crawl(services, redis):
    """The new process gets a fifth of its core for a while, so that the queue outlasts any fixed grace."""
    kill(services, redis)
    services[0].wait_until_ready()
    until_s = time.monotonic() + _CRAWL_S
    while time.monotonic() < until_s:
        services[0].freeze()
        time.sleep(0.04)
        services[0].thaw()
        time.sleep(0.01)


FAULTS = {fault.__name__: fault for fault in (kill, sigterm, failover, one_of_two, kill_and_crawl)}


@dataclass
class Outcome:
    back_s: float  # from the fault until the last player played on
    held_up: int  # the times that a player lost their socket or had a move refused, and then played on
    charges: int
    worst_overcharge_ms: int
    breaches: dict[str, list]

    def __str__(self):
        counts = ", ".join(f"{name} {len(found)}" for name, found in self.breaches.items())
        return (
            f"all played again after {self.back_s:.1f} s ({self.held_up:,} were held up); of {self.charges:,}"
            f" charges the worst was {self.worst_overcharge_ms} ms over the thinking; {counts}"
        )


@contextlib.contextmanager
def _on_core(core):
    """A process that is started meanwhile stays on this core."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [core])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


async def run(folder, fault, players, program=ARBITER, aftermath_s=_AFTERMATH_S):
    own_core, service_core = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
    with _on_core(own_core), contextlib.ExitStack() as stack:
        redis = stack.enter_context(Sentinel(folder) if fault == "failover" else Redis(folder))
        options = ["--admin-key", ADMIN_KEY, "--database-url", stack.enter_context(Postgres()).url]
        with _on_core(service_core):
            services = [
                stack.enter_context(Arbiter(folder, redis.url, *options, rate_limits=True, program=program))
                for _ in range(2 if fault == "one_of_two" else 1)
            ]
        tables = [
            throng.Table(
                [service.url for service in services],
                line,
                _TIME_CONTROLS[number % len(_TIME_CONTROLS)],
                signs_in_by_message=number % 2 == 1,
            )
            for number, line in enumerate(make_lines(players // 2, 120))
        ]
        for table in tables:
            stack.callback(table.leave)
        await throng.seat(tables)
        # A service that takes a game over must replay it, so the games with long clocks get up to 60 plies.
        for share in range(1, len(_TIME_CONTROLS)):
            await _play_quickly(tables[share :: len(_TIME_CONTROLS)], 15 * share)

        def strike():
            with _on_core(service_core):
                FAULTS[fault](services, redis)

        first_plies = {
            table: table.ply + 2 for table in tables
        }  # The pause before each first move is no thinking.
        burst = throng.Burst(think_s=THINK_S, until_s=time.monotonic() + _CALM_S + aftermath_s)
        playing = asyncio.create_task(throng.play(tables, 40, burst))
        await asyncio.sleep(_CALM_S)
        struck_s = time.monotonic()
        await asyncio.to_thread(strike)
        # Flags are counted up to the end of play. Afterwards the short clocks run out, as they should.
        await asyncio.sleep(burst.until_s - THINK_S * 1.5 - time.monotonic())
        waiting = await _turns_waiting(services[-1].url)
        await playing
        overcharges_ms = await _overcharges_ms(tables, first_plies)
        return Outcome(
            max(burst.recoveries_s, default=struck_s) - struck_s,
            len(burst.recoveries_s),
            len(overcharges_ms),
            max(overcharges_ms.values()),
            {
                "moves overcharged": [move for move in overcharges_ms.items() if move[1] > TOLERANCE_MS],
                "games flagged or stuck": burst.failures,
                "turn.waiting": waiting,
                "errors": [error for service in services for error in service.errors()],
            },
        )


async def _play_quickly(tables, plies):
    for first in range(0, len(tables), 100):
        figures = await throng.play(tables[first : first + 100], plies, throng.Burst())
        assert not figures.failures, figures


async def _overcharges_ms(tables, first_plies):
    """By game and ply: how much more the account charges than the player thought."""
    found = {}

    async def compare(table):
        async with table.guests() as (white, _):
            times = await white.call("GET", f"/v1/games/{table.game_id}/times")
        for row in times["moves"][max(FIRST_TIMED_PLY, first_plies[table]) - 1 :]:
            thought_ms = table.players[(row["ply"] - 1) % 2].thought_ms[row["ply"]]
            found[table.game_id, row["ply"]] = row["charged_ms"] - thought_ms

    await in_batches(partial(compare, table) for table in tables)
    return found


async def _turns_waiting(url):
    """The games whose feed has a `turn.waiting` from after the first move, when every player was at the board."""
    found, query = [], {"limit": 1_000, "after": ""}
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {ADMIN_KEY}"}) as http:
        while True:
            async with http.get(f"{url}/v1/admin/events", params=query, raise_for_status=True) as response:
                page = await response.json()
            turns = [event["data"] for event in page["events"] if event["type"] == "turn.waiting"]
            found += [turn["game_id"] for turn in turns if turn["game"]["ply"]]
            if not page["events"]:
                return found
            query["after"] = page["next"]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.rush", description=__doc__)
    parser.add_argument(
        "--program", type=lambda path: Path(path).absolute(), default=ARBITER, help="the `arbiter` to run"
    )
    parser.add_argument("--players", type=int, default=10_000, help="on sockets, two to a game (10000)")
    parser.add_argument("--only", nargs="+", choices=FAULTS, default=list(FAULTS), help="the faults (all)")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that what it started is stopped too
    allow_many_sockets()
    gc.disable()  # A collection here would pass for the server's delay.
    has_failed = False
    for fault in options.only:
        with tempfile.TemporaryDirectory(prefix="arbiter-rush-") as folder:
            outcome = uvloop.run(run(folder, fault, options.players, options.program))
        print(f"{fault}: {outcome}", flush=True)
        for name, found in outcome.breaches.items():
            for one in found[:3]:
                print(f"  {name.upper()}: {one}")
        has_failed |= any(outcome.breaches.values())
        gc.collect()
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
