"""Tournaments: further organisers."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct

from services.routing import tournament_calls
from services.routing.calls import Call
from services.routing.tournament_calls import get_visible
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH, REFUSALS, view_for
from tournaments import co_organisers
from tournaments.view_types import TournamentView

routes = Routes()


class OrganiserLink(Struct):
    """The `key` follows a `#` in the `url`, so that a browser sends it to no log."""

    url: Annotated[
        str, Meta(examples=["https://chess.example.org/t/K7MQ2X#organiser=tq0WqLqkT1uO3f0Zb8xY2g"])
    ]
    key: str


class OrganiserKey(wire.Request):
    key: Annotated[str, Meta(max_length=100)]


@routes("POST", f"{PATH}/organiser-link", token="player_or_admin", refuses=REFUSALS)
async def create_organiser_link(call: Call) -> OrganiserLink:
    """Make a link with which anybody becomes an organiser too. It ends the link before it."""
    key = secrets.token_urlsafe(16)
    tournament = await tournament_calls.organise(
        call, lambda now, now_ms: co_organisers.issue_link(now, key, now_ms)
    )
    return OrganiserLink(f"{call.origin}/t/{tournament.code}#organiser={key}", key)


@routes("POST", f"{PATH}/organisers", refuses=("not_allowed",))
async def become_organiser(call: Call, body: OrganiserKey) -> TournamentView:
    """Become an organiser, with the key of an organiser's link. Name a private tournament by its code."""
    tournament = await get_visible(call, invites=True)
    return await view_for(
        call, await call.actions.organising.appoint(tournament, call.player, body.key.strip())
    )


@routes("DELETE", f"{PATH}/organisers/{{player_id}}", token="player_or_admin", refuses=REFUSALS)
async def dismiss_organiser(call: Call) -> TournamentView:
    """Take the role from a co-organiser. This ends the organiser's link too."""
    tournament = await tournament_calls.organise(
        call, lambda now, now_ms: co_organisers.dismiss(now, call.path("player_id"), now_ms)
    )
    return await view_for(call, tournament)
