"""Moving settled games from Redis to the archive: copy, commit, and only then delete what is unchanged.

Any number of archivers may run, and each may die or freeze at any point, so they hold no lease:
- A row's revision is read before the game is, and the row is written only if that revision is unchanged.
  So no copy replaces a newer one.
- A mark replaces the game's record only if the record is still the one that was copied.
- The work stays filed until the game has also left its players' histories.
"""

import asyncio
import contextlib
import random
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

import structlog
from prometheus_client import Counter

from runtime.errors import Unavailable
from store.archive import PATIENT_S, Archive
from store.archive_values import ArchivedGame
from store.keys import COMMANDS_SUFFIX, PARTITIONS, Key, Keys, partition_of
from store.players.histories import Histories
from store.transport.database import Database
from store.transport.scan import scan_games
from store.transport.scripts import Script
from store.transport.time import TimeBase

GAMES_A_BATCH = 50  # Each step of a batch holds the event loop for a few milliseconds.
GAMES_A_LARGE_BATCH = 500  # This size is for a process that serves no moves.
_BUSY_RETRY_MS = 1_000
_FAULT_RETRY_MS = 3_600_000

MOVED = Counter("arbiter_archive_moves_total", "Times that a game left Redis for the archive")
# These scripts do not wait for a replica, since a full Redis cannot do that. If a failover undoes one, the
# game is just moved again.
_PICK_UP, _MOVE_OUT, _RELEASE = (Script(name, durable=False) for name in ("pick_up", "move_out", "release"))
log = structlog.get_logger()


@dataclass(frozen=True)
class _Picked:
    game: ArchivedGame
    due: bytes  # the score of the game's `archive` work
    has_left: bool  # The game has left Redis, but its archiver died before updating the players' histories.


def keys_of_finished(keys: Keys, game_id: str) -> list[str]:
    partition = partition_of(game_id)
    game = keys.at(partition, f"{Key.GAME}:{game_id}")
    due = [keys.due(partition, kind) for kind in ("archive", "deadline", "settle")]
    return [game, game + COMMANDS_SUFFIX, keys.at(partition, Key.ARCHIVED), *due]


class Archiver:
    """Its methods raise Unavailable. `stay_ms` is how long a game stays in Redis after its last event."""

    def __init__(self, database: Database, archive: Archive, histories: Histories, time: TimeBase) -> None:
        self._database, self._keys, self._archive = database, database.keys, archive
        self._histories, self._time = histories, time

    async def file(self, game_id: str) -> None:
        """Has a settled game copied to the archive at once, for searches to find. It leaves Redis later."""
        if self._archive.name is not None:
            partition = partition_of(game_id)
            due = self._keys.due(partition, "archive")
            await self._database.call(partition, "ZADD", due, self._time.now_ms(), game_id, durable=True)

    async def move_due(self, stay_ms: int, count: int = GAMES_A_BATCH) -> bool:
        """Moves due games, in one round of the partitions. Returns whether more may be due."""
        self._archive.any_tables()
        batch: list[str] = []
        has_more = False
        # The order is random, so that two archivers seldom work on the same games.
        for partition in random.sample(range(PARTITIONS), PARTITIONS):
            room, due = count - len(batch), self._keys.due(partition, "archive")
            with contextlib.suppress(Unavailable):  # The partition's shard may be down.
                found = await self._database.call(
                    partition, "ZRANGE", due, "-inf", self._time.now_ms(), "BYSCORE", "LIMIT", 0, room
                )
                batch += [game_id.decode() for game_id in found]
            if len(batch) == count:
                await self.move(batch, stay_ms)
                batch, has_more = [], True
        await self.move(batch, stay_ms)
        return has_more

    async def sweep(self, stay_ms: int, count: int = GAMES_A_BATCH) -> AsyncIterator[tuple[int, int]]:
        """Walks all games in Redis and archives them, even those for which an older release filed no work.

        For each batch, it yields how many games it saw and how many it moved.
        """
        self._archive.any_tables()
        batch: list[str] = []
        async for game_ids in scan_games(self._database):
            batch += game_ids
            while len(batch) >= count:
                yield count, await self._sweep_batch(batch[:count], stay_ms)
                del batch[:count]
        yield len(batch), await self._sweep_batch(batch, stay_ms)

    async def _sweep_batch(self, game_ids: Sequence[str], stay_ms: int) -> int:
        moved = await self.move(game_ids, stay_ms)
        if stay_ms or moved == len(game_ids):
            return moved
        # A server that copied a game meanwhile has put its work off until its stay ends. That made our move
        # of the game fail, so it is tried once more.
        places = await asyncio.gather(*map(self._archive.locate, game_ids))
        return moved + await self.move(
            [game_id for game_id, place in zip(game_ids, places, strict=True) if place.is_in_redis]
        )

    async def move(self, game_ids: Sequence[str], stay_ms: int = 0) -> int:
        """Archives these games, skipping any that are not ready. Returns how many have left Redis."""
        if not game_ids:
            return 0
        self._archive.any_tables()
        tables = await self._archive.tables()
        rows = {row.id: row for row in await tables.find(game_ids, PATIENT_S)}
        found = await asyncio.gather(*(self._pick_up(name, rows.get(name)) for name in set(game_ids)))
        if not (picked := list(filter(None, found))):
            return 0
        await self._archive.claim()
        copied = {one.game.id for one in picked if _is_copy(rows.get(one.game.id), one.game)}
        uncopied = [one.game for one in picked if one.game.id not in copied]
        copied |= await tables.save(
            [(game, rows[game.id].revision if game.id in rows else 0) for game in uncopied]
        )
        return sum(
            await asyncio.gather(*(self._finish(one, stay_ms) for one in picked if one.game.id in copied))
        )

    async def adopt(self, *, anew: bool = False) -> AsyncIterator[int]:
        """Adopts the games in the database if this Redis has had no archive, as when it has lost its data.

        With `anew`, it adopts them even if this Redis has had another archive. Yields how many games each
        step adopted.
        """
        self._archive.any_tables()
        if anew:
            await self._archive.claim(replace=True)
        elif await self._archive.claimed_id():
            return
        async for rows in self._archive.batches():
            yield await self.take_on(rows)

    async def take_on(self, rows: Sequence[ArchivedGame]) -> int:
        """Marks as archived those of these games that Redis does not know, and returns how many."""
        places = await asyncio.gather(*(self._archive.locate(row.id) for row in rows))
        unknown = [row for row, place in zip(rows, places, strict=True) if not place.exists]
        await self._archive.mark(unknown)
        await asyncio.gather(*map(self._histories.hand_over, unknown))
        return len(unknown)

    async def _pick_up(self, game_id: str, row: ArchivedGame | None) -> _Picked | None:
        now_ms, keys = self._time.now_ms(), keys_of_finished(self._keys, game_id)
        due, *read = await self._database.run(partition_of(game_id), _PICK_UP, keys, game_id, now_ms)
        again_ms = None
        if not read:
            again_ms = now_ms + _BUSY_RETRY_MS
        else:
            record, mark = read
            if record is None and mark is not None:
                if row is not None:
                    return _Picked(row, due, has_left=True)
                if await (await self._archive.tables()).find([game_id], PATIENT_S):
                    return None  # Another archiver has just moved the game.
            elif record is not None:
                try:
                    if game := _to_archive(record, row):
                        return _Picked(game, due, has_left=False)
                except Exception:  # One faulty game must not hold up all the others.
                    log.exception("game_not_archived", game_id=game_id)
                    again_ms = now_ms + _FAULT_RETRY_MS
        if due is not None:
            await self._refile(game_id, due, again_ms)
        return None

    async def _finish(self, picked: _Picked, stay_ms: int) -> bool:
        game = picked.game
        if not picked.has_left:
            leaves_ms = game.summary.changed_ms + stay_ms
            if stay_ms and leaves_ms > self._time.now_ms():
                await self._refile(game.id, picked.due, leaves_ms)
                return False
            keys = keys_of_finished(self._keys, game.id)[:4]
            if not await self._database.run(
                partition_of(game.id), _MOVE_OUT, keys, game.id, game.version, picked.due
            ):
                return False
            MOVED.inc()
        await self._histories.hand_over(game)
        await self._refile(game.id, picked.due, None)
        return not picked.has_left

    async def _refile(self, game_id: str, due: bytes, again_ms: int | None) -> None:
        """Puts a game's work off until `again_ms`, or removes it, unless it has been filed anew meanwhile."""
        partition = partition_of(game_id)
        key = self._keys.due(partition, "archive")
        await self._database.run(partition, _RELEASE, [key], game_id, due, again_ms or "")


def _to_archive(record: bytes, row: ArchivedGame | None) -> ArchivedGame | None:
    game = ArchivedGame.of(record)
    if game is not None and row is not None and row.created_ms != game.created_ms:
        raise ValueError("the archive has another game of this id")
    return game


def _is_copy(row: ArchivedGame | None, game: ArchivedGame) -> bool:
    return row is not None and row.record == game.record
