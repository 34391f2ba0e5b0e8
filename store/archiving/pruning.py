"""Deleting finished games for good. It works on a full Redis, and is safe to run twice.

A game is deleted from Redis before it is deleted from the archive, so after a crash its row shows what is
left to do.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence

from store.archive import Archive
from store.archive_values import ArchivedGame
from store.archiving.archiver import GAMES_A_BATCH, keys_of_finished
from store.event_feed.redactions import Redactions
from store.games.records import Records
from store.keys import Key, partition_of
from store.players.histories import Histories, entry_at
from store.players.reports import Reports
from store.transport.database import Database
from store.transport.scan import scan_games
from store.transport.scripts import Script

_DROP = Script("drop_game", durable=False)


class Pruning:
    def __init__(
        self,
        database: Database,
        archive: Archive,
        records: Records,
        histories: Histories,
        redactions: Redactions,
        reports: Reports,
    ) -> None:
        self._database, self._archive, self._histories = database, archive, histories
        self._records, self._redactions, self._reports = records, redactions, reports

    async def ended_before(self, instant_ms: int) -> AsyncIterator[list[ArchivedGame]]:
        """Yields the settled games of both stores, a few at a time. The caller may remove them as it goes."""
        # This comes first and raises if the archive is down, so that no row outlives its game.
        tables = await self._archive.tables_in_use()
        async for game_ids in scan_games(self._database):
            for first in range(0, len(game_ids), GAMES_A_BATCH):
                games = await asyncio.gather(*map(self._read, game_ids[first : first + GAMES_A_BATCH]))
                yield [game for game in games if game and game.summary.finished_ms < instant_ms]
        if tables:
            from store.sql import ages  # The import is here, since SQLAlchemy is slow to import.

            async for rows in ages.ended_before(tables.sql, instant_ms, GAMES_A_BATCH):
                places = await asyncio.gather(*(self._archive.locate(row.id) for row in rows))
                yield [row for row, place in zip(rows, places, strict=True) if not place.is_in_redis]

    async def remove(self, games: Sequence[ArchivedGame]) -> int:
        """Deletes games from both stores, except any that must be settled again. Returns how many went."""
        await self._drop_all(games)
        places = await asyncio.gather(*(self._archive.locate(game.id) for game in games))
        gone = [game.id for game, place in zip(games, places, strict=True) if not place.exists]
        if gone and (tables := await self._archive.tables_in_use()):
            await tables.delete(gone)
        return len(gone)

    async def delete(self, game_ids: Sequence[str]) -> bool:
        """Deletes these games from both stores. Returns False if one is live, or still to be settled."""
        tables = await self._archive.tables_in_use()
        rows = await tables.find(game_ids) if tables else []
        in_redis = filter(None, await asyncio.gather(*map(self._read, game_ids)))
        await self._drop_all(list({game.id: game for game in (*rows, *in_redis)}.values()))
        places = await asyncio.gather(*map(self._archive.locate, game_ids))
        if any(place.is_in_redis for place in places):
            return False
        if tables:
            await tables.delete(game_ids)
        return True

    async def _read(self, game_id: str) -> ArchivedGame | None:
        key = self._database.keys.of(Key.GAME, game_id)
        record = await self._database.call(partition_of(game_id), "GET", key)
        return None if record is None else ArchivedGame.of(record)

    async def _drop_all(self, games: Sequence[ArchivedGame]) -> None:
        # The feed comes first, because nothing would say which events to rewrite once the games are gone.
        await self._redactions.redact("content", [game.id for game in games])
        await asyncio.gather(*map(self._drop, games))

    async def _drop(self, game: ArchivedGame) -> None:
        """Deletes a game from Redis, unless it is live or still to be settled. Every deletion calls this."""
        partition = partition_of(game.id)
        *keys, due_deadline, due_settle = keys_of_finished(self._database.keys, game.id)
        work = (self._database.call(partition, "ZSCORE", due, game.id) for due in (due_deadline, due_settle))
        if any(await asyncio.gather(*work)):
            return
        await self._keep_reported_chat(game)
        # The histories come first, since once a record is gone nothing says whose game it was.
        entry = entry_at(game.created_ms, game.id)
        await asyncio.gather(*(self._histories.forget(player_id, entry) for player_id in game.account_ids))
        keys.append(self._database.keys.of(Key.REVIEW, game.id))
        await self._database.run(partition, _DROP, keys, game.id)

    async def _keep_reported_chat(self, game: ArchivedGame) -> None:
        for player_id in game.account_ids:
            for report in await self._reports.all_naming("about", player_id):
                if report.status == "open" and report.is_about(game.id, game.account_ids):
                    await self._reports.keep_chat(report, await self._records.restore(game.id, game.record))
