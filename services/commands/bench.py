"""`arbiter bench`."""

import asyncio
import contextlib
import gc
from functools import partial
from typing import Annotated

import aiohttp
import msgspec
import uvloop
from cyclopts import Parameter, validators
from rich.console import Console
from rich.progress import Progress
from rich.table import Table as Grid

from services.bench.lines import make_lines
from services.bench.load import Figures, client_session, play_all
from services.bench.tables import Table, Tally, in_batches, lay_tables
from services.errors import CannotStart
from services.process.open_files import allow_many_sockets


def bench(
    *url: str,
    games: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=25_000))] = 200,
    plies: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=400))] = 80,
    rate: Annotated[float, Parameter(validator=validators.Number(gte=0, lte=1e6))] = 0,
    seconds: Annotated[float, Parameter(validator=validators.Number(gt=0, lte=1_800))] = 60,
    json: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Play many games on a server of your own, and report the rate of moves and their delay.

    Start that server with --no-rate-limits. Afterwards the players are deleted; their games stay, anonymous.

    Parameters
    ----------
    url
        The server, by default http://127.0.0.1:8080. With several, opponents use different ones.
    games
        How many are played at once. Each has two WebSockets.
    plies
        How many half-moves each lasts.
    rate
        Moves a second, in all games together. With 0 every player answers at once.
    seconds
        Play stops after this long.
    json
        Print JSON in place of a table.
    """
    urls = [(text if "://" in text else f"http://{text}").rstrip("/") for text in url or ["127.0.0.1:8080"]]
    allow_many_sockets()
    gc.disable()  # A collection in this process would be measured as the server's delay.
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            figures = uvloop.run(_run(urls, make_lines(games, plies), rate, seconds, progress))
    except (aiohttp.ClientError, OSError) as error:
        raise CannotStart(f"cannot play on {', '.join(urls)}: {str(error) or 'no answer'}") from None
    if json:
        print(msgspec.json.encode(figures).decode())
    else:
        Console().print(_grid(figures))
    if figures.failures:
        raise SystemExit(1)


async def _run(
    urls: list[str], lines: list[list[str]], rate: float, seconds: float, progress: Progress
) -> Figures:
    plies, tally = len(lines[0]), Tally()
    bar = progress.add_task("Seating the players", total=len(lines))

    async def seat(table: Table) -> None:
        await table.sit_down()
        progress.advance(bar)

    async with client_session() as http:
        tables = await lay_tables(http, urls, lines)
        try:
            await in_batches(partial(seat, table) for table in tables)
            progress.reset(
                bar, description="Playing", total=min(len(lines) * plies, rate * seconds or float("inf"))
            )
            playing = asyncio.create_task(play_all(tables, plies, rate, seconds, tally))
            while not (await asyncio.wait([playing], timeout=0.25))[0]:
                progress.update(bar, completed=len(tally.delays_s))
            return playing.result()
        finally:
            progress.reset(bar, description="Clearing up", total=None)
            await in_batches(table.leave for table in tables)
            # A failure to delete the players must not cost the run its figures.
            with contextlib.suppress(aiohttp.ClientError, OSError, CannotStart):
                await in_batches(
                    partial(guest.call, "DELETE", "/v1/me") for table in tables for guest in table.guests
                )


def _grid(figures: Figures) -> Grid:
    grid = Grid("Measure", "Value", box=None)
    grid.add_row("Games", f"{figures.games:,}")
    grid.add_row("Moves", f"{figures.moves:,} in {figures.seconds:.1f} s")
    grid.add_row("Moves a second", f"{figures.moves_per_s:,.0f}")
    for name, delay_ms in figures.delay_ms.items():
        grid.add_row(f"Mover to opponent, {name}", f"{delay_ms:,.1f} ms")
    grid.add_row(
        "Failures", ", ".join(f"{count} {code}" for code, count in figures.failures.items()) or "none"
    )
    return grid
