"""The one time base of all nodes: the monotonic clock, plus a measured offset to one Redis's TIME."""

import time

from store.keys import LOBBY
from store.transport.database import Database

SYNC_INTERVAL_S = 1.0


class TimeBase:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._offset_s = time.time() - time.monotonic()

    def now_ms(self) -> int:
        return int((time.monotonic() + self._offset_s) * 1000)

    async def sync(self) -> None:
        sent_s = time.monotonic()
        seconds, microseconds = await self._database.call(LOBBY, "TIME")
        redis_s = int(seconds) + int(microseconds) / 1e6
        # Redis read its clock between `sent_s` and now. The offset moves only as far as is needed to fit
        # that span, so a slow reply can never make it worse.
        self._offset_s = min(max(self._offset_s, redis_s - time.monotonic()), redis_s - sent_s)
