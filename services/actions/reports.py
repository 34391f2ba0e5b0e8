"""Reporting a player, and closing the report."""

import hashlib
from functools import reduce

import structlog
from msgspec.structs import replace

from games.errors import Refusal
from games.policy import DAY_MS
from matchmaking.game_settings import require_format_3
from services.players.names import optional_text, tidy_text
from store.app_events.anonymity import without_player
from store.app_events.event import AppEvent
from store.app_events.types.safety import ReportClosed, ReportFiled
from store.players.records import Player
from store.players.reports import Report, ReportStatus
from store.scrubbing import note_erasure
from store.store import Store

MAX_TEXT_CHARACTERS = 2_000

log = structlog.get_logger()


async def file_report(
    store: Store, reporter: Player, player_id: str, game_id: str | None, text: str
) -> Report:
    """The same report again on the same day is the first one."""
    if player_id == reporter.id:
        raise Refusal("invalid_request", "You cannot report yourself.")
    require_format_3(store.formats, "Reports")
    text, now_ms = tidy_text(text, "text", MAX_TEXT_CHARACTERS), store.time.now_ms()
    subject = repr((player_id, game_id, text, now_ms // DAY_MS)).encode()
    report_id = hashlib.blake2b(subject, key=reporter.secret, digest_size=8).hexdigest()
    report = Report(report_id, reporter.id, player_id, game_id, text, now_ms)
    await store.players.keep(reporter.id)
    data = ReportFiled(report_id, reporter.id, player_id, game_id, text)
    event = AppEvent.of(data, now_ms, identity=[report_id], player_ids=report.player_ids)
    game = await store.games.find(game_id) if game_id else None
    if await store.reports.change(None, report, event):
        log.info("report_filed", report_id=report_id, player_id=reporter.id, reported_id=player_id)
    else:
        report = await get_report(store, report_id)
    if game is not None:  # The game may be deleted before the operator reads the report.
        await store.reports.keep_chat(report, game)
    return report


async def close_report(store: Store, report_id: str, note: str | None) -> Report:
    """A report by or about a deleted player was kept only until now, and is removed."""
    note = optional_text(note, "note", MAX_TEXT_CHARACTERS)
    while True:
        report = await get_report(store, report_id)
        closed = replace(report, closed_ms=report.closed_ms or store.time.now_ms(), note=note or report.note)
        if closed == report:
            return closed
        data = ReportClosed(report_id, report.player_id, closed.note)
        event = AppEvent.of(data, store.time.now_ms(), identity=[closed], player_ids=report.player_ids)
        gone_ids = [
            one for one in report.player_ids if await _is_deleted_since(store, one, report.created_ms)
        ]
        if await store.reports.change(
            report, None if gone_ids else closed, reduce(without_player, gone_ids, event)
        ):
            await note_erasure(store.database)
            return closed


async def _is_deleted_since(store: Store, player_id: str, instant_ms: int) -> bool:
    """A user of the app may have come back under the same id, as a new player."""
    return (
        await store.players.find(player_id) is None or await store.deletions.last_ms(player_id) >= instant_ms
    )


async def list_reports(
    store: Store, status: ReportStatus | None, player_id: str | None, before: str | None, count: int
) -> list[Report]:
    """Newest first. With `player_id`, only those about that player."""
    if player_id is None:
        return await store.reports.page(status, before, count)
    found: list[Report] = []
    while len(found) < count and (page := await store.reports.naming("about", player_id, before, count)):
        found += [report for report in page if status in (None, report.status)]
        before = page[-1].entry
    return found[:count]


async def get_report(store: Store, report_id: str) -> Report:
    report = await store.reports.find(report_id)
    if report is None:
        raise Refusal("not_found", f"There is no report {report_id[:40]!r}.")
    return report
