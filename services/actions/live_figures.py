"""What the whole deployment is doing now.

Each process reports its figures when it signs in to the roster, so they cost a move nothing.
"""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from itertools import accumulate, zip_longest

from msgspec import Struct

from games.due import Kind
from games.view_types import Instant
from services.actions.play import MOVE_BUCKETS_S, MOVE_SECONDS
from store.fleet.census import Queue, take_census
from store.fleet.roster import MoveFigures, Roster
from store.games.tally import MOVES
from store.transport.database import Database
from store.transport.time import TimeBase

_READINGS_KEPT = 5  # A reading is taken at each sign-in, so these span about 10 s.


class MoveDelay(Struct):
    """The time from taking up a move to having stored and sent it.

    A percentile is the upper bound of its histogram bucket, and is at most 2,500.
    """

    mean_ms: float
    p50_ms: float
    p99_ms: float


class LiveFigures(Struct):
    """`moves` counts the moves stored by the processes that are running now, so it falls when one stops.

    `moves_per_s` and `move_delay` cover about the last 10 s. While `complete` is false, a shard's counts are
    missing.
    """

    now: Instant
    live_games: int
    seekers: int
    processes: int
    moves: int
    moves_per_s: float
    move_delay: MoveDelay | None
    queues: dict[Kind, Queue]
    complete: bool


class MoveMeter:
    def __init__(self) -> None:
        self._readings = deque([self._reading()], maxlen=_READINGS_KEPT)

    def read(self) -> MoveFigures:
        then_s, stored_then, counts_then, sum_then_s = self._readings[0]
        self._readings.append(self._reading())
        now_s, stored, counts, sum_s = self._readings[-1]
        return MoveFigures(
            stored,
            round((stored - stored_then) / max(1.0, now_s - then_s), 2),
            tuple(now - then for now, then in zip(counts, counts_then, strict=True)),
            round((sum_s - sum_then_s) * 1000, 3),
        )

    @staticmethod
    def _reading() -> tuple[float, int, tuple[int, ...], float]:
        return time.monotonic(), int(MOVES.total), *MOVE_SECONDS.reading()


async def live_figures(database: Database, time: TimeBase, roster: Roster) -> LiveFigures:
    now_ms = time.now_ms()
    census, processes = await asyncio.gather(take_census(database, now_ms), roster.alive())
    moves = [process.moves for process in processes]
    return LiveFigures(
        now_ms,
        census.live_games,
        census.seekers,
        len(processes),
        sum(figures.stored for figures in moves),
        round(sum(figures.per_s for figures in moves), 2),
        delay_of(moves),
        census.queues,
        not census.partitions_missing,
    )


def delay_of(moves: Sequence[MoveFigures]) -> MoveDelay | None:
    buckets = zip_longest(*(figures.delay_counts for figures in moves), fillvalue=0)
    within = list(accumulate(map(sum, buckets)))
    if not (count := within[-1] if within else 0):
        return None

    def percentile_ms(share: float) -> float:
        bounds = (
            bound_s for bound_s, some in zip(MOVE_BUCKETS_S, within, strict=False) if some >= share * count
        )
        return 1000 * next(bounds, MOVE_BUCKETS_S[-1])

    mean_ms = round(sum(figures.delay_sum_ms for figures in moves) / count, 2)
    return MoveDelay(mean_ms, percentile_ms(0.5), percentile_ms(0.99))
