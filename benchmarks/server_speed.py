"""Arbiter's speed and memory, beside a bare relay and a textbook server. `make bench` runs it. Linux only."""

import argparse
import asyncio
import contextlib
import gc
import multiprocessing
import os
import subprocess
import time
from functools import partial
from pathlib import Path
from statistics import median

import uvloop

from benchmarks.real_players import capacity, long_polls, over_http, pace, silent
from benchmarks.rig import Rig, cpu_s, measure, resident_bytes
from services.bench.lines import make_lines
from services.bench.load import client_session
from services.bench.tables import Guest, in_batches
from services.process.open_files import allow_many_sockets
from tests.support.processes import ARBITER
from tests.support.throng import Table, seated, session_at_new_address

ROUNDS = 5
AFTERMATH_S = 3  # games are told that their players have left, and the next turn would be charged for it
FULL_DELAY_MS = 100  # with a median above this the core is full, and a higher rate would show nothing new
PACED_RATES = (250, 500, 1_000, 2_000, 3_000, 4_000, 5_000, 6_000, 8_000)


async def throughput(rig, http, options):
    """200 busy games of 80 plies. The servers take turns, so that a slow spell of the machine hits them alike."""
    arbiter = rig.arbiter()
    contestants = {
        "relay": [rig.yardstick("relay")],
        "durable relay": [rig.yardstick("relay", "durable")],
        "textbook": [rig.yardstick("textbook")],
        "arbiter": [arbiter],
        "arbiter, opponents on two services that share the core": [arbiter, rig.arbiter(roles=["game"])],
    }
    runs = {name: [] for name in contestants}
    # The quick ones are done in two seconds, which one slow spell can spoil, so they play more often.
    quick = [name for name in contestants if name != "textbook"]
    for _ in range(options.rounds):
        for name in [*quick, "textbook", *quick, *quick]:
            servers = contestants[name]
            async with seated(servers, 200, 80) as tables:
                figures, cost_us = await measure(servers, tables, 80)
            runs[name].append((figures.moves_per_s, cost_us))
            if arbiter in servers:
                await asyncio.sleep(AFTERMATH_S)
    rates = {name: median(rate for rate, _ in rounds) for name, rounds in runs.items()}
    for name, rounds in runs.items():
        print(
            f"{name}: {rates[name]:,.0f} moves/s ({min(rounds)[0]:,.0f} to {max(rounds)[0]:,.0f}),"
            f" {median(cost for _, cost in rounds):.0f} us of CPU a move,"
            f" {rates[name] / rates['textbook']:.1f} x textbook, {rates[name] / rates['relay']:.0%} of relay"
        )


async def length(rig, http, options):
    """The cost of a move around ply 10 and around ply 300. Young and old games take turns."""
    servers, early, late = [rig.arbiter()], [], []
    for _ in range(options.rounds):
        async with seated(servers, 200, 20) as young, seated(servers, 200, 310) as old:
            await measure(servers, old, 290)
            for _ in range(2):
                early.append((await measure(servers, young, 10))[1])
                late.append((await measure(servers, old, 10))[1])
    print(f"CPU a move: {median(early):.0f} us at plies 1-20, {median(late):.0f} us at plies 291-310")


async def crowding(rig, http, options):
    """The cost of a move among 500 and among 5,000 live games, with 250 of them moving at any moment."""
    servers = {games: [rig.arbiter(deployment=f"of{games}")] for games in (500, 5_000)}
    async with seated(servers[500], 500, 400) as few, seated(servers[5_000], 5_000, 80) as many:
        costs_us = {500: [], 5_000: []}
        for first in range(0, 5_000, 250):
            for games, tables in ((500, few), (5_000, many)):
                busy = tables[first % games :][:250]
                costs_us[games].append((await measure(servers[games], busy, 20))[1])
    print(
        ", ".join(
            f"{median(costs):.0f} us of CPU a move among {games:,} games" for games, costs in costs_us.items()
        )
    )


async def delay(rig, http, options):
    """Mover to opponent, with 5,000 games at a steady pace. At 1,000 moves/s a player thinks for 5 s."""
    servers, points = [rig.arbiter()], []
    async with seated(servers, 5_000, 120) as tables:
        await measure(servers, tables, 2, moves_per_s=2_000)
        for rate in PACED_RATES:
            figures, cost_us = await measure(
                servers, tables, 120, moves_per_s=rate, seconds=30 if rate == 1_000 else 8
            )
            points.append(figures)
            print(
                f"{figures.moves_per_s:,.0f} moves/s: {figures.delay_ms}, {cost_us * figures.moves_per_s / 1e6:.0%} of a core"
            )
            if figures.delay_ms["p50"] > FULL_DELAY_MS:
                break
    if options.plot:
        from benchmarks.plot import plot_delay

        plot_delay(points, options.plot)


async def memory(rig, http, options):
    """5,000 games of 80 plies on 10,000 sockets; then the same games finished. Players' own records are left out."""
    server, games = rig.arbiter("--archive-after", "1h"), 5_000
    empty_bytes = resident_bytes(server)
    tables = [Table([server.url], line) for line in make_lines(games, 80)]
    await in_batches(table.sign_up for table in tables)
    signed_up_bytes = rig.redis_bytes()
    await in_batches(table.sit_down for table in tables)
    for first in range(0, games, 500):
        await measure([server], tables[first : first + 500], 80)
    print(f"service: {(resident_bytes(server) - empty_bytes) / games / 1024:.1f} KiB a live game")
    print(f"Redis: {(rig.redis_bytes() - signed_up_bytes) / games / 1024:.2f} KiB a live game")
    await in_batches(table.resign for table in tables)
    for table in tables:
        table.leave()
    await asyncio.sleep(10)  # for settling, and for the subscriptions to end
    print(f"Redis: {(rig.redis_bytes() - signed_up_bytes) / games / 1024:.2f} KiB a finished game")
    with rig.redis.client() as client:
        record_bytes = median(client.memory_usage(key) for key in client.scan_iter("*:game:*", count=1_000))
    print(f"Redis: {record_bytes / 1024:.2f} KiB of that is the game's own key")
    rig.expire_everything()
    await asyncio.sleep(1)
    lasting_bytes = rig.redis_bytes() - signed_up_bytes
    print(f"Redis: {lasting_bytes / games / 1024:.2f} KiB once its room has expired")


async def spectators(rig, http, options):
    """One game at five moves a second, alone and before 2,000 spectators."""
    servers = [rig.arbiter()]
    async with seated(servers, 1, 200) as tables:
        print(f"alone: {(await measure(servers, tables, 100, moves_per_s=5))[0].delay_ms}")
        context = multiprocessing.get_context("spawn")
        watching = context.Event()
        crowd = context.Process(target=watch_in_a_crowd, args=(servers[0].url, tables[0].game_id, watching))
        crowd.start()
        await asyncio.to_thread(watching.wait, 60)
        print(f"with 2,000 spectators: {(await measure(servers, tables, 100, moves_per_s=5))[0].delay_ms}")
        await asyncio.to_thread(crowd.join)
        assert crowd.exitcode == 0, "a spectator missed the last move"


def watch_in_a_crowd(url, game_id, watching):
    """In a process of its own and at low priority, so that its reading is not taken for the players' delay."""

    async def join(http):
        socket = await Guest(http, url).connect()
        await socket.send_json({"type": "watch", "game_id": game_id})
        await socket.receive()
        return asyncio.create_task(follow(socket))

    async def follow(socket):
        while '"ply":200,' not in await socket.receive_str():
            pass

    async def watch():
        async with asyncio.timeout(120), contextlib.AsyncExitStack() as stack:
            sessions = [await stack.enter_async_context(session_at_new_address()) for _ in range(100)]
            following = await in_batches(partial(join, session) for session in sessions * 20)
            watching.set()
            await asyncio.gather(*following)

    os.nice(19)
    allow_many_sockets()
    uvloop.run(watch())


async def seekers(rig, http, options):
    """10,000 sockets seek at once, until each has its game."""
    server = rig.arbiter()

    async def connect(session):
        socket = await (await Guest(session, server.url).sign_up()).connect()
        return socket, asyncio.create_task(await_game(socket))

    async def await_game(socket):
        while (message := await socket.receive_json())["type"] != "game_started":
            assert message["type"] != "error", message

    sessions = [session_at_new_address() for _ in range(100)]
    players = await in_batches(partial(connect, session) for session in sessions * 100)
    started_s = time.monotonic()
    for socket, _ in players:
        await socket.send_json({"type": "seek", "time_control": "3+2"})
    await asyncio.wait_for(asyncio.gather(*(waiting for _, waiting in players)), 60)
    print(f"10,000 seekers all had their games after {time.monotonic() - started_s:.1f} s")
    await asyncio.gather(*(session.close() for session in sessions))


async def promptness(rig, http, options):
    """From the second seek to its game, and from a clock's zero to its flag, with nobody connected."""
    server, pairing_ms, flags = rig.arbiter(), [], []
    for _ in range(50):
        guests = [await Guest(http, server.url).sign_up() for _ in range(2)]
        for guest, wait_s in zip(guests, (0, 5), strict=True):
            started_s = time.monotonic()
            await guest.call("POST", f"/v1/seek?wait={wait_s}", {"time_control": "3+2"})
        pairing_ms.append(1000 * (time.monotonic() - started_s))
        game = await guest.call("POST", "/v1/games", {"mode": "local", "time_control": "0.05+0"})
        for move in ("e4", "e5"):
            event = await guest.call("POST", f"/v1/games/{game['id']}/moves", {"move": move})
        flags.append((game["id"], event["clock"]["at"] + event["clock"]["white_ms"]))
    await asyncio.sleep(4)
    late_ms = [
        (await guest.call("GET", f"/v1/games/{name}"))["clock"]["at"] - zero_ms for name, zero_ms in flags
    ]
    print(f"paired after {median(pairing_ms):.0f} ms, at worst {max(pairing_ms):.0f} ms")
    stored_ms = 1000 * server.metric("arbiter_flag_delay_seconds_sum") / len(flags)
    print(f"flags: taken up {max(late_ms)} ms late at worst, and ruled on {stored_ms:.0f} ms late on average")


async def computers(rig, http, options):
    """200 games at 1,000 moves/s, alone and while the computer plays both its turns and 50 games at level 10."""
    servers = [rig.arbiter()]
    async with seated(servers, 200, 120) as tables:
        print(f"alone: {(await measure(servers, tables, 50, moves_per_s=1_000))[0].delay_ms}")
        middlegame = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/P3BPPP/R1BQ1RK1 w - - 0 9"
        for _ in range(50):
            guest = await Guest(http, servers[0].url).sign_up()
            await guest.call(
                "POST", "/v1/games", {"mode": "computer", "color": "black", "level": 10, "fen": middlegame}
            )
        figures, _ = await measure(servers, tables, 50, moves_per_s=1_000)
        thought = servers[0].metric("arbiter_engine_think_seconds_count")
        print(f"while the computer thought about {thought:.0f} of 50 games: {figures.delay_ms}")


async def idle(rig, http, options):
    server = rig.arbiter()
    await asyncio.sleep(3)
    before_s = cpu_s(server), cpu_s(rig.redis)
    await asyncio.sleep(20)
    print(
        f"idle: {(cpu_s(server) - before_s[0]) / 20:.2%} of a core, and Redis {(cpu_s(rig.redis) - before_s[1]) / 20:.2%}"
    )


SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        pace,
        capacity,
        over_http,
        long_polls,
        silent,
        throughput,
        length,
        crowding,
        delay,
        memory,
        spectators,
        seekers,
        promptness,
        computers,
        idle,
    )
}


async def run(scenario, options):
    with Rig(options.program.absolute()) as rig:
        async with client_session() as http:
            await scenario(rig, http, options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenarios", nargs="*", metavar="SCENARIO", help=f"by default all: {', '.join(SCENARIOS)}"
    )
    parser.add_argument("--program", type=Path, default=ARBITER, help="the `arbiter` to measure")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--plot", type=Path, help="where `delay` draws its plot; needs matplotlib")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"no scenario is called {unknown.pop()}")
    allow_many_sockets()
    subprocess.run([options.program, "--version"], check=True)
    gc.disable()  # a collection here would show as the server's delay
    for name in options.scenarios or SCENARIOS:
        print(f"\n== {name}", flush=True)
        uvloop.run(run(SCENARIOS[name], options))
        gc.collect()


if __name__ == "__main__":
    main()
