"""Whether a service's memory levels off: `python -m benchmarks.soak`. Linux only.

New guests keep arriving, play one game on new sockets, and leave. Small tournaments are held beside them.
"""

import argparse
import asyncio
import contextlib
import itertools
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

TABLES, PLIES, THINK_S = 500, 40, 0.75
CLUBS, ENTRANTS = 6, 4
REPORTS = 12


async def keep_playing(server, line, counts):
    while True:
        table = throng.Table([server.url], line)
        try:
            await throng.seat([table])
            figures = await throng.play([table], PLIES, throng.Burst(think_s=THINK_S))
            assert not figures.failures, figures
            await table.resign()
            counts.update(games=1, moves=figures.moves)
        except CannotStart as refusal:
            if "too busy for a new game" not in str(refusal):
                raise
            await asyncio.sleep(1)
        finally:
            table.leave()


async def keep_holding_tournaments(server, counts):
    for system in itertools.cycle(("swiss", "round_robin")):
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
        load = [group.create_task(keep_holding_tournaments(server, counts)) for _ in range(CLUBS)]
        for line in make_lines(TABLES, PLIES):
            load.append(group.create_task(keep_playing(server, line, counts)))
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
