"""Opening and closing cases. A case does nothing to its player: only a moderator acts."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import structlog
from msgspec import Raw
from msgspec.structs import replace

from fair_play.figures import Figures
from games.errors import Refusal
from services.players.names import optional_text
from store.app_events.anonymity import without_player
from store.app_events.event import AppEvent
from store.app_events.types.safety import CaseClosed, CaseKind, CaseOpened
from store.fair_play.cases import Case, Cases
from store.players.deletions import Deletions
from store.players.records import Players
from store.players.reports import ReportStatus
from store.scrubbing import note_erasure
from store.transport.database import Database
from store.transport.time import TimeBase

MAX_NOTE_CHARACTERS = 2_000
MAX_GAMES = 50  # that one case lists

log = structlog.get_logger()


@dataclass(frozen=True)
class Casework:
    _database: Database
    _time: TimeBase
    _players: Players
    _deletions: Deletions
    _cases: Cases

    async def open_case(
        self, player_id: str, kind: CaseKind, game_ids: Sequence[str], figures: Figures | None = None
    ) -> None:
        """Opens a case, or adds to the open one of this kind. None opens if closed ones cover half the games."""
        earlier = [case for case in await self._cases.about(player_id) if case.kind == kind]
        encoded = Raw(msgspec.json.encode(figures))
        if still_open := next((case for case in earlier if case.status == "open"), None):
            all_ids = tuple(dict.fromkeys([*still_open.game_ids, *game_ids]))[:MAX_GAMES]
            await self._cases.change(still_open, replace(still_open, game_ids=all_ids, figures=encoded))
            return
        covered = {game_id for case in earlier for game_id in case.game_ids}.intersection(game_ids)
        if 2 * len(covered) >= len(game_ids):
            return
        if (player := await self._players.find(player_id)) is None:
            return
        # Two workers who open the same case at once derive the same id, so only one of them stores it.
        subject = f"{kind} {len(earlier)}".encode()
        case_id = hashlib.blake2b(subject, key=player.secret, digest_size=8).hexdigest()
        now_ms = self._time.now_ms()
        case = Case(case_id, kind, player_id, tuple(game_ids), now_ms, encoded)
        data = CaseOpened(case_id, player_id, kind)
        event = AppEvent.of(data, now_ms, identity=[case_id], player_ids=[player_id])
        if await self._cases.change(None, case, event):
            log.info("case_opened", case_id=case_id, player_id=player_id, kind=kind)
            # If the player was deleted meanwhile, their erasure may have missed this case.
            if kind != "engine" and await self._players.find(player_id) is None:
                await self._cases.change(case, None)

    async def close_case(self, case_id: str, note: str | None, moderator: str | None = None) -> Case:
        """A deleted player's case is removed, since it was kept only until its closing."""
        note = optional_text(note, "note", MAX_NOTE_CHARACTERS)
        while True:
            case, now_ms = await self.get_case(case_id), self._time.now_ms()
            closed = replace(case, closed_ms=case.closed_ms or now_ms, note=note or case.note)
            if closed == case:
                return case
            closed = replace(closed, moderator=moderator)
            data = CaseClosed(case_id, case.player_id, closed.note, moderator)
            event = AppEvent.of(data, now_ms, identity=[case_id, closed.note], player_ids=[case.player_id])
            if not await self._deletions.has_gone_since(case.player_id, case.created_ms):
                if await self._cases.change(case, closed, event):
                    return closed
            elif await self._cases.change(case, None, without_player(event, case.player_id)):
                await note_erasure(self._database)
                return closed

    async def get_case(self, case_id: str) -> Case:
        if (case := await self._cases.find(case_id)) is None:
            raise Refusal("no_such_case", f"There is no case {case_id[:40]!r}.")
        return case

    async def list_cases(
        self, status: ReportStatus | None, player_id: str | None, before: str | None, count: int
    ) -> list[Case]:
        """Returns cases, newest first. With `player_id`, it returns only those about that player."""
        if player_id is None:
            return await self._cases.page(status, before, count)
        cases = [case for case in await self._cases.about(player_id) if status in (None, case.status)]
        return [case for case in cases if before is None or case.entry < before][:count]
