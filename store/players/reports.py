"""What players report of each other, for the operator."""

import asyncio
from collections.abc import Collection
from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from games.chat import MAX_CHATS_A_SIDE
from games.game import Game
from store.app_events.event import AppEvent
from store.keys import LOBBY, Key
from store.players.histories import entry_at, entry_of
from store.players.lobby_lists import newest_records
from store.transport.database import Database
from store.transport.scripts import Script

ReportStatus = Literal["open", "closed"]
Party = Literal["by", "about"]

_SAVE, _KEEP_CHAT = Script("save_report"), Script("keep_reported_chat")
_AT_ONCE = 100
_DELETED_REPORTER = ""  # No player can have this id, whereas an app's user may be called `anonymous`.


class Report(Struct, frozen=True):
    """One player's report of another. This is a stored format."""

    id: str
    reporter_id: str
    player_id: str
    game_id: str | None
    text: str
    created_ms: int
    closed_ms: int | None = None
    note: str | None = None  # the operator's note
    # The moderator who closed it. An unset field is not encoded, so `change` still matches older reports.
    moderator: str | UnsetType = UNSET

    @property
    def status(self) -> ReportStatus:
        return "open" if self.closed_ms is None else "closed"

    @property
    def player_ids(self) -> tuple[str, str]:
        return self.reporter_id, self.player_id

    @property
    def entry(self) -> str:
        """Returns the report's entry in a list. Entries sort by age, and serve as cursors."""
        return entry_at(self.created_ms, self.id)

    def is_about(self, game_id: str, seated_ids: Collection[str]) -> bool:
        """A report that names no game is about every game of the reported player with its reporter."""
        return game_id == self.game_id if self.game_id else self.reporter_id in seated_ids


class Line(Struct, frozen=True, array_like=True, order=True):
    """A line of chat apart from its game, as a report keeps it. A stored format."""

    game_entry: str  # This is the game's entry in a history, by which lines sort.
    seq: int
    side: int
    text: str
    at_ms: int


_decode = msgspec.json.Decoder(Report).decode
_decode_line = msgspec.json.Decoder(Line).decode


def lines_by(player_id: str, game: Game) -> list[Line]:
    return [
        Line(entry_of(game), line.seq, line.entry.by, line.entry.text, line.at_ms)
        for line in game.chat_lines
        if line.entry.text and game.setup.seats[line.entry.by].id == player_id
    ]


def _without(report: Report, player_id: str) -> Report | None:
    """Returns what is left of a report once this player is deleted. A closed report is not kept.

    The reported player's id stays, so that the operator can still ban it. Nothing needs the reporter's id.
    """
    if report.status == "closed":
        return None
    return replace(report, reporter_id=_DELETED_REPORTER) if report.reporter_id == player_id else report


class Reports:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def find(self, report_id: str) -> Report | None:
        raw = await self._database.call(LOBBY, "GET", self._key(report_id))
        return None if raw is None else _decode(raw)

    async def change(self, old: Report | None, new: Report | None, event: AppEvent | None = None) -> bool:
        """Files, changes or deletes a report. Returns False if `old` is not what is stored."""
        report = new or old
        assert report is not None
        leaves, joins = self._lists_of(old), self._lists_of(new)
        expected, record = [b"" if one is None else msgspec.json.encode(one) for one in (old, new)]
        keys = [
            self._key(report.id),
            self._chat_key(report.id),
            self._keys.due(LOBBY, "event"),
            *leaves,
            *joins,
        ]
        is_open = new is not None and new.status == "open"
        arguments = (
            expected,
            record,
            report.entry,
            len(leaves),
            int(is_open),
            event.encode() if event else b"",
        )
        return bool(await self._database.run(LOBBY, _SAVE, keys, *arguments))

    async def page(self, status: ReportStatus | None, before: str | None, count: int) -> list[Report]:
        """Returns a page of the reports with this status, or of all reports, newest first."""
        return await self._page(self._list_by_status(status), before, count)

    async def naming(self, party: Party, player_id: str, before: str | None, count: int) -> list[Report]:
        """Returns a page of the reports by a player, or of those about them, newest first."""
        return await self._page(self._list_of(party, player_id), before, count)

    async def all_naming(self, party: Party, player_id: str) -> list[Report]:
        found: list[Report] = []
        while page := await self.naming(party, player_id, found[-1].entry if found else None, _AT_ONCE):
            found += page
        return found

    async def open_naming(self, player_id: str) -> list[Report]:
        """The open reports by a player, and about them."""
        both = [*await self.all_naming("by", player_id), *await self.all_naming("about", player_id)]
        return [report for report in both if report.status == "open"]

    async def keep_chat(self, report: Report, game: Game) -> None:
        """Copies what the reported player wrote in the report's game. The copy stays until the report closes."""
        if report.is_about(game.id, game.account_ids) and (lines := lines_by(report.player_id, game)):
            keys = [self._list_by_status("open"), self._chat_key(report.id)]
            fields = [part for line in lines for part in (f"{game.id} {line.seq}", msgspec.json.encode(line))]
            await self._database.run(LOBBY, _KEEP_CHAT, keys, report.entry, MAX_CHATS_A_SIDE, *fields)

    async def chat_of(self, report: Report) -> list[Line]:
        """Returns the lines of chat that were copied for a report, oldest first."""
        return sorted(map(_decode_line, await self._database.call(LOBBY, "HVALS", self._chat_key(report.id))))

    async def forget(self, player_id: str) -> None:
        """Removes the closed reports by and about a deleted player. An open report stays until it closes."""
        for party in ("by", "about"):
            for listed in await self.all_naming(party, player_id):
                report: Report | None = listed
                while report and not await self.change(report, _without(report, player_id)):
                    report = await self.find(report.id)

    async def hand_over(self, guest_id: str, account_id: str) -> None:
        while reports := await self.naming("by", guest_id, None, _AT_ONCE):
            await asyncio.gather(*(self.change(one, replace(one, reporter_id=account_id)) for one in reports))
        while reports := await self.naming("about", guest_id, None, _AT_ONCE):
            await asyncio.gather(*(self.change(one, replace(one, player_id=account_id)) for one in reports))

    async def _page(self, key: str, before: str | None, count: int) -> list[Report]:
        return list(map(_decode, await newest_records(self._database, key, self._key, before, count)))

    def _lists_of(self, report: Report | None) -> list[str]:
        if report is None:
            return []
        by_status = [self._list_by_status(status) for status in (None, report.status)]
        return [*by_status, self._list_of("by", report.reporter_id), self._list_of("about", report.player_id)]

    def _list_by_status(self, status: ReportStatus | None) -> str:
        return self._keys.lobby(f"{Key.REPORTS}:{status or 'all'}")

    def _chat_key(self, report_id: str) -> str:
        return self._keys.lobby(f"{Key.REPORTED_CHAT}:{report_id}")

    def _list_of(self, party: Party, player_id: str) -> str:
        return self._keys.lobby(f"{Key.REPORTS}:{party}:{player_id}")

    def _key(self, report_id: str) -> str:
        return self._keys.lobby(f"{Key.REPORT}:{report_id}")
