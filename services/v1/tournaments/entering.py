"""Tournaments: joining and leaving."""

from typing import Annotated

from msgspec import Meta

from games.errors import Refusal
from services.routing import tournament_calls
from services.routing.calls import Call
from services.routing.tournament_calls import get_organised, get_visible
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH, view_for
from tournaments import entering
from tournaments.view_types import TournamentView

routes = Routes()


class ByeRequest(wire.Request):
    """The bye is for `round`, by default the next. `cancel` takes the request back."""

    round: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    cancel: bool = False


@routes("POST", f"{PATH}/join", refuses=("not_allowed",))
async def join_tournament(call: Call) -> TournamentView:
    """Join a tournament, or return to it after a withdrawal or a no-show."""
    tournament = await get_visible(call, invites=True)
    return await view_for(call, await tournament_calls.join(call, tournament))


@routes("POST", f"{PATH}/withdraw", refuses=("not_a_player",))
async def withdraw_from_tournament(call: Call) -> TournamentView:
    """Be paired no more, until you join again. Your points stay, and a game in play goes on."""
    tournament = await call.node.store.tournaments.commit(
        (await get_visible(call)).id, lambda now, now_ms: entering.withdraw(now, call.player_id, now_ms)
    )
    return await view_for(call, tournament)


@routes("POST", f"{PATH}/bye", refuses=("not_a_player", "not_allowed"))
async def ask_for_bye(call: Call, body: ByeRequest) -> TournamentView:
    """Sit out a round of a Swiss. Your first such bye is worth half a point, and later ones nothing."""
    tournament = await call.node.store.tournaments.commit(
        (await get_visible(call)).id,
        lambda now, now_ms: entering.ask_for_bye(now, call.player_id, body.round, now_ms, cancel=body.cancel),
    )
    return await view_for(call, tournament)


@routes("PUT", f"{PATH}/players/{{player_id}}", token="admin", refuses=("not_allowed",))
async def enter_player(call: Call) -> TournamentView:
    """Enter a player, even one who was removed. They need never have made a request themselves."""
    store, tournament, player_id = call.node.store, await get_visible(call), call.path("player_id")
    if (player := await store.players.find(player_id)) is None:
        raise Refusal(
            "no_such_player", f"There is no player {player_id[:40]!r}. PUT /v1/admin/players/ID adds one."
        )
    return await view_for(call, await call.actions.organising.join(tournament, player, by_admin=True))


@routes(
    "DELETE",
    f"{PATH}/players/{{player_id}}",
    token="player_or_admin",
    refuses=("not_organiser", "not_allowed"),
)
async def remove_player(call: Call) -> TournamentView:
    """Remove a player, who cannot join again. Their results stay, and a game in play goes on."""
    tournament = await call.node.store.tournaments.commit(
        (await get_organised(call)).id,
        lambda now, now_ms: entering.remove(now, call.path("player_id"), now_ms),
    )
    return await view_for(call, tournament)
