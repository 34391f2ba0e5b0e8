"""The app events that name a player."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec

from services.personal_data.export_types import ExportedEvent
from store.app_events.event import AppEvent
from store.app_events.outbox import Outbox
from store.app_events.types.safety import CaseClosed, CaseOpened, ReportClosed, ReportFiled
from store.archive import Archive
from store.event_feed.feed import EventFeed
from store.players.records import Player


@dataclass(frozen=True)
class PlayersEvents:
    _archive: Archive
    _outbox: Outbox
    _event_feed: EventFeed

    async def forget(self, player_id: str) -> None:
        """Files the erasure as due work, since it must wait for events that have yet to reach the feed."""
        await self._outbox.file_forgetting(player_id)

    async def export(self, player: Player) -> AsyncIterator[ExportedEvent] | list[ExportedEvent]:
        if await self._archive.tables_in_use() is None:
            return []
        return (
            seen
            async for event in self._event_feed.naming(player.id)
            if (seen := _as_seen_by(player.id, event))
        )


def _as_seen_by(player_id: str, event: AppEvent) -> ExportedEvent | None:
    """Returns the event without what only the operator may see, or None if that is all of it.

    The operator alone sees other players' reports, the closing of any report, cases, notes, `metadata`, and which
    moderator acted.
    """
    data = msgspec.json.decode(event.data)
    if event.type in (ReportClosed.type, CaseOpened.type, CaseClosed.type) or (
        event.type == ReportFiled.type and data["reporter_id"] != player_id
    ):
        return None
    for name in ("note", "metadata", "moderator"):
        data.pop(name, None)
    data.get("game", {}).pop("metadata", None)
    return ExportedEvent(event.id, event.type, datetime.fromtimestamp(event.at_ms / 1000, UTC), data)
