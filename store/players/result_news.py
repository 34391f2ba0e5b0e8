"""The news of results that a player may have missed: rulings, corrections and the ends of slow games."""

import msgspec

from clocks.time_control import DAY_MS
from store.keys import Key, partition_of
from store.players.records import GAME_RESULT, PlayerNotice
from store.transport.database import Database
from store.transport.scripts import Script

MOST_KEPT = 10
KEPT_MS = 14 * DAY_MS
_NOTE = Script("note_result")


class ResultNews:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def tell(self, player_id: str, game_id: str, at_ms: int) -> None:
        keys = [self._keys.of(kind, player_id) for kind in (Key.RESULT_NEWS, Key.PLAYER)]
        notice = msgspec.msgpack.encode(PlayerNotice(GAME_RESULT, f"{game_id} {at_ms}"))
        arguments = (game_id, at_ms, MOST_KEPT, KEPT_MS, notice)
        await self._database.run(partition_of(player_id), _NOTE, keys, *arguments)

    async def recent(self, player_id: str, now_ms: int) -> dict[str, int]:
        """Returns when each game got its result, by its id, oldest first."""
        key = self._keys.of(Key.RESULT_NEWS, player_id)
        flat = await self._database.call(
            partition_of(player_id), "ZRANGEBYSCORE", key, f"({now_ms - KEPT_MS}", "+inf", "WITHSCORES"
        )
        return {
            game_id.decode(): int(float(at_ms)) for game_id, at_ms in zip(flat[::2], flat[1::2], strict=True)
        }
