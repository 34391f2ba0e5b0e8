"""Tournaments: screening the entrants for engine use."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from fair_play.norms import can_clear
from games.errors import Refusal
from services.players.lookup import find_all
from services.routing.calls import Call
from services.routing.tournament_calls import get_organised
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.screenings import ScreeningView, view_of, wait_while
from services.v1.tournaments.access import PATH, REFUSALS
from services.v1.tournaments.standings import Offset
from store.fair_play.screenings import Screenings, Subject
from store.fleet.formats import Newest
from tournaments.parts import Participant
from tournaments.state import Tournament

MAX_SCREENED = 500

routes = Routes()


class EntrantsQuery(wire.Waiting):
    cursor: Offset | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 100


class EntrantScreening(ScreeningView, frozen=True, kw_only=True):
    """One entrant's figures, from their last ten games in this tournament alone. `player` is their id."""

    player: str
    name: str


class EntrantScreenings(Struct):
    """The entrants, in the order of the standings. `status` is `done` once all on this page are."""

    status: Literal["none", "pending", "done"]
    players: list[EntrantScreening]
    next: str | None


@routes("POST", f"{PATH}/fair-play", token="player_or_admin", for_moderators=True, refuses=REFUSALS)
async def screen_tournament(call: Call, query: EntrantsQuery) -> EntrantScreenings:
    """Screen the best 500 of a finished tournament for engine use, as an organiser who did not play in it.

    An organiser may have 1,000 entrants screened a day. A `suspect` verdict opens a case for the moderators.
    """
    tournament, screenings = await _get_overseen(call), call.node.store.screenings
    call.node.store.formats.require(Newest.FAIR_PLAY)
    subjects = [Subject(one.seat.id, tournament.id) for one in await _ranked(call, tournament)]
    unasked = [subject for subject in subjects if await _needs_asking(screenings, subject)]
    if not call.is_admin:
        call.node.limits.screened_entrants.take(call.player_id, len(unasked))
    for place, subject in enumerate(unasked):
        await screenings.ask("screen_event", subject, place)
    return await _answer(call, tournament, query)


@routes("GET", f"{PATH}/fair-play", token="player_or_admin", for_moderators=True, refuses=REFUSALS)
async def get_tournament_fair_play(call: Call, query: EntrantsQuery) -> EntrantScreenings:
    """Read the entrants' screenings, or wait until those on the page are done."""
    return await _answer(call, await _get_overseen(call), query)


async def _needs_asking(screenings: Screenings, subject: Subject) -> bool:
    """A screening by an engine that can clear nobody is done again, since a better one may be at hand by now."""
    if await screenings.is_waiting("screen_event", subject):
        return False
    done = await screenings.find(subject)
    return done is None or not can_clear(done.engine)


async def _get_overseen(call: Call) -> Tournament:
    tournament = await get_organised(call)
    if not (call.is_admin or tournament.is_overseen_by(call.viewer_id)):
        raise Refusal(
            "not_organiser", "You entered this tournament. Ask an organiser who did not, or a moderator."
        )
    if tournament.status != "finished":
        raise Refusal("tournament_not_finished", "A tournament can be screened once it is finished.")
    return tournament


async def _ranked(call: Call, tournament: Tournament) -> list[Participant]:
    rows = (await call.node.standings.of(tournament)).players.page(0, MAX_SCREENED)
    players = (one for row in rows for one in tournament.competitor(row.player).players)
    return [one for one in players if one.seat.is_account]


async def _answer(call: Call, tournament: Tournament, query: EntrantsQuery) -> EntrantScreenings:
    store, offset = call.node.store, int(query.cursor or 0)
    ranked = await _ranked(call, tournament)
    names = {one.seat.id: one.name for one in ranked[offset : offset + query.limit]}
    players = await find_all(store.players, names)
    waiting = [Subject(player.id, tournament.id) for player in players]
    await wait_while(call, partial(_is_any_waiting, call, waiting), query.wait)
    views = []
    for player in players:
        view = await view_of(call, "screen_event", Subject(player.id, tournament.id), player)
        views.append(EntrantScreening(**asdict(view), player=player.id, name=names[player.id]))
    statuses = {view.status for view in views}
    status: Literal["none", "pending", "done"]
    status = "pending" if "pending" in statuses else "none" if "none" in statuses else "done"
    end = offset + query.limit
    return EntrantScreenings(status, views, str(end) if end < len(ranked) else None)


async def _is_any_waiting(call: Call, subjects: list[Subject]) -> bool:
    """Removes finished subjects from the list as it goes, so that later polls skip them."""
    while subjects and not await call.node.store.screenings.is_waiting("screen_event", subjects[-1]):
        subjects.pop()
    return bool(subjects)
