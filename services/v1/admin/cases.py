"""Admin cases."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from fair_play.figures import Figures
from games.view_types import Instant
from services.fair_play.casework import Casework
from services.players.lookup import names_of
from services.routing.calls import Call
from services.v1 import paging, wire
from services.v1.routing import Routes
from store.app_events.types.safety import CaseKind
from store.fair_play.cases import Case
from store.players.reports import ReportStatus
from store.store import Store

routes = Routes()
_decode_figures = msgspec.json.Decoder(Figures | None).decode


class CasesQuery(wire.Request):
    status: Annotated[ReportStatus, Meta(description="By default both")] | None = None
    player: Annotated[str, Meta(max_length=255, description="Only those about this player")] | None = None
    cursor: paging.AgeCursor | None = None
    limit: paging.Limit = 50


class CloseCaseRequest(wire.Request):
    note: Annotated[str, Meta(description="No player is shown it", examples=["Games voided"])] | None = None


class CaseView(Struct):
    """`player` is an id. `player_name` is null once they are deleted.

    `boosting` is a run of short games that gained points, and `sandbagging` one that lost them. Only an `engine` case has
    `figures`, from the last screening that found a suspect while it was open. `game_ids` has up to 50 games.
    """

    id: str
    kind: CaseKind
    status: ReportStatus
    player: str
    player_name: str | None
    game_ids: list[str]
    figures: Figures | None
    created_at: Instant
    closed_at: Instant | None
    note: str | None
    moderator: str | None


class CasesPage(Struct):
    cases: list[CaseView]
    next: str | None


@routes("GET", "/v1/admin/cases", token="admin", for_moderators=True)
async def admin_list_cases(call: Call, query: CasesQuery) -> CasesPage:
    """List the players whose games are worth a look, newest first."""
    return await page_of_cases(call.node.store, call.actions.casework, query)


async def page_of_cases(store: Store, casework: Casework, query: CasesQuery) -> CasesPage:
    found = await casework.list_cases(query.status, query.player, query.cursor, query.limit + 1)
    page = found[: query.limit]
    return CasesPage(await case_views(store, page), page[-1].entry if len(found) > len(page) else None)


@routes("GET", "/v1/admin/cases/{case_id}", token="admin", for_moderators=True)
async def admin_get_case(call: Call) -> CaseView:
    """Read a case."""
    case = await call.actions.casework.get_case(call.path("case_id"))
    return (await case_views(call.node.store, [case]))[0]


@routes("POST", "/v1/admin/cases/{case_id}/close", token="admin", for_moderators=True)
async def admin_close_case(call: Call, body: CloseCaseRequest) -> CaseView:
    """Mark a case as dealt with. This does nothing to its player."""
    case = await call.actions.casework.close_case(call.path("case_id"), body.note, call.moderator)
    return (await case_views(call.node.store, [case]))[0]


async def case_views(store: Store, cases: list[Case]) -> list[CaseView]:
    names = await names_of(store.players, [case.player_id for case in cases])
    return [
        CaseView(
            case.id,
            case.kind,
            case.status,
            case.player_id,
            names.get(case.player_id),
            list(case.game_ids),
            _decode_figures(case.figures),
            case.created_ms,
            case.closed_ms,
            case.note,
            case.moderator,
        )
        for case in cases
    ]
