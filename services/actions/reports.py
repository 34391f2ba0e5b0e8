"""Reporting a player, and closing the report."""

import hashlib
from dataclasses import dataclass
from functools import reduce

import structlog
from msgspec import UNSET
from msgspec.structs import replace

from clocks.time_control import DAY_MS
from games.errors import Refusal
from services.players.names import optional_text, tidy_lines
from store.app_events.anonymity import without_player
from store.app_events.event import AppEvent
from store.app_events.types.safety import ReportClosed, ReportFiled
from store.fair_play.screenings import Screenings, Subject
from store.games.commit_loop import Games
from store.players.deletions import Deletions
from store.players.records import Player, Players
from store.players.reports import Report, Reports, ReportStatus
from store.scrubbing import note_erasure
from store.transport.database import Database
from store.transport.time import TimeBase

MAX_TEXT_CHARACTERS = 2_000

log = structlog.get_logger()


@dataclass(frozen=True)
class Reporting:
    _database: Database
    _time: TimeBase
    _games: Games
    _players: Players
    _deletions: Deletions
    _reports: Reports
    _screenings: Screenings

    async def file_report(self, reporter: Player, player_id: str, game_id: str | None, text: str) -> Report:
        """Stores a report. The same report sent again on the same day returns the first one."""
        if player_id == reporter.id:
            raise Refusal("same_player", "You cannot report yourself.")
        text, now_ms = tidy_lines(text, "text", MAX_TEXT_CHARACTERS), self._time.now_ms()
        subject = repr((player_id, game_id, text, now_ms // DAY_MS)).encode()
        report_id = hashlib.blake2b(subject, key=reporter.secret, digest_size=8).hexdigest()
        report = Report(report_id, reporter.id, player_id, game_id, text, now_ms)
        await self._players.keep(reporter.id)
        data = ReportFiled(report_id, reporter.id, player_id, game_id, text)
        event = AppEvent.of(data, now_ms, identity=[report_id], player_ids=report.player_ids)
        game = await self._games.find(game_id) if game_id else None
        if await self._reports.change(None, report, event):
            log.info("report_filed", report_id=report_id, player_id=reporter.id, reported_id=player_id)
        else:
            report = await self.get_report(report_id)
        # The chat is copied, since the game may be deleted before the operator reads the report.
        if game is not None:
            await self._reports.keep_chat(report, game)
        await self._screenings.ask("screen_routine", Subject(player_id))
        return report

    async def close_report(self, report_id: str, note: str | None, moderator: str | None = None) -> Report:
        """A report by or about a deleted player is removed, since it was kept only until its closing."""
        note = optional_text(note, "note", MAX_TEXT_CHARACTERS)
        while True:
            report = await self.get_report(report_id)
            closed = replace(
                report, closed_ms=report.closed_ms or self._time.now_ms(), note=note or report.note
            )
            if closed == report:
                return closed
            closed = replace(closed, moderator=moderator or UNSET)
            data = ReportClosed(report_id, report.player_id, closed.note, moderator)
            event = AppEvent.of(data, self._time.now_ms(), identity=[closed], player_ids=report.player_ids)
            gone_ids = [
                one
                for one in report.player_ids
                if await self._deletions.has_gone_since(one, report.created_ms)
            ]
            event = reduce(without_player, gone_ids, event)
            if await self._reports.change(report, None if gone_ids else closed, event):
                await note_erasure(self._database)
                return closed

    async def list_reports(
        self, status: ReportStatus | None, player_id: str | None, before: str | None, count: int
    ) -> list[Report]:
        """Returns reports, newest first. With `player_id`, it returns only the reports about that player."""
        if player_id is None:
            return await self._reports.page(status, before, count)
        found: list[Report] = []
        while len(found) < count and (page := await self._reports.naming("about", player_id, before, count)):
            found += [report for report in page if status in (None, report.status)]
            before = page[-1].entry
        return found[:count]

    async def get_report(self, report_id: str) -> Report:
        report = await self._reports.find(report_id)
        if report is None:
            raise Refusal("no_such_report", f"There is no report {report_id[:40]!r}.")
        return report
