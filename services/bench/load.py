"""One bounded burst of play, and its figures."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence

import aiohttp
from msgspec import Struct

from services.bench.tables import Table, Tally

_LAST_MOVE_PATIENCE_S = 10


class Figures(Struct):
    games: int
    moves: int
    seconds: float
    moves_per_s: float
    delay_ms: dict[str, float]
    failures: dict[str, int]  # counts by cause. A failure stops its game.


def client_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(60))


async def play_all(
    tables: Sequence[Table],
    plies: int,
    moves_per_s: float = 0,
    seconds: float = 600,
    tally: Tally | None = None,
) -> Figures:
    """Plays at every table, and returns the figures. Without `moves_per_s`, players answer at once."""
    tally, started_s = tally or Tally(), time.monotonic()
    think_s = len(tables) / moves_per_s if moves_per_s else 0
    playing = []
    for table in tables:
        playing.append(asyncio.create_task(table.play(tally, plies, think_s, started_s + seconds)))
        if think_s:
            # Starting thousands of tables at once would stall this process, and pass for the server's delay.
            await asyncio.sleep(0)
    done, stuck = await asyncio.wait(playing, timeout=seconds + _LAST_MOVE_PATIENCE_S)
    took_s = time.monotonic() - started_s
    for task in done:
        task.result()
    for task in stuck:
        task.cancel()
        tally.failures.append("no answer")
    return figures_of(tally, len(tables), took_s)


def figures_of(tally: Tally, games: int, took_s: float) -> Figures:
    delays_s = sorted(tally.delays_s)
    shares = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1.0} if delays_s else {}
    return Figures(
        games=games,
        moves=len(delays_s),
        seconds=round(took_s, 3),
        moves_per_s=round(len(delays_s) / took_s, 1),
        delay_ms={
            name: round(1000 * delays_s[int(share * (len(delays_s) - 1))], 2)
            for name, share in shares.items()
        },
        failures=dict(Counter(tally.failures)),
    )
