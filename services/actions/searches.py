"""What the operator looks for, among all games and all players."""

import asyncio
from collections.abc import AsyncIterator

from games.game import Game
from store.archive_values import Search
from store.archiving.game_search import GameSearch, GameStatus
from store.players.records import Player, Players
from store.players.search import Position, find_players
from store.transport.database import Database

_MOST_LOOKED_AT = 500  # for one page, however few of them fit
_MOST_PLIES_A_PAGE = 30_000  # an answer is encoded at one go


async def page_of_games(
    game_search: GameSearch, search: Search, status: GameStatus | None, cursor: str | None, limit: int
) -> tuple[list[Game], str | None]:
    """Newest first, with the cursor of the next page. A page that has one may be short, or empty."""
    page: list[Game] = []
    looked_at = plies = 0
    async for entry, game in game_search.candidates(search, status, cursor):
        is_full = len(page) == limit or plies > _MOST_PLIES_A_PAGE
        if (is_full and game is not None) or looked_at == _MOST_LOOKED_AT:
            return page, cursor
        cursor, looked_at = entry, looked_at + 1
        if game is not None:
            page.append(game)
            plies += game.ply
    return page, None


async def all_games(
    game_search: GameSearch, search: Search, status: GameStatus | None
) -> AsyncIterator[Game]:
    """Newest first, one at a time."""
    async for _, game in game_search.candidates(search, status):
        if game is not None:
            yield game


async def page_of_players(
    database: Database, players: Players, text: str, start: Position | None, limit: int
) -> tuple[list[Player], Position | None]:
    """The player of exactly that id comes first. A page that has a next one may be short, or empty."""
    text = " ".join(text.split())
    exact = await players.find(text) if text and start is None else None
    first = [exact] if exact else []
    ids, position = await find_players(database, text, start or Position(), limit - len(first))
    others = await asyncio.gather(*(players.find(player_id) for player_id in ids if player_id != text))
    return [*first, *filter(None, others)], position
