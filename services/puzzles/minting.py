"""Minting the puzzles of the days after the shipped stock, long before they are needed."""

import asyncio
import secrets
from datetime import date, timedelta

import structlog

from engine.puzzles import mint_puzzle
from services.process.children import Children
from services.puzzles.daily import DAYS_BACK, first_unstocked_day
from services.puzzles.stock import stock
from store.puzzles import Puzzles

DAYS_AHEAD = 90
_BUSY_WAIT_S = 1.0
log = structlog.get_logger()


def days_to_mint(today: date, minted: set[str]) -> list[date]:
    """Nearest to today comes first, for a deployment that starts after the stock has run out."""
    days = (today + timedelta(days=offset) for offset in sorted(range(-DAYS_BACK, DAYS_AHEAD + 1), key=abs))
    return [day for day in days if day >= first_unstocked_day() and day.isoformat() not in minted]


async def mint_for(puzzles: Puzzles, children: Children, day: date) -> None:
    """Any number of processes may try at once: the first puzzle stored for a day stays."""
    stocked = {puzzle.diagram for puzzle in stock()}
    while await puzzles.find(day.isoformat()) is None:
        if children.callers:  # The computer's turns in games go first.
            await asyncio.sleep(_BUSY_WAIT_S)
            continue
        puzzle = await children.call(mint_puzzle, secrets.randbits(48))
        if puzzle is not None and puzzle.diagram not in stocked:
            await puzzles.add(day.isoformat(), puzzle.diagram, puzzle.to_line())
    log.info("puzzle_minted", day=day.isoformat())
