"""Whether a service's memory levels off: `python -m benchmarks.soak`. Linux only.

New guests keep arriving, play one game on new sockets, and leave. Small tournaments are held beside them.
"""

import argparse
import asyncio
import contextlib
import time
from collections import Counter
from pathlib import Path

import uvloop

from benchmarks.rig import Rig, cpu_s, resident_bytes
from services.bench.lines import make_lines
from services.errors import CannotStart
from services.process.open_files import allow_many_sockets
from tests.support import throng
from tests.support.clients import Client
from tests.support.processes import ARBITER
from tests.support.tournaments import Event

TABLES, PLIES, THINK_S = 400, 40, 1
CLUBS, ENTRANTS = ("swiss", "round_robin") * 2, 4
REPORTS = 12


async def again_and_again(work, *arguments):
    """A server that is behind puts off new games and tournaments, and people then try again."""
    while True:
        try:
            await work(*arguments)
        except (AssertionError, CannotStart) as error:
            if "too busy for a new game" not in str(error):
                raise
            await asyncio.sleep(1)


async def play_a_game(server, line, counts):
    table = throng.Table([server.url], line)
    try:
        await throng.seat([table])
        figures = await throng.play([table], PLIES, throng.Burst(think_s=THINK_S))
        assert not figures.failures, figures
        await table.resign()
    finally:
        table.leave()
    counts.update(games=1, moves=figures.moves)


async def hold_a_tournament(server, system, counts):
    async with throng.session_at_new_address() as http:
        rounds = {"rounds": ENTRANTS - 1} if system == "swiss" else {}
        event = await Event.create(Client(http, server.url), system, ENTRANTS, **rounds)
        watcher = await event.organiser.socket()
        await watcher.do("watch_tournament", tournament_id=event.id)
        await event.do("start")
        for number in range(1, ENTRANTS):
            await asyncio.sleep(1)
            counts.update(games=len(await event.play_round(number)))
        await event.end()
        await event.points()
        await watcher.close()
    counts.update(tournaments=1)


async def soak(server, minutes):
    counts, started_s = Counter(), time.monotonic()
    print("| Minutes | Games | Tournaments | Moves | Of a core | Memory, MiB |\n|--:|--:|--:|--:|--:|--:|")
    async with asyncio.TaskGroup() as group:
        load = [
            group.create_task(again_and_again(hold_a_tournament, server, system, counts)) for system in CLUBS
        ]
        for line in make_lines(TABLES, PLIES):
            load.append(group.create_task(again_and_again(play_a_game, server, line, counts)))
            await asyncio.sleep(PLIES * THINK_S / TABLES)
        for report in range(1, REPORTS + 1):
            before_s, since_s = cpu_s(server), time.monotonic()
            await asyncio.sleep(started_s + 60 * minutes * report / REPORTS - since_s)
            share = (cpu_s(server) - before_s) / (time.monotonic() - since_s)
            print(
                f"| {minutes * report / REPORTS:.0f} | {counts['games']:,} | {counts['tournaments']:,}"
                f" | {counts['moves']:,} | {share:.0%} | {resident_bytes(server) / 2**20:.0f} |",
                flush=True,
            )
        for task in load:
            task.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ARBITER, help="the `arbiter` to measure")
    parser.add_argument("--minutes", type=float, default=60)
    options = parser.parse_args()
    allow_many_sockets()
    with Rig(options.program.absolute()) as rig, contextlib.suppress(KeyboardInterrupt):
        server = rig.arbiter("--archive-after", "1m")
        uvloop.run(soak(server, options.minutes))
        raise SystemExit("\n".join(map(str, server.errors()[:5])) or None)


if __name__ == "__main__":
    main()
