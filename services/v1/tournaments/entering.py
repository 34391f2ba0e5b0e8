"""Tournaments: joining and leaving."""

from typing import Annotated

from msgspec import Meta

from games.errors import Refusal
from services.players.names import tidy_name
from services.routing import tournament_calls
from services.routing.calls import Call
from services.routing.tournament_calls import get_visible
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH, REFUSALS, view_for
from tournaments import entering, organising
from tournaments.entries import Entry
from tournaments.state import Tournament
from tournaments.systems import system_of
from tournaments.view_types import TournamentView

routes = Routes()


class ByeRequest(wire.Request):
    """The bye is for `round`, by default the next. `cancel` takes the request back."""

    round: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    cancel: bool = False


class EntrantChanges(wire.Request):
    """A player who is `disqualified` is paired no more, is listed last, and is on no podium."""

    name: str | None = None
    disqualified: bool | None = None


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
    """Sit out a round of a Swiss. It is worth half a point up to the tournament's `byes`, but not in the last round."""
    tournament = await call.node.store.tournaments.commit(
        (await get_visible(call)).id,
        lambda now, now_ms: entering.ask_for_bye(now, call.player_id, body.round, now_ms, cancel=body.cancel),
    )
    return await view_for(call, tournament)


@routes(
    "PUT",
    f"{PATH}/players/{{player_id}}",
    token="player_or_admin",
    refuses=("not_admin", "not_organiser", "not_allowed"),
)
async def enter_player(call: Call) -> TournamentView:
    """Enter a player, who need never have made a request themselves.

    An organiser may do so only with `entry.by_organiser`. Only the admin brings back one who has left or was removed.
    """
    tournament = await get_visible(call)
    if not (call.is_admin or tournament.regulations.entry.by_organiser):
        raise Refusal("not_admin", "Only the admin enters players, unless `entry.by_organiser` is set.")
    tournament_calls.require_organiser(call, tournament)
    player = await tournament_calls.get_enterable(call, call.path("player_id"))
    if call.is_admin:
        return await view_for(call, await call.actions.organising.join(tournament, player, by_admin=True))
    return await view_for(call, await tournament_calls.enter_all(call, tournament, [player]))


@routes("PATCH", f"{PATH}/players/{{player_id}}", token="player_or_admin", refuses=REFUSALS)
async def change_entrant(call: Call, body: EntrantChanges) -> TournamentView:
    """Change the name under which a player is shown, or disqualify them. Both work after the end too."""
    player_id, name = call.path("player_id"), None if body.name is None else tidy_name(body.name)

    def change(now: Tournament, now_ms: int) -> list[Entry]:
        player = now.get_entrant(player_id)
        is_disqualified = player.is_disqualified if body.disqualified is None else body.disqualified
        if is_disqualified and not player.is_disqualified:
            organising.require_no_rival(now, player_id, call.viewer_id)
        return [
            *organising.rename(now, player_id, name or player.seat.name, now_ms),
            *organising.disqualify(now, player_id, is_disqualified, now_ms),
        ]

    return await view_for(call, await tournament_calls.organise(call, change))


@routes("DELETE", f"{PATH}/players/{{player_id}}", token="player_or_admin", refuses=REFUSALS)
async def remove_player(call: Call) -> TournamentView:
    """Remove a player, who cannot join again. A game in play goes on. In a round robin their games may be annulled."""

    def remove(now: Tournament, now_ms: int) -> list[Entry]:
        removal = entering.remove(now, call.path("player_id"), now_ms)
        if removal and system_of(now).forfeits_leavers:
            organising.require_no_rival(now, call.path("player_id"), call.viewer_id)
        return removal

    return await view_for(call, await tournament_calls.organise(call, remove))
