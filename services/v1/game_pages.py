"""A page of a list of games."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import TypeVar

from msgspec import Struct

from games.game import Game
from games.list_views import GameSummary, game_summary
from games.view_types import GameView
from services.routing.calls import Call
from store.players.histories import entry_of

_MOST_PLIES_A_PAGE = 30_000  # A page is encoded in one step, which must not hold the loop for long.
_PLIES_LIKE_A_CHAT_LINE = 20  # The longest chat line takes as much room in an answer as this many plies.

V = TypeVar("V")


class GamesPage(Struct):
    """Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`."""

    games: list[GameView]
    next: str | None


class SummariesPage(Struct):
    """Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`."""

    games: list[GameSummary]
    next: str | None


async def page_of(
    games: AsyncIterator[Game], limit: int, show: Callable[[Game], Awaitable[V]]
) -> tuple[list[V], str | None]:
    """Returns the first page of `games`, which come newest first, and the cursor of the next page, if any."""
    views: list[V] = []
    plies, cursor = 0, None
    async for game in games:
        plies += game.ply + _PLIES_LIKE_A_CHAT_LINE * len(game.chat_lines)
        if len(views) == limit or (views and plies > _MOST_PLIES_A_PAGE):
            return views, cursor
        views.append(await show(game))
        cursor = entry_of(game)
        await asyncio.sleep(0)  # Yielding lets waiting moves go first.
    return views, None


async def summary_for(call: Call, game: Game) -> GameSummary:
    sight = await call.sight_in_list(game)
    summary = game_summary(sight.state_of(game), call.node.store.time.now_ms())
    return sight.of(summary)


async def summaries_of(call: Call, games: AsyncIterator[Game], limit: int) -> SummariesPage:
    return SummariesPage(*await page_of(games, limit, partial(summary_for, call)))
