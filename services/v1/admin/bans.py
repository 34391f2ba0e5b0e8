"""Admin bans."""

from typing import Annotated

from msgspec import Meta, Struct

from games.view_types import Instant
from services.actions.bans import Banning
from services.edge.instants import given_ms
from services.players.lookup import names_of
from services.routing.calls import Call
from services.v1 import paging, wire
from services.v1.routing import Routes
from store.app_events.types.safety import BanScope
from store.players.bans import Ban
from store.store import Store

routes = Routes()


class BanRequest(wire.Request):
    """The player is shown the `reason`. Without `until` the ban lasts until it is lifted."""

    scope: BanScope = "all"
    reason: Annotated[str, Meta(examples=["Abuse in chat"])] | None = None
    until: Instant | None = None


class BansQuery(paging.PageQuery):
    player: Annotated[str, Meta(max_length=255, description="Only this player's")] | None = None


class BanView(Struct):
    """`id` is the player's.

    `name` is null while they have no account. `created_at` is null for a very old ban.
    """

    id: str
    name: str | None
    scope: BanScope
    reason: str | None
    until: Instant | None
    created_at: Instant | None
    moderator: str | None


class BansPage(Struct):
    bans: list[BanView]
    next: str | None


class LiftedBan(Struct):
    id: str
    was_banned: bool


@routes("PUT", "/v1/admin/bans/{player_id}", token="admin", for_moderators=True)
async def admin_set_ban(call: Call, body: BanRequest) -> BanView:
    """Ban a player from everything, from chat, or from rated play. It may precede their account, and outlives it.

    A ban from everything ends their connections, seek, rooms and challenges, and resigns their games. With
    `rated` they play on unrated, and leave the leaderboards.
    """
    until_ms = given_ms(body.until, "until")
    ban = await call.actions.banning.set_ban(
        call.path("player_id"), body.scope, body.reason, until_ms, call.moderator
    )
    return (await _views(call.node.store, [ban]))[0]


@routes("DELETE", "/v1/admin/bans/{player_id}", token="admin", for_moderators=True)
async def admin_lift_ban(call: Call) -> LiftedBan:
    """Lift a player's ban."""
    return LiftedBan(
        call.path("player_id"), await call.node.store.players.unban(call.path("player_id"), call.moderator)
    )


@routes("GET", "/v1/admin/bans", token="admin", for_moderators=True)
async def admin_list_bans(call: Call, query: BansQuery) -> BansPage:
    """List the bans that are in force, by player id."""
    store = call.node.store
    if query.player is None:
        return await page_of_bans(store, call.actions.banning, query)
    ban = await store.bans.find(query.player)
    return BansPage(await _views(store, [ban] if ban and not ban.has_ended(call.now_ms) else []), None)


async def page_of_bans(store: Store, banning: Banning, query: paging.PageQuery) -> BansPage:
    found = await banning.list_bans(query.cursor and paging.place_in(query.cursor), query.limit + 1)
    page = found[: query.limit]
    views = await _views(store, [ban for ban in page if not ban.has_ended(store.time.now_ms())])
    return BansPage(views, paging.cursor_of(page[-1].player_id) if len(found) > len(page) else None)


async def _views(store: Store, bans: list[Ban]) -> list[BanView]:
    names = await names_of(store.players, [ban.player_id for ban in bans])
    return [
        BanView(
            ban.player_id,
            names.get(ban.player_id),
            ban.scope,
            ban.reason,
            ban.until_ms,
            ban.created_ms,
            ban.moderator,
        )
        for ban in bans
    ]
