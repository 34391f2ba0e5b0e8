"""What both APIs do with a tournament: who may have it, and what a caller is charged."""

import random

from games.errors import Refusal
from matchmaking.rooms import read_code
from services.node import Node
from services.routing.calls import Call
from store.errors import ArchiveUnavailable
from store.tournaments.logs import Decision
from tournaments.entries import Regulations
from tournaments.regulations import check_start_time
from tournaments.state import NoSuchTournament, Tournament


async def get_named(
    node: Node,
    name: str,
    address: str,
    viewer_id: str | None,
    *,
    is_admin: bool = False,
    invites: bool = False,
) -> Tournament:
    """Returns the tournament with this id or code. With `invites`, a private one's code admits outsiders."""
    tournament, is_invited = await node.store.tournaments.find(name), False
    if tournament is None and read_code(name) is not None:
        tournament = await _find_by_code(node, name, None if is_admin else address, viewer_id)
        is_invited = invites
    if tournament is None or not (is_admin or is_invited or tournament.is_open_to(viewer_id)):
        await node.privacy.require_archive()
        raise NoSuchTournament(name)
    return tournament


async def _find_by_code(
    node: Node, code: str, address: str | None, viewer_id: str | None
) -> Tournament | None:
    """Once an address has used up its wrong guesses, even a right code is refused, as it is for rooms."""

    def charge(wrong_guesses: int) -> None:
        if address is not None:
            node.limits.wrong_tournament_codes.take(address, wrong_guesses)

    try:
        tournament = await node.actions.organising.find_by_code(code)
    except ArchiveUnavailable:
        charge(0)
        raise
    # The tournament's own players and organiser are exempt, since a whole club may share one address.
    if tournament is None or not tournament.names(viewer_id):
        charge(int(tournament is None))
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


async def create(call: Call, regulations: Regulations, chance: random.Random) -> Tournament:
    node, organiser = call.node, None if call.is_admin else call.player
    check_start_time(regulations.starts_ms, call.now_ms)
    if organiser is not None:
        node.load.require_capacity()
        node.limits.new_tournaments.take(organiser.id)
        node.limits.new_tournaments_by_address.take(call.address)
    return await node.actions.organising.create(
        organiser, regulations, chance, is_limited=node.limits.enabled
    )


async def join(call: Call, tournament: Tournament) -> Tournament:
    if call.player_id not in tournament.by_id:
        call.node.limits.new_games.take(call.player_id)
    return await call.actions.organising.join(tournament, call.player)


async def organise(call: Call, decide: Decision) -> Tournament:
    tournament = await call.node.store.tournaments.commit((await get_organised(call)).id, decide)
    await call.actions.organising.file_in_lists(tournament)
    return tournament
