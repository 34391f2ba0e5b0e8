"""The cases that moderators look at."""

import msgspec
from msgspec import Raw, Struct

from store.app_events.event import AppEvent
from store.app_events.types.safety import CaseKind
from store.keys import LOBBY, Key
from store.players.histories import entry_at
from store.players.lobby_lists import newest_records
from store.players.reports import ReportStatus
from store.transport.database import Database
from store.transport.scripts import Script

_SAVE = Script("save_case")
_AT_ONCE = 100


class Case(Struct, frozen=True):
    """A reason for a moderator to look at a player. A stored format."""

    id: str
    kind: CaseKind
    player_id: str
    game_ids: tuple[str, ...]
    created_ms: int
    figures: Raw = Raw(b"null")  # an `engine` case's `Figures`, from its last screening that found a suspect
    closed_ms: int | None = None
    note: str | None = None
    moderator: str | None = None

    @property
    def status(self) -> ReportStatus:
        return "open" if self.closed_ms is None else "closed"

    @property
    def entry(self) -> str:
        """The case's entry in a list. Entries sort by age, and serve as cursors."""
        return entry_at(self.created_ms, self.id)


_decode = msgspec.json.Decoder(Case).decode


class Cases:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def find(self, case_id: str) -> Case | None:
        raw = await self._database.call(LOBBY, "GET", self._key(case_id))
        return None if raw is None else _decode(raw)

    async def change(self, old: Case | None, new: Case | None, event: AppEvent | None = None) -> bool:
        """Opens, changes or deletes a case. Returns False if `old` is not what is stored."""
        case = new or old
        assert case is not None
        lists = map(
            self._list,
            ("all", f"about:{(old or case).player_id}", f"about:{case.player_id}", "open", "closed"),
        )
        keys = [self._key(case.id), self._keys.due(LOBBY, "event"), *lists]
        # The script compares the stored bytes, which an earlier release may have written with fewer fields.
        stored = await self._database.call(LOBBY, "GET", keys[0])
        if (_decode(stored) if stored else None) != old:
            return False
        record = b"" if new is None else msgspec.json.encode(new)
        arguments = (stored or b"", record, case.entry, case.status, event.encode() if event else b"")
        return bool(await self._database.run(LOBBY, _SAVE, keys, *arguments))

    async def page(self, status: ReportStatus | None, before: str | None, count: int) -> list[Case]:
        """Returns a page of the cases with this status, or of all cases, newest first."""
        return await self._page(status or "all", before, count)

    async def about(self, player_id: str) -> list[Case]:
        """Returns all of a player's cases, newest first."""
        found: list[Case] = []
        while page := await self._page(f"about:{player_id}", found[-1].entry if found else None, _AT_ONCE):
            found += page
        return found

    async def _page(self, name: str, before: str | None, count: int) -> list[Case]:
        return list(
            map(_decode, await newest_records(self._database, self._list(name), self._key, before, count))
        )

    def _list(self, name: str) -> str:
        return self._keys.lobby(f"{Key.CASES}:{name}")

    def _key(self, case_id: str) -> str:
        return self._keys.lobby(f"{Key.CASE}:{case_id}")
