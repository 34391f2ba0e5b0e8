"""How a player's rating has moved, from their games in Redis and in the archive."""

import asyncio
from typing import NamedTuple

from clocks.time_control import DAY_MS
from games.rating_categories import RatingCategory, category_of
from games.summary import Summary, summarise
from store.archive import Archive
from store.archive_values import RatingPoint
from store.keys import Key, partition_of
from store.players.histories import Histories, game_id_in
from store.record_format import parse_record
from store.transport.database import Database

MOST_GAMES_FROM_REDIS = 500  # Without a database, a rating history reaches back only this far.
_GAMES_AT_ONCE = 20
_POINTS_A_READ = 100

_Recent = dict[str, RatingPoint | None]  # The points of the games that Redis holds, by game id.


class RatingDay(NamedTuple):
    """A day, in UTC, on which a player played."""

    at_ms: int  # when the day began
    rating: int  # the rating after the day's last game
    change: int  # the change since the previous day on which the player played


class RatingHistory:
    def __init__(self, database: Database, histories: Histories, archive: Archive) -> None:
        self._database, self._histories, self._archive = database, histories, archive

    async def page(
        self, player_id: str, speed: RatingCategory, before_ms: int | None, count: int
    ) -> list[RatingPoint]:
        """Returns a page of the player's rating after each game, newest first."""
        return await self._page(player_id, speed, await self._recent(player_id, speed), before_ms, count)

    async def days(
        self, player_id: str, speed: RatingCategory, before_ms: int | None, count: int
    ) -> list[RatingDay]:
        """Returns whole days, newest first. A day costs at most one read, however many games it had."""
        recent = await self._recent(player_id, speed)
        closing: dict[int, int] = {}  # the last rating of each day
        before_ms = None if before_ms is None else _day_of(before_ms)
        while len(closing) <= count and (
            points := await self._page(player_id, speed, recent, before_ms, _POINTS_A_READ)
        ):
            for point in points:
                closing.setdefault(_day_of(point.at_ms), point.rating)
            before_ms = _day_of(points[-1].at_ms)
        ratings = list(closing.values())
        if len(closing) <= count and (oldest := await self._oldest(player_id, speed, recent)):
            ratings.append(oldest.rating - oldest.change)
        return [
            RatingDay(day_ms, rating, rating - earlier)
            for (day_ms, rating), earlier in zip(closing.items(), ratings[1 : count + 1], strict=False)
        ]

    async def _recent(self, player_id: str, speed: RatingCategory) -> _Recent:
        """Returns the points of the games in Redis.

        Call it before reading the archive, so that a game that moves there meanwhile is not missed.
        """
        entries = await self._histories.page(player_id, None, MOST_GAMES_FROM_REDIS)
        recent: _Recent = {}
        for first in range(0, len(entries), _GAMES_AT_ONCE):
            for record in await asyncio.gather(*map(self._record, entries[first : first + _GAMES_AT_ONCE])):
                summary = summarise(*parse_record(record)) if record else None
                if summary is not None and _is_rated_at(summary, speed):
                    recent[summary.setup.id] = _point_in(summary, player_id)
                await asyncio.sleep(0)  # Yielding here lets moves be served in between.
        return recent

    async def _page(
        self, player_id: str, speed: RatingCategory, recent: _Recent, before_ms: int | None, count: int
    ) -> list[RatingPoint]:
        points = [
            point for point in recent.values() if point and (before_ms is None or point.at_ms < before_ms)
        ]
        if await self._archive.claimed_id():
            before = None if before_ms is None else (before_ms, "")
            tables = await self._archive.tables()
            rows = await tables.rating_history(player_id, speed, before, count + len(recent))
            # A row may be out of date if Redis holds its game too.
            points += [row for row in rows if row.game_id not in recent]
        return sorted(points, key=_order, reverse=True)[:count]

    async def _oldest(self, player_id: str, speed: RatingCategory, recent: _Recent) -> RatingPoint | None:
        points = list(filter(None, recent.values()))
        if await self._archive.claimed_id():
            rows = await (await self._archive.tables()).oldest_ratings(player_id, speed, 1 + len(recent))
            points += [row for row in rows if row.game_id not in recent]
        return min(points, key=_order, default=None)

    def _record(self, entry: str) -> "asyncio.Future[bytes | None]":
        game_id = game_id_in(entry)
        return self._database.call(partition_of(game_id), "GET", self._database.keys.of(Key.GAME, game_id))


def _is_rated_at(summary: Summary, speed: RatingCategory) -> bool:
    return summary.setup.settings.rated and category_of(summary.setup.settings) == speed


def _point_in(summary: Summary, player_id: str) -> RatingPoint | None:
    for side, seat in enumerate(summary.setup.seats):
        if seat.id == player_id and (point := RatingPoint.of(summary, side)) is not None:
            return point
    return None


def _order(point: RatingPoint) -> tuple[int, str]:
    return point.at_ms, point.game_id


def _day_of(instant_ms: int) -> int:
    return instant_ms - instant_ms % DAY_MS
