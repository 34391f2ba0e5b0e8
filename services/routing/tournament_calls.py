"""What both APIs do with a tournament: who may have it, and what a caller is charged."""

import random
from collections.abc import AsyncIterator, Sequence

from games.errors import Refusal
from matchmaking.rooms import read_code
from services.node import Node
from services.routing.calls import Call
from store.errors import ArchiveUnavailable
from store.players.records import Player
from store.tournaments.logs import Decision
from tournaments import organising
from tournaments.card import Card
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

    async def if_in_sight(found: Tournament | None, *, is_invited: bool) -> Tournament | None:
        if found is None or is_admin:
            return found
        return (
            found if await node.privacy.may_see_tournament(found, viewer_id, is_invited=is_invited) else None
        )

    def charge(wrong_guesses: int) -> None:
        if not is_admin:
            node.limits.wrong_tournament_codes.take(address, wrong_guesses)

    tournament = await if_in_sight(await node.store.tournaments.find(name), is_invited=False)
    if tournament is None and read_code(name) is not None:
        # Once an address has used up its wrong guesses, even a right code is refused, as it is for rooms.
        try:
            tournament = await if_in_sight(await node.actions.organising.find_by_code(name), is_invited=True)
        except ArchiveUnavailable:
            charge(0)
            raise
        # The tournament's own players and organiser are exempt, since a whole club may share one address.
        if tournament is None or not tournament.names(viewer_id):
            charge(int(tournament is None))
        if not invites:
            tournament = await if_in_sight(tournament, is_invited=False)
    if tournament is None:
        await node.privacy.require_archive()
        raise NoSuchTournament(name)
    return tournament


async def cards_listed(
    call: Call, player_id: str | None, before: str | None, *, only_own: bool, only_open: bool
) -> AsyncIterator[tuple[str, Card | None]]:
    """Yields the public tournaments and this player's, newest first, each as a cursor and a card.

    The card is None for a tournament that the caller is not shown.
    """
    async for cursor, card in call.actions.organising.listed_for(
        player_id, before, is_admin=call.is_admin, only_own=only_own, only_open=only_open
    ):
        is_shown = card and (call.is_admin or await call.node.privacy.is_card_listed(card, call.viewer_id))
        yield cursor, card if is_shown else None


async def get_visible(call: Call, *, invites: bool = False) -> Tournament:
    name = call.path("tournament_id")
    return await get_named(
        call.node, name, call.address, call.viewer_id, is_admin=call.is_admin, invites=invites
    )


async def get_organised(call: Call) -> Tournament:
    tournament = await get_visible(call)
    require_organiser(call, tournament)
    return tournament


def require_organiser(call: Call, tournament: Tournament) -> None:
    if not (call.is_admin or tournament.is_organised_by(call.viewer_id)):
        raise Refusal("not_organiser", "Only the tournament's organiser can do this.")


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
    if tournament.find_entrant(call.player_id) is None:
        if tournament.regulations.entry.by_organiser and not tournament.is_organised_by(call.player_id):
            raise Refusal("entry_by_organiser", "Only the organiser enters players here (`by_organiser`).")
        call.node.limits.new_games.take(call.player_id)
    return await call.actions.organising.join(tournament, call.player)


async def get_enterable(call: Call, player_id: str) -> Player:
    """Returns a player whom the caller names for an entry. A hidden player is refused as a missing one is."""
    if not call.is_admin:
        call.node.limits.entries_of_others.take(call.player_id)
    player = await call.node.store.players.find(player_id)
    if player is None or not (call.is_admin or await call.node.privacy.may_see_player(player, call.player)):
        hint = " PUT /v1/admin/players/ID adds one." * call.is_admin
        raise Refusal("no_such_player", f"There is no player {player_id[:40]!r}.{hint}")
    return player


async def enter_all(call: Call, tournament: Tournament, players: Sequence[Player]) -> Tournament:
    return await call.actions.organising.enter_all(
        tournament, players, None if call.is_admin else call.player
    )


async def prepare_start(call: Call) -> None:
    """Takes the entrants' names and ratings, if the tournament is about to start."""
    tournament = await get_organised(call)
    if tournament.status == "created" and organising.start(tournament, call.now_ms):
        await call.actions.boards.retake_seats(tournament)


async def organise(call: Call, decide: Decision) -> Tournament:
    tournament = await call.node.store.tournaments.commit((await get_organised(call)).id, decide)
    await call.actions.organising.file_in_lists(tournament)
    return tournament
