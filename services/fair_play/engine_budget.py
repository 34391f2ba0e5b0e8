"""Shares a stated amount of engine time among screenings, the most urgent first."""

import asyncio
import contextlib
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator

_HOUR_S = 3_600
_POLL_S = 0.1


class EngineBudget:
    """No game is begun while the past hour has used up the budget."""

    def __init__(self, budget_s_an_hour: float, is_engine_busy: Callable[[], bool]) -> None:
        self._budget_s, self._is_engine_busy = budget_s_an_hour, is_engine_busy
        self._spent: deque[tuple[float, float]] = deque()  # when each game was done, and the seconds it took
        self._under_way: Counter[int] = Counter()  # the number of screenings of each rank

    @contextlib.contextmanager
    def screening(self, rank: int) -> Iterator[None]:
        """While this is open, less urgent screenings, which have a higher `rank`, wait before their next game."""
        self._under_way[rank] += 1
        try:
            yield
        finally:
            self._under_way[rank] -= 1

    async def wait_for_turn(self, rank: int) -> None:
        while self._must_wait(rank):  # noqa: ASYNC110 - the computer and reviews tell nobody when they finish
            await asyncio.sleep(_POLL_S)

    def spend(self, used_s: float) -> None:
        self._spent.append((time.monotonic(), used_s))

    def _must_wait(self, rank: int) -> bool:
        while self._spent and self._spent[0][0] < time.monotonic() - _HOUR_S:
            self._spent.popleft()
        is_outranked = any(self._under_way[more_urgent] for more_urgent in range(rank))
        return (
            is_outranked
            or self._is_engine_busy()
            or sum(used_s for _, used_s in self._spent) >= self._budget_s
        )
