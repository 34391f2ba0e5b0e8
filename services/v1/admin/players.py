"""Admin players."""

from typing import Annotated, Any

import msgspec
from aiohttp import web
from msgspec import UNSET, Meta, Struct, UnsetType, structs

from clocks.time_control import DAY_MS
from games.rating_categories import RatingCategory
from games.ratings import MAX_DEVIATION, MIN_DEVIATION, GivenRating
from games.view_types import Instant
from services.actions import users
from services.personal_data.export_types import PlayerExport
from services.players.group_ids import checked_group_ids
from services.players.lookup import get_player
from services.players.metadata import encoded_metadata
from services.players.names import tidy_name
from services.players.tokens import require_player_id
from services.routing.calls import Call
from services.v1 import wire
from services.v1.admin.downloads import download
from services.v1.routing import Routes
from store.players.records import Player
from store.players.users import UserChange

routes = Routes()
RatingPoints = Annotated[int, Meta(ge=0, le=4_000, examples=[1_800])]


class RatingRequest(wire.Request, kw_only=True):
    """What is left out stays as it is. A new rating has a `deviation` of 150."""

    rating: RatingPoints
    deviation: Annotated[int, Meta(ge=int(MIN_DEVIATION), le=int(MAX_DEVIATION))] | None = None
    games: Annotated[int, Meta(ge=0, le=10_000_000)] | None = None


class UserRequest(wire.Request, kw_only=True):
    """What is left out stays as it is. `groups` replaces all of the player's, and a null `metadata` removes it.

    `ratings` are by speed, or `chess960`. A rating that is given just as it was last time changes nothing, so
    a repeat never undoes a game's effect.
    """

    name: Annotated[str, Meta(examples=["Player one"])] | None = None
    ratings: dict[RatingCategory, RatingPoints | RatingRequest] | None = None
    groups: list[wire.GroupId] | None = None
    metadata: dict[str, Any] | UnsetType | None = UNSET

    def change_of(self, player_id: str) -> UserChange:
        """Checks and tidies the request. Raises Refusal."""
        require_player_id(player_id)
        ratings = {
            speed: GivenRating(given) if isinstance(given, int) else GivenRating(*structs.astuple(given))
            for speed, given in (self.ratings or {}).items()
        }
        return UserChange(
            player_id,
            None if self.name is None else tidy_name(self.name),
            ratings,
            None if self.groups is None else checked_group_ids(self.groups),
            None if self.metadata is UNSET else encoded_metadata(self.metadata),
        )


class TokenRequest(wire.Request, kw_only=True):
    """By default a token lasts 30 days."""

    ttl_ms: Annotated[int, Meta(ge=1, le=3_650 * DAY_MS)] | None = None


class IssuedToken(Struct):
    """The token is shown only here."""

    token: str
    expires_at: Instant


class AdminPlayerView(wire.PlayerView, kw_only=True):
    """A player, with what only the operator is told. A moderator gets neither `groups` nor `metadata`."""

    created_at: Instant
    guest: bool
    banned: bool
    groups: list[str] | UnsetType = UNSET
    metadata: dict[str, Any] | UnsetType | None = UNSET


def admin_player_view(player: Player, moderator: str | None = None) -> AdminPlayerView:
    public = structs.asdict(wire.player_view(player))
    view = AdminPlayerView(
        **public, created_at=player.created_ms, guest=player.is_guest, banned=player.banned
    )
    if moderator is None:
        view.groups, view.metadata = sorted(player.membership.groups), msgspec.json.decode(player.metadata)
    return view


@routes("PUT", "/v1/admin/players/{player_id}", token="admin")
async def admin_put_player(call: Call, body: UserRequest) -> AdminPlayerView:
    """Register a user of your app, or change them. With JWTs, the id is their `sub`."""
    return admin_player_view(
        await call.actions.registering.register_user(body.change_of(call.path("player_id")))
    )


@routes("GET", "/v1/admin/players/{player_id}", token="admin", for_moderators=True)
async def admin_get_player(call: Call) -> AdminPlayerView:
    """Read any player."""
    return admin_player_view(
        await get_player(call.node.store.players, call.path("player_id")), call.moderator
    )


@routes("GET", "/v1/admin/players/{player_id}/export", token="admin", answer=PlayerExport)
async def admin_export_player(call: Call) -> web.StreamResponse:
    """Download all that is stored about a player, banned or not, to hand to them."""
    pieces = call.actions.app_users.export_user(call.path("player_id"))
    return await download(call, pieces, "application/json", "player.json")


@routes("DELETE", "/v1/admin/players/{player_id}", token="admin")
async def admin_delete_player(call: Call) -> AdminPlayerView:
    """Delete a player, banned or not. Live games are resigned, and past ones become anonymous."""
    return admin_player_view(await call.actions.app_users.delete_user(call.path("player_id")))


@routes("POST", "/v1/admin/players/{player_id}/tokens", token="admin", status=201)
async def admin_issue_token(call: Call, body: TokenRequest) -> IssuedToken:
    """Make a token for a player. Their other tokens stay good, up to 100."""
    ttl_ms = body.ttl_ms or users.TOKEN_TTL_MS
    return IssuedToken(*await call.actions.app_users.issue_token(call.path("player_id"), ttl_ms))


@routes("DELETE", "/v1/admin/players/{player_id}/tokens", token="admin")
async def admin_revoke_tokens(call: Call) -> AdminPlayerView:
    """Sign a player out everywhere: all their tokens and JWTs so far end, and their connections.

    No game ends.
    """
    return admin_player_view(await call.actions.app_users.revoke_tokens(call.path("player_id")))
