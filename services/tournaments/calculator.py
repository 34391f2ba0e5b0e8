"""Pairing and tie-breaks, which can take minutes, in child processes."""

from collections.abc import Callable
from typing import TypeVar

import structlog

from runtime.errors import Unavailable
from services.process.children import ChildDied, Children
from tournaments.systems.interface import Calculation

_LARGE_FIELD = 100
# A small field takes under a second, so a child that is silent for this long has frozen.
_SMALL_TIMEOUT_S = 30
_LARGE_TIMEOUT_S = 120

T = TypeVar("T")
log = structlog.get_logger()


class ChildCalculator:
    """Large tournaments have a child of their own, so that a club's round never waits behind one."""

    def __init__(self) -> None:
        self._for_small = Children(1, _SMALL_TIMEOUT_S)
        self._for_large = Children(1, _LARGE_TIMEOUT_S, timeout_grows=True)

    async def answer(self, asked: Calculation[T] | T) -> T:
        return await self._call(asked.competitors, asked.work) if isinstance(asked, Calculation) else asked

    async def write(self, players: int, report: Callable[[], str]) -> str:
        """A long report would hold up moves, so a child writes it, and `report` must be picklable."""
        return await self._call(players, report) if players > _LARGE_FIELD else report()

    async def close(self) -> None:
        await self._for_small.close()
        await self._for_large.close()

    async def _call(self, players: int, work: Callable[[], T]) -> T:
        try:
            return await (self._for_large if players > _LARGE_FIELD else self._for_small).call(work)
        except ChildDied as error:
            log.warning("tournament_child_died", players=players)
            # `Unavailable` makes due work try again at once, and tells a client to do the same.
            raise Unavailable(str(error)) from None
