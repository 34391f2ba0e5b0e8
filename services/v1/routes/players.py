"""Players."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.errors import Refusal
from games.game import Game
from games.pgn import game_pgn
from games.view_types import GameView
from games.views import game_view
from services.players.names import name_or_guest, tidy_name
from services.routing.calls import Call
from services.routing.streams import streaming
from services.v1 import wire
from services.v1.game_pages import GamesPage, SummariesPage, page_of, summaries_of
from services.v1.paging import AgeCursor, Limit
from services.v1.routing import Routes
from store.players.histories import entry_of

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
    cursor: AgeCursor | None = None
    limit: Limit = 20
    turn: (
        Annotated[Literal["mine", "theirs"], Meta(description="Only active games, by who is to move")] | None
    ) = None
    view: Annotated[Literal["full", "summary"], Meta(description="A summary has no moves")] = "full"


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
            raise Refusal(
                "name_from_token", "Your name comes from your token. Change it where you signed in."
            )
        if not player.membership.may_chat:  # A name reaches other players, and so would serve as chat.
            raise Refusal("group_forbids_chat", "Your group has no chat, so you cannot change your name.")
        player = replace(player, name=tidy_name(body.name))
        await call.node.store.players.rename(player.id, player.name)
    return wire.player_view(player)


@routes("DELETE", "/v1/me")
async def delete_me(call: Call) -> wire.PlayerView:
    """Delete yourself. Live games are resigned, and past ones become anonymous."""
    await call.actions.erasure.delete_player(call.player, keeps_groups=True)
    return wire.player_view(call.player)


@routes("GET", "/v1/me/games")
async def list_my_games(call: Call, query: GamesQuery) -> GamesPage | SummariesPage:
    """List your games, newest first."""
    games = _my_games(call, query)
    if query.view == "summary":
        return await summaries_of(call, games, query.limit)

    async def view_of(game: Game) -> GameView:
        return game_view(game, call.node.store.time.now_ms(), call.player_id)

    return GamesPage(*await page_of(games, query.limit, view_of))


async def _my_games(call: Call, query: GamesQuery) -> AsyncIterator[Game]:
    if query.status != "active" and query.turn is None:
        async for game in call.node.store.finished.of_player(call.player.id, query.cursor):
            if query.status is None or game.outcome is not None:
                yield game
    elif query.status != "finished":
        for game in await call.node.play.active_games(call.player):
            turn = "mine" if game.find_side(call.player_id) == game.position.turn else "theirs"
            if query.turn in (None, turn) and (query.cursor is None or entry_of(game) < query.cursor):
                yield game


@routes("GET", "/v1/me/games.pgn", media_type="application/x-chess-pgn")
async def export_my_games(call: Call) -> web.StreamResponse:
    """Download all your games as one PGN, newest first."""
    call.node.limits.heavy_requests.take(call.player.id, 20)
    await call.node.store.finished.require_listable(call.player_id)
    headers = {"Content-Disposition": 'attachment; filename="games.pgn"'}
    async with streaming(call.request, "application/x-chess-pgn; charset=utf-8", headers) as stream:
        async for game in call.node.store.finished.of_player(call.player_id):
            await stream.write(game_pgn(game).encode())
    return stream.response
