"""Admin reports."""

from typing import Annotated

from msgspec import Meta, Struct

from games.anonymity import NOBODY
from games.view_types import Instant
from services.actions.reports import Reporting
from services.players.lookup import names_of
from services.routing.calls import Call
from services.v1 import paging, wire
from services.v1.admin.chat import SaidView, said_view
from services.v1.routing import Routes
from store.players.reports import Report, ReportStatus
from store.store import Store

routes = Routes()


class ReportsQuery(wire.Request):
    status: Annotated[ReportStatus, Meta(description="By default both")] | None = None
    player: Annotated[str, Meta(max_length=255, description="Only those about this player")] | None = None
    cursor: paging.AgeCursor | None = None
    limit: paging.Limit = 50


class CloseReportRequest(wire.Request):
    note: Annotated[str, Meta(description="No player is shown it", examples=["Warned"])] | None = None


class ReportView(Struct):
    """`reporter` and `player` are ids.

    A name is null once its player is deleted, and a deleted reporter's id is `anonymous`. `chat` is a copy of
    what `player` wrote. The copy is kept while the report is open, whoever or whatever is deleted.
    """

    id: str
    status: ReportStatus
    reporter: str
    reporter_name: str | None
    player: str
    player_name: str | None
    game_id: str | None
    text: str
    created_at: Instant
    closed_at: Instant | None
    note: str | None
    moderator: str | None
    chat: list[SaidView]


class ReportsPage(Struct):
    reports: list[ReportView]
    next: str | None


@routes("GET", "/v1/admin/reports", token="admin", for_moderators=True)
async def admin_list_reports(call: Call, query: ReportsQuery) -> ReportsPage:
    """List players' reports, newest first."""
    return await page_of_reports(call.node.store, call.actions.reporting, query)


async def page_of_reports(store: Store, reporting: Reporting, query: ReportsQuery) -> ReportsPage:
    found = await reporting.list_reports(query.status, query.player, query.cursor, query.limit + 1)
    page = found[: query.limit]
    return ReportsPage(await report_views(store, page), page[-1].entry if len(found) > len(page) else None)


@routes("POST", "/v1/admin/reports/{report_id}/close", token="admin", for_moderators=True)
async def admin_close_report(call: Call, body: CloseReportRequest) -> ReportView:
    """Mark a report as dealt with."""
    report = await call.actions.reporting.close_report(call.path("report_id"), body.note, call.moderator)
    return (await report_views(call.node.store, [report]))[0]


async def report_views(store: Store, reports: list[Report]) -> list[ReportView]:
    names = await names_of(store.players, [name for one in reports for name in one.player_ids])
    return [
        ReportView(
            one.id,
            one.status,
            one.reporter_id or NOBODY.id,
            names.get(one.reporter_id),
            one.player_id,
            names.get(one.player_id),
            one.game_id,
            one.text,
            one.created_ms,
            one.closed_ms,
            one.note,
            one.moderator or None,
            [said_view(one.player_id, line) for line in await store.reports.chat_of(one)],
        )
        for one in reports
    ]
