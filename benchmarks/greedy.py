"""What one client's worst costs the other players: `python -m benchmarks.greedy`. Linux only.

Each attack comes from a new player at a new loopback address, so it begins within the limits and ends past them.

The attacks come from the router and the list of messages, so a new route is covered by itself. The run fails on
an outage, or if the other players' 99th percentile reaches 50 ms.
"""

import argparse
import asyncio
import itertools
import multiprocessing
import os
import re
import statistics
import time
import urllib.request
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import aiohttp
import uvloop
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.rig import Rig
from services.bench.lines import make_lines
from services.process.open_files import allow_many_sockets
from tests.greedy.attacks import all_attacks
from tests.greedy.client import carry_out
from tests.greedy.ground import prepare
from tests.greedy.tournaments import plant_tournaments
from tests.support.clients import Client
from tests.support.processes import ARBITER

GOAL_MS = 50
# The window holds so many moves that one pause of the machine cannot decide the percentile.
WINDOW_S = 8
SOCKET_PLAYERS, HTTP_PLAYERS, THINKING_S = 8, 2, 0.05


async def play_on(me, over_socket, delays_ms):
    """Notes the time from sending each move to its answer."""
    line, socket = make_lines(1, 200)[0], None
    if over_socket:
        socket = await me.http.ws_connect(f"{me.url}/v1/ws", headers=me.headers)
    while True:
        game_id = await me.local_game(time_control="30+0")
        if socket:
            await socket.send_json({"type": "watch", "game_id": game_id})
        for ply, move in enumerate(line, 1):
            await asyncio.sleep(THINKING_S)
            sent_s = time.perf_counter()
            if socket:
                await socket.send_json(
                    {"type": "move", "game_id": game_id, "move": move, "ply": ply, "ref": ply}
                )
                while (answer := await socket.receive_json()).get("ref") != ply:
                    pass
                assert answer["type"] == "ok", answer
            else:
                await me.post(f"/v1/games/{game_id}/moves", {"move": move, "ply": ply})
            delays_ms.append((time.perf_counter() - sent_s) * 1000)
        await me.post(f"/v1/games/{game_id}/resign", {"color": "white"})


def _prepare(name, url, redis_url, source):
    ground = asyncio.run(prepare(url, redis_url, source))
    if "{tournament_id}" in name:
        ground.tournaments = asyncio.run(plant_tournaments(redis_url, ground.player_id))
    return ground


def _attack(name, ground, seconds):
    attack = next(attack for attack in all_attacks() if attack.name == name)
    return uvloop.run(carry_out(attack, ground, seconds))


def _counts(arbiter):
    """Outages, processor time, long steps and paced turns so far, from one reading of the metrics."""
    with urllib.request.urlopen(f"{arbiter.ops_url}/metrics") as response:
        families = text_string_to_metric_families(response.read().decode())
    samples = [sample for family in families for sample in family.samples]
    totals = {sample.name: sample.value for sample in samples}
    steps = {s.labels["le"]: s.value for s in samples if s.name == "arbiter_long_step_seconds_bucket"}
    return (
        totals["arbiter_outages_total"],
        totals["process_cpu_seconds_total"],
        steps,
        totals["arbiter_paced_turns_total"],
    )


async def measure(name, arbiter, delays_ms, during):
    """Prints a row, and returns whether it meets the goal."""
    outages, cpu_s, steps, _ = await asyncio.to_thread(_counts, arbiter)
    delays_ms.clear()
    started_s = time.monotonic()
    answers = await during()
    await asyncio.sleep(0.3)  # its hanging up is part of an attack
    taken_ms, elapsed_s = sorted(delays_ms), time.monotonic() - started_s
    outages_after, cpu_after_s, steps_after, _ = await asyncio.to_thread(_counts, arbiter)
    new_steps = {bound: steps_after[bound] - steps[bound] for bound in steps}
    longest_s = next(bound for bound in steps if new_steps[bound] == new_steps["+Inf"])
    p99_ms = taken_ms[int(0.99 * len(taken_ms))]
    told = " ".join(f"{answer}:{count}" for answer, count in sorted((answers or {}).items()) if count)
    print(
        f"| {name} | {statistics.median(taken_ms):.1f} | {p99_ms:.1f} | {outages_after - outages:.0f} "
        f"| {(cpu_after_s - cpu_s) / elapsed_s:.0%} | {float(longest_s) * 1000:.0f} | {told} |",
        flush=True,
    )
    return p99_ms < GOAL_MS and outages_after == outages


async def calm_down(arbiter):
    """Waits, within reason, until what the last attack left behind is done."""
    for _ in range(40):
        *_, turns = await asyncio.to_thread(_counts, arbiter)
        await asyncio.sleep(0.5)
        if (await asyncio.to_thread(_counts, arbiter))[-1] - turns < 10:
            return


async def run(options, redis, arbiter, greedy):
    loop, delays_ms, missed = asyncio.get_running_loop(), [], []
    names = [attack.name for attack in all_attacks() if re.search(options.only, attack.name)]
    sources = (f"127.0.{1 + number // 250}.{1 + number % 250}" for number in itertools.count())
    async with aiohttp.ClientSession() as http:
        players = [
            asyncio.create_task(
                play_on(await Client(http, arbiter.url).guest(), number < SOCKET_PLAYERS, delays_ms)
            )
            for number in range(SOCKET_PLAYERS + HTTP_PLAYERS)
        ]
        print(
            "| Attack | Others' median, ms | p99, ms | Outages | Server's CPU | Longest step is under, ms | Answers |"
        )
        print("|---|---|---|---|---|---|---|")
        await measure("None", arbiter, delays_ms, lambda: asyncio.sleep(options.seconds))
        for name, source in zip(names, sources, strict=False):
            ground = await loop.run_in_executor(greedy, _prepare, name, arbiter.url, redis.url, source)
            ground.source = "127.0.0.1" if options.same_address else source

            await calm_down(arbiter)

            def attack(name=name, ground=ground):
                return loop.run_in_executor(greedy, _attack, name, ground, options.seconds)

            if not await measure(name, arbiter, delays_ms, attack):
                missed.append(name)
            for player in players:
                if player.done():
                    player.result()  # a player who was refused ends the run
        for player in players:
            player.cancel()
    print(f"{len(names)} attacks. An outage, or a p99 of {GOAL_MS} ms or more: {', '.join(missed) or 'none'}")
    return bool(missed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ARBITER, help="the `arbiter` to measure")
    parser.add_argument("--seconds", type=float, default=WINDOW_S, help="for each attack")
    parser.add_argument("--only", default="", help="a regular expression for the attacks' names")
    parser.add_argument("--same-address", action="store_true", help="attack from the other players' address")
    parser.add_argument("--nice", type=int, default=5, help="the greedy client's niceness")
    options = parser.parse_args()
    allow_many_sockets()
    with Rig(options.program.resolve()) as rig:
        redis, arbiter = rig.redis, rig.arbiter("--pools", "any")
        # It gives way to the other players' clients, whose delays would otherwise count as the server's.
        greedy = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os.nice, (options.nice,))
        has_missed = uvloop.run(run(options, redis, arbiter, rig.enter_context(greedy)))
        for error in (errors := arbiter.errors())[:5]:
            print("The server logged:", error)
    raise SystemExit(has_missed or bool(errors))


if __name__ == "__main__":
    main()
