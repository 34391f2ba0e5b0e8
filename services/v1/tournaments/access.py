"""What the tournament routes share: their path, and their answer."""

from games.errors import Refusal
from services.actions import tournaments
from services.edge.calls import Call
from tournaments.state import Tournament
from tournaments.view_types import TournamentView
from tournaments.views import tournament_view

PATH = "/v1/tournaments/{tournament_id}"


def path_number(call: Call, name: str) -> int:
    text = call.path(name)
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal("not_found", f"There is no {name} {text[:20]!r}: they count from 1.")
    return int(text)


async def view_for(call: Call, tournament: Tournament) -> TournamentView:
    def own_game_exists(now: Tournament) -> bool:
        player = now.by_id.get(call.viewer_id or "")
        return player is None or player.playing is None or player.playing.round not in now.unstarted_rounds

    store = call.node.store
    tournament = await tournaments.when(store, tournament, own_game_exists)
    return tournament_view(
        tournament, store.time.now_ms(), call.origin, call.viewer_id, is_admin=call.is_admin
    )
