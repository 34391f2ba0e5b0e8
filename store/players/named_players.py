"""The list of bots that are online, and the names that no player may take."""

from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

BOT_LISTING_MS = 60_000
# The first two are paths under /api/challenge, and the others are the ids of seats without an account.
RESERVED_NAMES = frozenset({"ai", "open", "computer", "anonymous"})

_LIST_BOT = Script("list_bot", durable=False)


class NamedPlayers:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._time = database, time
        self._bots = database.keys.lobby(Key.BOTS)

    async def list_bot(self, player_id: str) -> None:
        now_ms = self._time.now_ms()
        await self._database.run(LOBBY, _LIST_BOT, [self._bots], player_id, now_ms, now_ms + BOT_LISTING_MS)

    async def unlist_bot(self, player_id: str) -> None:
        await self._database.call(LOBBY, "ZREM", self._bots, player_id)

    async def listed_bots(self, count: int) -> list[str]:
        """Returns the listed bots, most recently listed first. Some may have gone offline since."""
        newest = ("+inf", self._time.now_ms(), "BYSCORE", "REV", "LIMIT", 0, count)
        return [name.decode() for name in await self._database.call(LOBBY, "ZRANGE", self._bots, *newest)]
