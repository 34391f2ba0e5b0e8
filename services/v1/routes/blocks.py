"""Blocks."""

from msgspec import Struct

from games.view_types import Instant
from services.players.lookup import find_all
from services.routing.calls import Call
from services.v1 import paging
from services.v1.routing import Routes
from store.players.blocks import Block

routes = Routes()


class BlockView(Struct):
    """`id` and `name` are the blocked player's. `name` is null once they are gone."""

    id: str
    name: str | None
    blocked_at: Instant


class BlocksPage(Struct):
    blocks: list[BlockView]
    next: str | None


class Unblocked(Struct):
    id: str


@routes("PUT", "/v1/me/blocks/{player_id}", refuses=("not_allowed",))
async def block_player(call: Call) -> BlockView:
    """Block a player. No seek, challenge, room or rematch brings you together, and you have no chat.

    They are not told.
    """
    blocked = await call.player_called(call.path("player_id"))
    made = await call.actions.blocking.block(call.player.id, blocked)
    return BlockView(blocked.id, blocked.name, made.created_ms)


@routes("DELETE", "/v1/me/blocks/{player_id}")
async def unblock_player(call: Call) -> Unblocked:
    """Unblock a player."""
    store, given = call.node.store, call.path("player_id")
    blocked = await call.find_player(given)
    for player_id in {given, blocked.id if blocked else given}:  # A block can outlast the blocked player.
        await store.blocks.remove(call.player_id, player_id)
    return Unblocked(blocked.id if blocked else given)


@routes("GET", "/v1/me/blocks")
async def list_blocks(call: Call, query: paging.PageQuery) -> BlocksPage:
    """List the players whom you have blocked, newest first."""
    blocks = await call.node.store.blocks.made_by(call.player_id)
    rest = [one for one in blocks if query.cursor is None or _cursor_of(one) < query.cursor]
    page = rest[: query.limit]
    blocked = await find_all(call.node.store.players, [one.player_id for one in page])
    names = {player.id: player.name for player in blocked if call.node.privacy.shows(player, call.viewer)}
    views = [BlockView(one.player_id, names.get(one.player_id), one.created_ms) for one in page]
    return BlocksPage(views, _cursor_of(page[-1]) if len(rest) > len(page) else None)


def _cursor_of(made: Block) -> str:
    return paging.cursor_of(f"{made.created_ms:015}{made.player_id}")
