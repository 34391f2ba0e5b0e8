"""Seeking. The request is the seek: it ends with a match, and hanging up withdraws it."""

import math

from aiohttp import web

from games.errors import Refusal
from matchmaking.audience import rules_for
from runtime.errors import Unavailable
from services.actions.seeking import new_holder
from services.lichess.forms import BadField
from services.lichess.game_settings import audience_of, time_control_of
from services.lichess.lines import Lines
from services.lichess.routing import Call, Routes

routes = Routes()


@routes("POST", "/api/board/seek", waits=True)
async def seek(call: Call) -> web.StreamResponse:
    node, form, holder = call.node, call.form, new_holder()
    form.forbid("days", "ratingRange")
    form.choice("variant", ["standard"], "standard")
    form.choice("color", ["random"], "random")
    if (control := time_control_of(form, "time", "increment", unit_s=60)) is None:
        raise BadField("time", "is required")
    rated, bots = form.flag("rated"), form.flag("bots")
    visibility, chat = audience_of(form, rules_for(call.player, node.settings.house_rules))
    with node.connected(call.player_id, call.address):
        try:
            # Lichess clients cannot list pools, so any time control will do unless `--pools` is set.
            if game_id := await node.seeking.place_seek(
                call.player,
                str(control),
                holder,
                rated=rated,
                bots=bots,
                any_pool=not node.settings.pools,
                visibility=visibility,
                chat=chat,
            ):
                raise Refusal(
                    "not_allowed", f"You are playing game {game_id}. Finish it before you seek again."
                )
            lines = Lines(call)
            with lines.until_dismissed():
                return await lines.serve_during(_await_end(call))
        finally:
            node.store.tasks.spawn(node.store.lobby.cancel_seek(call.player_id, holder))


async def _await_end(call: Call) -> None:
    if (await call.node.seeking.await_match(call.player_id, math.inf)).status == "waiting":
        raise Unavailable("this service is stopping")
