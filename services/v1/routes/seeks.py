"""Random opponents."""

from msgspec import Struct

from services.actions.seeking import SeekStatus, new_holder
from services.edge.instants import bound_ms
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes

routes = Routes()


class Pools(Struct):
    """`guests` is false on a server that is only for its app's users."""

    pools: list[str]
    guests: bool = True


@routes("GET", "/v1/pools", token="ignored")
async def list_pools(call: Call) -> Pools:
    """List the time controls in which a random opponent can be sought."""
    return Pools(
        [str(control) for control in call.node.settings.pool_controls], not call.node.settings.no_guests
    )


@routes("POST", "/v1/seek", refuses=("not_allowed", "cooling_down"))
async def seek(call: Call, body: wire.SeekRequest, query: wire.Waiting) -> SeekStatus:
    """Seek a random opponent. Repeat it to keep waiting: a seek lapses 15 s after its last request."""
    game_id = await call.node.seeking.place_seek(
        call.player,
        body.time_control,
        new_holder(),
        rated=body.rated,
        bots=body.bots,
        visibility=body.visibility,
        chat=body.chat,
        since_ms=bound_ms(body.since, "since"),
    )
    if game_id is not None:
        return SeekStatus("matched", game_id)
    if not query.wait:
        return SeekStatus("waiting")
    with call.node.connected(call.player_id, call.address):
        return await call.node.seeking.await_match(call.player_id, query.wait)


@routes("DELETE", "/v1/seek")
async def cancel_seek(call: Call) -> SeekStatus:
    """Stop seeking. The answer is `matched` when this came too late."""
    game_id = await call.actions.seeks.cancel(call.player_id)
    return SeekStatus("matched", game_id) if game_id else SeekStatus("cancelled")
