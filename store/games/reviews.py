"""Games' reviews, as opaque records, and the games that each asker is waiting to have reviewed.

The due work is filed by asker, not by game. So askers take turns, however many games each has asked for.
"""

from store.keys import Key, partition_of
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

_ASK, _SAVE = Script("ask_review"), Script("save_review")


class Reviews:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    def channel_of(self, game_id: str) -> str:
        return self._keys.of(Key.REVIEW, game_id)

    async def find(self, game_id: str) -> bytes | None:
        record: bytes | None = await self._database.call(
            partition_of(game_id), "GET", self.channel_of(game_id)
        )
        return record

    async def save(self, game_id: str, expected: bytes | None, record: bytes, *, is_done: bool) -> bool:
        """Replaces a review's record. Returns False if it is not the `expected` one, or the game is gone."""
        keys = [self.channel_of(game_id), self._keys.of(Key.GAME, game_id)]
        keys.append(self._keys.at(partition_of(game_id), Key.ARCHIVED))
        arguments = (expected or b"", record, "done" if is_done else "", game_id)
        return bool(await self._database.run(partition_of(game_id), _SAVE, keys, *arguments))

    async def ask(self, asker: str, game_id: str, most: int) -> bool:
        """Queues a game for review. Returns False if the asker already waits for `most` other games."""
        partition = partition_of(asker)
        keys = [self._asked_by(asker), self._keys.due(partition, "review")]
        return bool(
            await self._database.run(partition, _ASK, keys, asker, game_id, most, self._time.now_ms())
        )

    async def first_asked(self, asker: str) -> str | None:
        game_id = await self._database.call(partition_of(asker), "LINDEX", self._asked_by(asker), 0)
        return None if game_id is None else str(game_id.decode())

    async def forget_asked(self, asker: str, game_id: str) -> None:
        await self._database.call(partition_of(asker), "LREM", self._asked_by(asker), 0, game_id)

    def _asked_by(self, asker: str) -> str:
        return self._keys.of(Key.REVIEWS_ASKED, asker)
