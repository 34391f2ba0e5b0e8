"""How a player's rating has moved, from their games in Redis and in the archive."""

import asyncio

from games.rating_categories import RatingCategory, category_of
from games.summary import Summary, summarise
from store.archiving.archive import Archive
from store.archiving.values import RatingPoint
from store.histories import Histories, game_id_in
from store.keys import Key, partition_of
from store.record_format import parse_record
from store.transport.database import Database

MOST_GAMES_FROM_REDIS = 500  # which, without a database, is as far back as a history reaches
_GAMES_AT_ONCE = 20


class RatingHistory:
    def __init__(self, database: Database, histories: Histories, archive: Archive) -> None:
        self._database, self._histories, self._archive = database, histories, archive

    async def page(
        self, player_id: str, speed: RatingCategory, before_ms: int | None, count: int
    ) -> list[RatingPoint]:
        """Newest first. Redis is read first: a game is in the archive before it leaves there."""
        entries = await self._histories.page(player_id, None, MOST_GAMES_FROM_REDIS)
        recent: dict[str, RatingPoint | None] = {}
        for first in range(0, len(entries), _GAMES_AT_ONCE):
            for record in await asyncio.gather(*map(self._record, entries[first : first + _GAMES_AT_ONCE])):
                summary = summarise(*parse_record(record)) if record else None
                if summary is not None and _is_rated_at(summary, speed):
                    recent[summary.setup.id] = _point_in(summary, player_id)
                await asyncio.sleep(0)  # moves go first
        points = [
            point for point in recent.values() if point and (before_ms is None or point.at_ms < before_ms)
        ]
        if await self._archive.claimed_id():
            before = None if before_ms is None else (before_ms, "")
            tables = await self._archive.tables()
            rows = await tables.rating_history(player_id, speed, before, count + len(recent))
            points += [row for row in rows if row.game_id not in recent]  # a row may be behind its record
        return sorted(points, key=lambda point: (point.at_ms, point.game_id), reverse=True)[:count]

    def _record(self, entry: str) -> "asyncio.Future[bytes | None]":
        game_id = game_id_in(entry)
        return self._database.call(partition_of(game_id), "GET", self._database.keys.of(Key.GAME, game_id))


def _is_rated_at(summary: Summary, speed: RatingCategory) -> bool:
    return summary.setup.settings.rated and category_of(summary.setup.settings) == speed


def _point_in(summary: Summary, player_id: str) -> RatingPoint | None:
    for side, seat in enumerate(summary.setup.seats):
        if seat.is_account and seat.id == player_id and (rating := summary.rating_after(side)) is not None:
            changes = summary.settled.rating_changes if summary.settled else None
            at_ms = summary.corrected_ms or summary.finished_ms
            return RatingPoint(at_ms, summary.setup.id, rating, changes[side] if changes else 0)
    return None
