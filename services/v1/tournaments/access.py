"""What the tournament routes share: their path, their refusals, and their answer."""

from games.errors import Refusal
from services.routing.calls import Call
from tournaments.state import Tournament
from tournaments.view_types import TournamentView
from tournaments.views import tournament_view

PATH = "/v1/tournaments/{tournament_id}"
REFUSALS = ("not_organiser", "not_allowed")  # of a route that is for organisers


def path_number(call: Call, name: str) -> int:
    text = call.path(name)
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal(
            "no_such_round" if name == "round" else "no_such_board",
            f"There is no {name} {text[:20]!r}: they count from 1.",
        )
    return int(text)


async def view_for(call: Call, tournament: Tournament) -> TournamentView:
    store = call.node.store
    tournament, is_seated = await call.actions.organising.when_seated(tournament, call.viewer_id)
    view = tournament_view(
        tournament, store.time.now_ms(), call.origin, call.viewer_id, is_admin=call.is_admin
    )
    if view.me is not None and not is_seated:
        view.me.game_id = None  # The game has not started yet, so a client would not find it.
    return view
