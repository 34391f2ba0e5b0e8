"""Deleting finished games for good. It works on a full Redis, and is safe to run twice.

Redis forgets a game before the archive does, so a row is left to say what a crash left undone.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence

from store.app_events.redactions import Redactions
from store.archiving.archive import Archive
from store.archiving.archiver import GAMES_A_BATCH, keys_of_finished
from store.archiving.values import ArchivedGame
from store.histories import Histories, entry_at
from store.keys import Key, partition_of
from store.scan import scan_games
from store.transport.database import Database
from store.transport.scripts import Script

_GAMES_AT_ONCE = 500
_DROP = Script("drop_game", durable=False)


class Pruning:
    def __init__(
        self, database: Database, archive: Archive, histories: Histories, redactions: Redactions
    ) -> None:
        self._database, self._archive, self._histories = database, archive, histories
        self._redactions = redactions

    async def expire_some(self, now_ms: int) -> bool:
        """Archived games whose retention is over. Returns whether there may be more."""
        tables = await self._archive.tables()
        if expired := await tables.expired(now_ms, GAMES_A_BATCH):
            await self._drop_all(expired)
            await tables.delete([game.id for game in expired])
        return len(expired) == GAMES_A_BATCH

    async def prune(self, finished_before_ms: int) -> AsyncIterator[int]:
        """Yields how many games each step deleted."""
        tables = await self._archive.tables_in_use()  # or else rows would outlive their games
        async for game_ids in scan_games(self._database):
            settled = filter(None, await asyncio.gather(*map(self._read, game_ids)))
            yield await self._drop_all(
                [game for game in settled if game.summary.finished_ms < finished_before_ms]
            )
        while tables and (games := await tables.finished_before(max(0, finished_before_ms), _GAMES_AT_ONCE)):
            deleted = await self._drop_all(games)
            await tables.delete([game.id for game in games])
            yield deleted

    async def delete(self, game_ids: Sequence[str]) -> bool:
        """These games, wherever they lie. False if one is live, or still to be settled."""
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

    async def _drop_all(self, games: Sequence[ArchivedGame]) -> int:
        # The feed comes first, because nothing would say which events to rewrite once the games are gone.
        await self._redactions.redact("content", [game.id for game in games])
        return sum(await asyncio.gather(*map(self._drop, games)))

    async def _drop(self, game: ArchivedGame) -> bool:
        """Not one that is still to be settled."""
        partition = partition_of(game.id)
        *keys, due_deadline, due_settle = keys_of_finished(self._database.keys, game.id)
        work = (self._database.call(partition, "ZSCORE", due, game.id) for due in (due_deadline, due_settle))
        if any(await asyncio.gather(*work)):
            return False
        # The histories first: once a record is gone, nothing says whose game it was.
        entry = entry_at(game.created_ms, game.id)
        await asyncio.gather(*(self._histories.forget(player_id, entry) for player_id in game.account_ids))
        keys.append(self._database.keys.of(Key.REVIEW, game.id))
        return bool(await self._database.run(partition, _DROP, keys, game.id))
