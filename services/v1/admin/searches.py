"""Admin searches."""

import asyncio
import re
from dataclasses import astuple
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from games.entries import Mode
from games.pgn import game_pgn
from games.view_types import GameView
from services.actions import searches
from services.edge.admin_keys import not_for_moderators
from services.edge.instants import bound_ms
from services.players.group_ids import checked_group_id
from services.routing.calls import Call
from services.v1 import paging, wire
from services.v1.admin.downloads import download
from services.v1.admin.games import operators_view
from services.v1.admin.players import AdminPlayerView, admin_player_view
from services.v1.routing import Routes
from store.archive_values import Search
from store.archiving.game_search import GameStatus
from store.players.groups import Group
from store.players.search import Position

_POSITION = re.compile(r"[0-9]{1,3}-[0-9]{1,19}-[0-9]{1,6}")

routes = Routes()


class GameFilter(wire.Request, kw_only=True):
    player: Annotated[str, Meta(max_length=255, description="A player's id")] | None = None
    status: Annotated[GameStatus, Meta(description="By default both")] | None = None
    group: wire.GroupId | None = None
    mode: Mode | None = None
    tournament: Annotated[str, Meta(max_length=64, description="A tournament's id")] | None = None
    since: Annotated[int, Meta(ge=0, description="Begun at or after this, in Unix milliseconds")] | None = (
        None
    )
    until: Annotated[int, Meta(ge=0, description="Begun before this, in Unix milliseconds")] | None = None

    @property
    def search(self) -> Search:
        """The search that this filter asks for. Raises Refusal for an instant in the wrong unit."""
        return Search(
            player_id=self.player,
            mode=self.mode,
            tournament_id=self.tournament,
            group_id=self.group and checked_group_id(self.group, "group"),
            since_ms=bound_ms(self.since, "since"),
            until_ms=bound_ms(self.until, "until"),
        )


class AdminGamesQuery(GameFilter, kw_only=True):
    cursor: paging.AgeCursor | None = None
    limit: paging.Limit = 20


class AdminGames(Struct):
    """Pass `next` as `cursor` until it is null. A page may be short of `limit`, or empty."""

    games: list[GameView]
    next: str | None


class AdminPlayersQuery(wire.Request, kw_only=True):
    q: Annotated[str, Meta(max_length=255, description="A part of a name or an id, in any case")] = ""
    group: wire.GroupId | None = None
    cursor: paging.Cursor | None = None
    limit: paging.Limit = 20


class AdminPlayers(Struct):
    """Pass `next` as `cursor` until it is null. A page may be short of `limit`, or empty."""

    players: list[AdminPlayerView]
    next: str | None


@routes("GET", "/v1/admin/games", token="admin", for_moderators=True, refuses=("needs_database",))
async def admin_list_games(call: Call, query: AdminGamesQuery) -> AdminGames:
    """Search all games, live or finished, newest first."""
    store = call.node.store
    if query.group is not None:
        await _group_called(call, query.group)
    games, cursor = await searches.page_of_games(
        store.game_search, query.search, query.status, query.cursor, query.limit
    )
    views = []
    for game in games:
        views.append(operators_view(call, game))
        await asyncio.sleep(0)  # Yielding lets waiting moves go first.
    return AdminGames(views, cursor)


@routes(
    "GET",
    "/v1/admin/games.pgn",
    token="admin",
    media_type="application/x-chess-pgn",
    refuses=("needs_database",),
)
async def admin_export_games(call: Call, query: GameFilter) -> web.StreamResponse:
    """Download all games that fit as one PGN, newest first."""
    if query.group is not None:
        await _group_called(call, query.group)
    games = searches.all_games(call.node.store.game_search, query.search, query.status)
    pieces = (game_pgn(game).encode() async for game in games)
    return await download(call, pieces, "application/x-chess-pgn; charset=utf-8", "games.pgn")


@routes("GET", "/v1/admin/players", token="admin", for_moderators=True)
async def admin_find_players(call: Call, query: AdminPlayersQuery) -> AdminPlayers:
    """Find players by name or id, in no order. One request looks through about 10,000 keys, or 200 members."""
    if query.group is not None:
        return await page_of_members(call, query.group, query.q, query.cursor, query.limit)
    if query.cursor and not _POSITION.fullmatch(query.cursor):
        raise paging.bad_cursor()
    start = Position(*map(int, query.cursor.split("-"))) if query.cursor else None
    players, position = await searches.page_of_players(
        call.node.store.database, call.node.store.players, query.q, start, query.limit
    )
    cursor = None if position is None else "-".join(map(str, astuple(position)))
    return AdminPlayers([admin_player_view(player, call.moderator) for player in players], cursor)


async def page_of_members(
    call: Call, typed_id: str, text: str, cursor: str | None, limit: int
) -> AdminPlayers:
    store, group = call.node.store, await _group_called(call, typed_id)
    players, last_id = await searches.page_of_members(
        store.database,
        store.players,
        store.memberships,
        group.id,
        text,
        cursor and paging.place_in(cursor),
        limit,
    )
    return AdminPlayers(list(map(admin_player_view, players)), last_id and paging.cursor_of(last_id))


async def _group_called(call: Call, typed_id: str) -> Group:
    if call.moderator is not None:
        raise not_for_moderators()
    return await call.actions.grouping.get_group(typed_id)
