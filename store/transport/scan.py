"""Walking over keys, a few at a time."""

import re
from collections.abc import AsyncIterator

from store.keys import PARTITIONS, Key
from store.transport.database import Database, Primary

Place = tuple[int, str]  # a key's partition, and its name without the prefix and hash tag

_KEYS_A_SCAN = 500


async def scan(database: Database, pattern: str = "*") -> AsyncIterator[list[Place]]:
    """Yields, at least once, every key that exists throughout the scan."""
    for primary in list(database.primaries.values()):
        cursor = None
        while cursor != 0:
            cursor, places = await scan_step(database, primary, cursor or 0, pattern)
            yield places


async def scan_step(
    database: Database, primary: Primary, cursor: int, pattern: str
) -> tuple[int, list[Place]]:
    """Returns the next cursor, which is 0 at the end, and some keys."""
    prefix = database.keys.prefix
    form = re.compile(re.escape(prefix) + r"\{([0-9]{1,2})\}:(.*)", re.DOTALL)
    following, keys = await primary.link.call(
        ("SCAN", cursor, "MATCH", f"{prefix}{{*}}:{pattern}", "COUNT", _KEYS_A_SCAN)
    )
    parsed = filter(None, (form.fullmatch(key.decode(errors="replace")) for key in keys))
    return int(following), [(int(parts[1]), parts[2]) for parts in parsed if int(parts[1]) < PARTITIONS]


async def scan_games(database: Database) -> AsyncIterator[list[str]]:
    """Yields the ids of the games whose records are in Redis."""
    async for places in scan(database, f"{Key.GAME}:*"):
        yield [name.partition(":")[2] for _, name in places if name.count(":") == 1]
