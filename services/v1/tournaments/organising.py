"""Tournaments: creating, finding and running one."""

import random
from typing import Annotated

from msgspec import UNSET, Meta, Struct
from msgspec.structs import asdict

from games.errors import Refusal
from matchmaking.game_settings import chance_for
from services.routing import tournament_calls
from services.routing.calls import Call
from services.routing.tournament_calls import get_organised, get_visible
from services.v1 import wire
from services.v1.paging import AgeCursor, Limit, cursor_past, may_stop_between
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH, REFUSALS, view_for
from services.v1.tournaments.requests import TournamentChanges, TournamentCheckRequest, TournamentRequest
from store.players.histories import entry_at
from store.tournaments.logs import Decision
from tournaments import organising
from tournaments.entries import Entry
from tournaments.regulations import check_start_time
from tournaments.schedule import is_round_due
from tournaments.state import Tournament, TournamentStatus
from tournaments.view_types import TournamentView, TournamentWarning
from tournaments.views import card_view, warnings_of

_MOST_LOOKED_AT = 200  # the most tournaments that are looked at for one page

routes = Routes()


class TournamentsQuery(wire.Request):
    """With `mine`, only the tournaments that you organise or have entered are listed."""

    status: TournamentStatus | None = None
    mine: bool = False
    cursor: AgeCursor | None = None
    limit: Limit = 20


class TournamentsPage(Struct):
    """Follow `next` until it is null: a page may be short."""

    tournaments: list[TournamentView]
    next: str | None


class TournamentWarnings(Struct):
    warnings: list[TournamentWarning]


class NextRoundRequest(wire.Request):
    """With the number of the `round` that is meant, sending again is safe."""

    round: Annotated[int, Meta(ge=1, le=1_000)] | None = None


@routes(
    "POST",
    "/v1/tournaments",
    token="player_or_admin",
    status=201,
    takes_idempotency_key=True,
    refuses=("not_admin", "not_allowed", "invalid_fen"),
)
async def create_tournament(call: Call, body: TournamentRequest) -> TournamentView:
    """Create a tournament, which you organise and need not play in. Share its `invite_url`."""
    node, key = call.node, call.idempotency_key
    organiser = None if call.is_admin else call.player
    if organiser is None:
        chance = await node.actions.arranging.chance_for_arranging(key and f"tournament\n{key}")
    else:
        chance = chance_for(organiser, "tournament", key)
    _require_admin_for_metadata(call, is_given=body.metadata is not None)
    regulations = body.regulations(node.settings.house_rules, chance)
    return await view_for(call, await tournament_calls.create(call, regulations, chance))


@routes("POST", "/v1/tournaments/check", token="optional", refuses=("invalid_fen",))
async def check_tournament(call: Call, body: TournamentCheckRequest) -> TournamentWarnings:
    """Check a tournament's settings, for a form. Nothing is created."""
    regulations = body.regulations(call.node.settings.house_rules, random.SystemRandom())
    check_start_time(regulations.starts_ms, call.now_ms)
    return TournamentWarnings(warnings_of(regulations, body.players))


@routes("GET", "/v1/tournaments", token="optional")
async def list_tournaments(call: Call, query: TournamentsQuery) -> TournamentsPage:
    """List the public tournaments and your own, newest first. The admin sees all."""
    views, looked_at, last = list[TournamentView](), 0, ""
    only_open = query.status in ("created", "running")
    async for entry, card in tournament_calls.cards_listed(
        call, call.viewer_id, query.cursor, only_own=query.mine, only_open=only_open
    ):
        if looked_at >= _MOST_LOOKED_AT and may_stop_between(last, entry):
            return TournamentsPage(views, cursor_past(last))
        if card is not None and query.status in (None, card.status):
            if len(views) == query.limit:
                return TournamentsPage(views, entry_at(views[-1].created_at, views[-1].id))
            views.append(card_view(card, call.now_ms, call.origin, call.viewer_id, is_admin=call.is_admin))
        looked_at, last = looked_at + 1, entry
    return TournamentsPage(views, None)


@routes("GET", PATH, token="optional")
async def get_tournament(call: Call) -> TournamentView:
    """Read a tournament, with your own part in it. The code of a private one invites whoever has it."""
    return await view_for(call, await get_visible(call, invites=True))


@routes("PATCH", PATH, token="player_or_admin", refuses=(*REFUSALS, "not_admin", "invalid_fen"))
async def change_tournament(call: Call, body: TournamentChanges) -> TournamentView:
    """Change your tournament, or hold it."""
    _require_admin_for_metadata(call, is_given=asdict(body)["metadata"] is not UNSET)

    def amend(now: Tournament, now_ms: int) -> list[Entry]:
        wanted = body.applied_to(now.regulations, call.node.settings.house_rules)
        if wanted.starts_ms != now.regulations.starts_ms:
            check_start_time(wanted.starts_ms, now_ms)
        return organising.amend(now, wanted, now_ms)

    return await _organise(call, amend)


@routes("DELETE", PATH, token="player_or_admin", refuses=REFUSALS)
async def cancel_tournament(call: Call) -> TournamentView:
    """Cancel your tournament. Games in play go on."""
    return await _organise(call, organising.cancel)


@routes("POST", f"{PATH}/start", token="player_or_admin", refuses=REFUSALS)
async def start_tournament(call: Call) -> TournamentView:
    """Start your tournament now."""
    await tournament_calls.prepare_start(call)
    return await _organise(call, organising.start, awaits_round=True)


@routes("POST", f"{PATH}/next-round", token="player_or_admin", refuses=REFUSALS)
async def start_next_round(call: Call, body: NextRoundRequest) -> TournamentView:
    """Pair the next round now, once the last has ended. If it is `waiting_for` players, it goes on without them."""
    await _count_ended_games(call)
    return await _organise(
        call, lambda now, now_ms: organising.call_round(now, body.round, now_ms), awaits_round=True
    )


@routes("POST", f"{PATH}/finish", token="player_or_admin", refuses=REFUSALS)
async def finish_tournament(call: Call) -> TournamentView:
    """Finish your tournament now. Games in play count when they end, except in an arena."""
    await _count_ended_games(call)
    return await _organise(call, organising.finish)


def _require_admin_for_metadata(call: Call, *, is_given: bool) -> None:
    """The back end gets `metadata` with each event, and must be able to trust it."""
    if is_given and not call.is_admin:
        raise Refusal("not_admin", "Only the admin can give a tournament `metadata`.")


async def _count_ended_games(call: Call) -> None:
    """Counts the ended games first, since the organiser may hear of the last one before the director."""
    tournament = await get_organised(call)
    if tournament.status == "running":
        await call.actions.results.look_at_boards(
            tournament, [*tournament.in_play.values()], by_director=False
        )


async def _organise(call: Call, decide: Decision, *, awaits_round: bool = False) -> TournamentView:
    store, tournament = call.node.store, await tournament_calls.organise(call, decide)
    if awaits_round and is_round_due(tournament, store.time.now_ms()):
        number = tournament.round + 1
        tournament = await call.actions.organising.when(
            tournament,
            lambda now: (
                number not in now.unstarted_rounds
                and (now.round >= number or not is_round_due(now, store.time.now_ms()))
            ),
        )
    return await view_for(call, tournament)
