"""The tournament that a request names, if its caller may have it."""

from games.errors import Refusal
from matchmaking.rooms import read_code
from services.actions import tournaments
from services.edge.calls import Call
from services.node import Node
from tournaments.state import NoSuchTournament, Tournament
from tournaments.view_types import TournamentView
from tournaments.views import tournament_view

PATH = "/v1/tournaments/{tournament_id}"


async def get_named(
    node: Node,
    name: str,
    address: str,
    viewer_id: str | None,
    *,
    is_admin: bool = False,
    invites: bool = False,
) -> Tournament:
    """By its id or its code. With `invites`, the code of a private one lets an outsider in."""
    tournament, is_invited = await node.store.tournaments.find(name), False
    if tournament is None:
        # As for rooms: once an address has used up its wrong guesses, a right one is refused too.
        guesses = node.limits.wrong_tournament_codes
        guesses.take(address, 0)
        tournament, is_invited = await tournaments.find_by_code(node.store, name), invites
        guesses.take(address, int(tournament is None and read_code(name) is not None))
    if tournament is None or not (is_admin or is_invited or tournament.is_open_to(viewer_id)):
        raise NoSuchTournament(name)
    return tournament


async def get_visible(call: Call, *, invites: bool = False) -> Tournament:
    name = call.path("tournament_id")
    return await get_named(
        call.node, name, call.address, call.viewer_id, is_admin=call.is_admin, invites=invites
    )


async def get_organised(call: Call) -> Tournament:
    tournament = await get_visible(call)
    if not (call.is_admin or tournament.is_organised_by(call.viewer_id)):
        raise Refusal("not_organiser", "Only the tournament's organiser can do this.")
    return tournament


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
