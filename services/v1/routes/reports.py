"""Reports."""

from typing import Annotated

from msgspec import Meta, Struct

from games.errors import Refusal
from games.view_types import Instant
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes

routes = Routes()


class ReportRequest(wire.Request, kw_only=True):
    """`player` is an id. With a `game_id`, they must have played in that game."""

    player: Annotated[str, Meta(min_length=1, max_length=255, examples=["mybot"])]
    game_id: Annotated[str, Meta(max_length=64)] | None = None
    text: Annotated[str, Meta(examples=["They insulted me in the chat."])]


class FiledReport(Struct):
    id: str
    player: str
    game_id: str | None
    text: str
    created_at: Instant


@routes("POST", "/v1/reports", status=201, refuses=("not_found",))
async def report_player(call: Call, body: ReportRequest) -> FiledReport:
    """Report a player to the operator. They are not told. The same report again that day is stored once."""
    store, limits = call.node.store, call.node.limits
    player_id, game = body.player.strip(), None
    if body.game_id is not None:
        await call.node.privacy.require_sight(body.game_id, call.player_id)
        game = await store.games.get(body.game_id)
    # Whoever may see a game may report its players, even one whom they can see nowhere else.
    if game is None or player_id not in game.account_ids:
        player_id = (await call.player_called(player_id)).id
    if game is not None and game.find_side(player_id) is None:
        raise Refusal("player_not_in_game", f"`player` has no seat in game {game.id}.", field="player")
    limits.reports_by_address.take(call.address, 0)
    limits.reports_by_player.take(call.player_id)
    limits.reports_by_address.take(call.address)
    report = await call.actions.reporting.file_report(call.player, player_id, body.game_id, body.text)
    return FiledReport(report.id, report.player_id, report.game_id, report.text, report.created_ms)
