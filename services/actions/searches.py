"""The operator's searches among all games and all players."""

import asyncio
from collections.abc import AsyncIterator

from games.game import Game
from services.players.lookup import find_all
from store.archive_values import Search
from store.archiving.game_search import GameSearch, GameStatus
from store.players.memberships import Memberships
from store.players.records import Player, Players
from store.players.search import Position, find_players, matching
from store.transport.database import Database

_MOST_LOOKED_AT = 500  # One page looks at no more games than this, however few of them match.
_MOST_MEMBERS_LOOKED_AT = 200
_MOST_PLIES_A_PAGE = 30_000  # An answer is encoded in one step, which must stay short.


async def page_of_games(
    game_search: GameSearch, search: Search, status: GameStatus | None, cursor: str | None, limit: int
) -> tuple[list[Game], str | None]:
    """Returns a page of games, newest first, and the cursor of the next page if there is one.

    A page may be short or empty even though another follows it.
    """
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
    """Yields the games that match, newest first."""
    async for _, game in game_search.candidates(search, status):
        if game is not None:
            yield game


async def page_of_players(
    database: Database, players: Players, text: str, start: Position | None, limit: int
) -> tuple[list[Player], Position | None]:
    """Returns a page of players who match `text`, and where the next page starts if there is one.

    The player with exactly that id comes first. A page may be short or empty even though another follows it.
    """
    text = " ".join(text.split())
    exact = await players.find(text) if text and start is None else None
    first = [exact] if exact else []
    ids, position = await find_players(database, text, start or Position(), limit - len(first))
    others = await asyncio.gather(*(players.find(player_id) for player_id in ids if player_id != text))
    return [*first, *filter(None, others)], position


async def page_of_members(
    database: Database,
    players: Players,
    memberships: Memberships,
    group_id: str,
    text: str,
    after_id: str | None,
    limit: int,
) -> tuple[list[Player], str | None]:
    """Returns a page of a group's members who match `text`, and the id that the next page follows, if any.

    With a `text`, a page may be short or empty even though another follows it.
    """
    text = " ".join(text.split())
    most = _MOST_MEMBERS_LOOKED_AT if text else limit
    found = await memberships.members(group_id, after_id, most + 1)
    matches = await matching(database, found[:most], text)
    last_id = matches[limit - 1] if len(matches) > limit else found[most - 1] if len(found) > most else None
    return await find_all(players, matches[:limit]), last_id
