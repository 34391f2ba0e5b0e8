"""Players."""

import asyncio
from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.errors import Refusal
from games.game import Game
from games.pgn import game_pgn
from games.rating_categories import RatingCategory
from games.view_types import GameView
from games.views import game_view
from services.edge.calls import Call
from services.edge.streams import streaming
from services.players.erasure import delete_player
from services.players.history import games_of
from services.players.names import name_or_guest, tidy_name
from services.v1 import wire
from services.v1.routing import Routes
from store.histories import entry_of

_MOST_PLIES_A_PAGE = 30_000  # an answer is encoded at one go
_PLIES_LIKE_A_CHAT_LINE = 20  # in size, for the longest line

routes = Routes()
Name = Annotated[str, Meta(examples=["Player one"])]


class SignUpRequest(wire.Request):
    name: Name | None = None


class RenameRequest(wire.Request):
    name: Name | None = None


class SignedUp(Struct):
    """The token is shown only here."""

    player: wire.PlayerView
    token: str


class GamesQuery(wire.Request):
    status: Literal["active", "finished"] | None = None
    cursor: Annotated[str, Meta(pattern=r"^[0-9a-f]{11}[A-Za-z0-9]{1,32}$")] | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 20


class GamesPage(Struct):
    """Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`."""

    games: list[GameView]
    next: str | None


class LeaderboardQuery(wire.Request):
    speed: RatingCategory = "blitz"
    limit: Annotated[int, Meta(ge=1, le=100)] = 50


class Leader(Struct):
    id: str
    name: str
    bot: bool
    rating: int
    deviation: int
    games: int


class Leaderboard(Struct):
    speed: RatingCategory
    players: list[Leader]


@routes("POST", "/v1/players", token="ignored", status=201, refuses=("guests_disabled",))
async def sign_up(call: Call, body: SignUpRequest) -> SignedUp:
    """Become a guest."""
    name = name_or_guest(body.name)
    call.node.limits.sign_ups.take(call.address)
    player, token = await call.node.auth.sign_up(name)
    return SignedUp(wire.player_view(player), token)


@routes("GET", "/v1/me")
async def get_me(call: Call) -> wire.PlayerView:
    """Read your name and ratings."""
    return wire.player_view(call.player)


@routes("PATCH", "/v1/me", refuses=("not_allowed",))
async def rename_me(call: Call, body: RenameRequest) -> wire.PlayerView:
    """Change your name. Games that have begun keep the old one."""
    player = call.player
    if body.name is not None and tidy_name(body.name) != player.name:
        if call.identity and call.identity.is_named_by_token:
            raise Refusal("not_allowed", "Your name comes from your token. Change it where you signed in.")
        player = replace(player, name=tidy_name(body.name))
        await call.node.store.players.rename(player.id, player.name)
    return wire.player_view(player)


@routes("DELETE", "/v1/me")
async def delete_me(call: Call) -> wire.PlayerView:
    """Delete yourself. Live games are resigned, and past ones become anonymous."""
    await delete_player(call.node.store, call.player.id)
    return wire.player_view(call.player)


@routes("GET", "/v1/me/games")
async def list_my_games(call: Call, query: GamesQuery) -> GamesPage:
    """List your games, newest first."""
    if query.status == "active":
        active = await call.node.play.active_games(call.player)
        found = [game for game in active if query.cursor is None or entry_of(game) < query.cursor]
    else:
        found = []
        async for game in games_of(call.node.store, call.player.id, query.cursor):
            if query.status is None or game.outcome is not None:
                found.append(game)
            if len(found) > query.limit:
                break
    page, views, plies = list[Game](), [], 0
    for game in found[: query.limit]:
        if (
            plies := plies + game.ply + _PLIES_LIKE_A_CHAT_LINE * len(game.chat_lines)
        ) > _MOST_PLIES_A_PAGE and page:
            break
        page.append(game)
        views.append(game_view(game, call.node.store.time.now_ms(), call.player_id))
        await asyncio.sleep(0)  # moves go first
    return GamesPage(views, entry_of(page[-1]) if len(found) > len(page) else None)


@routes("GET", "/v1/me/games.pgn", media_type="application/x-chess-pgn")
async def export_my_games(call: Call) -> web.StreamResponse:
    """Download all your games as one PGN, newest first."""
    call.node.limits.heavy_requests.take(call.player.id, 20)
    await call.node.store.finished.require_listable(call.player_id)
    headers = {"Content-Disposition": 'attachment; filename="games.pgn"'}
    async with streaming(call.request, "application/x-chess-pgn; charset=utf-8", headers) as stream:
        async for game in games_of(call.node.store, call.player_id):
            await stream.write(game_pgn(game).encode())
    return stream.response


@routes("GET", "/v1/leaderboard", token="ignored")
async def get_leaderboard(call: Call, query: LeaderboardQuery) -> Leaderboard:
    """List the highest rated players of one speed."""
    call.node.limits.requests_by_address.take(call.address, 20)
    leaders = []
    for player in await call.node.store.players.leaders(query.speed, query.limit):
        if query.speed in player.ratings:
            view = wire.rating_view(player.ratings[query.speed])
            leaders.append(
                Leader(player.id, player.name, player.kind == "bot", view.rating, view.deviation, view.games)
            )
    return Leaderboard(query.speed, leaders)
