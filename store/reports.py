"""What players report of each other, for the operator."""

import asyncio
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from store.app_events.event import AppEvent
from store.histories import entry_at, game_id_in
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script

ReportStatus = Literal["open", "closed"]
Party = Literal["by", "about"]

_SAVE = Script("save_report")
_AT_ONCE = 100


class Report(Struct, frozen=True):
    """A stored format."""

    id: str
    reporter_id: str
    player_id: str
    game_id: str | None
    text: str
    created_ms: int
    closed_ms: int | None = None
    note: str | None = None  # the operator's

    @property
    def status(self) -> ReportStatus:
        return "open" if self.closed_ms is None else "closed"

    @property
    def player_ids(self) -> tuple[str, str]:
        return self.reporter_id, self.player_id

    @property
    def entry(self) -> str:
        """Entries sort by age, and serve as cursors."""
        return entry_at(self.created_ms, self.id)


_decode = msgspec.json.Decoder(Report).decode


class Reports:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def find(self, report_id: str) -> Report | None:
        raw = await self._database.call(LOBBY, "GET", self._key(report_id))
        return None if raw is None else _decode(raw)

    async def change(self, old: Report | None, new: Report | None, event: AppEvent | None = None) -> bool:
        """Files, changes or deletes a report. False if `old` is not what is stored."""
        report = new or old
        assert report is not None
        leaves, joins = self._lists_of(old), self._lists_of(new)
        expected, record = [b"" if one is None else msgspec.json.encode(one) for one in (old, new)]
        keys = [self._key(report.id), self._keys.due(LOBBY, "event"), *leaves, *joins]
        arguments = (expected, record, report.entry, len(leaves), event.encode() if event else b"")
        return bool(await self._database.run(LOBBY, _SAVE, keys, *arguments))

    async def page(self, status: ReportStatus | None, before: str | None, count: int) -> list[Report]:
        """Newest first."""
        return await self._page(self._keys.lobby(f"{Key.REPORTS}:{status or 'all'}"), before, count)

    async def naming(self, party: Party, player_id: str, before: str | None, count: int) -> list[Report]:
        """Those by a player, or about them. Newest first."""
        return await self._page(self._list_of(party, player_id), before, count)

    async def all_naming(self, party: Party, player_id: str) -> list[Report]:
        found: list[Report] = []
        while page := await self.naming(party, player_id, found[-1].entry if found else None, _AT_ONCE):
            found += page
        return found

    async def forget(self, player_id: str) -> None:
        """For a deleted player. An open report about them stays, or deleting would be a way round a ban."""
        closed = [report for report in await self.all_naming("about", player_id) if report.closed_ms]
        for report in [*await self.all_naming("by", player_id), *closed]:
            stored: Report | None = report
            while stored and not await self.change(stored, None):
                stored = await self.find(report.id)

    async def hand_over(self, guest_id: str, account_id: str) -> None:
        while reports := await self.naming("by", guest_id, None, _AT_ONCE):
            await asyncio.gather(*(self.change(one, replace(one, reporter_id=account_id)) for one in reports))
        while reports := await self.naming("about", guest_id, None, _AT_ONCE):
            await asyncio.gather(*(self.change(one, replace(one, player_id=account_id)) for one in reports))

    async def _page(self, key: str, before: str | None, count: int) -> list[Report]:
        start = f"({before}" if before else "+"
        entries = await self._database.call(
            LOBBY, "ZRANGE", key, start, "-", "BYLEX", "REV", "LIMIT", 0, count
        )
        if not entries:
            return []
        keys = [self._key(game_id_in(entry.decode())) for entry in entries]
        return [_decode(raw) for raw in await self._database.call(LOBBY, "MGET", *keys) if raw]

    def _lists_of(self, report: Report | None) -> list[str]:
        if report is None:
            return []
        by_status = [self._keys.lobby(f"{Key.REPORTS}:{status}") for status in ("all", report.status)]
        return [*by_status, self._list_of("by", report.reporter_id), self._list_of("about", report.player_id)]

    def _list_of(self, party: Party, player_id: str) -> str:
        return self._keys.lobby(f"{Key.REPORTS}:{party}:{player_id}")

    def _key(self, report_id: str) -> str:
        return self._keys.lobby(f"{Key.REPORT}:{report_id}")
