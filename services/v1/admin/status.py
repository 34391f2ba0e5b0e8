"""Admin status."""

from msgspec import Struct

from services.actions.live_figures import LiveFigures, live_figures
from services.actions.status import Status
from services.routing.calls import Call
from services.v1.routing import Routes

routes = Routes()


class KeyHolderView(Struct):
    moderator: str | None


@routes("GET", "/v1/admin/me", token="admin", for_moderators=True)
async def admin_get_me(call: Call) -> KeyHolderView:
    """Read whose key this is, so that a page can offer only what the key may do."""
    return KeyHolderView(call.moderator)


@routes("GET", "/v1/admin/status", token="admin")
async def admin_get_status(call: Call) -> Status:
    """Read what `arbiter status --json` prints. The more keys there are, the older `players` and `games_in_redis` may be."""
    node = call.node
    return await node.actions.status_check.gather_status(node.settings, node.headcounts.latest)


@routes("GET", "/v1/admin/live", token="admin")
async def admin_get_live_figures(call: Call) -> LiveFigures:
    """Read the live figures of all processes together. It is cheap enough to ask every 2 s."""
    return await live_figures(call.node.store.database, call.node.store.time, call.node.store.roster)
