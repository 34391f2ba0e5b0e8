"""Takes away the expiry that releases of format 3 gave each game that was settled under a retention.

Such a date would delete its game whatever the retention is today. Both functions are safe to repeat.
"""

import asyncio

from store.archive import Archive
from store.archiving.archiver import GAMES_A_BATCH, Archiver
from store.keys import Key
from store.transport.database import Database
from store.transport.scan import scan

ONCE_GIVEN_AN_EXPIRY = (Key.GAME, Key.REVIEW)


async def remove_expiries_in_redis(database: Database) -> None:
    for kind in ONCE_GIVEN_AN_EXPIRY:
        async for places in scan(database, f"{kind}:*"):
            await asyncio.gather(*(database.call(at[0], "PERSIST", database.keys.at(*at)) for at in places))


async def remove_expiries_in_archive(archive: Archive, archiver: Archiver) -> None:
    from store.sql import ages  # The import is here, since SQLAlchemy is slow to import.

    sql = (await archive.tables()).sql
    while rows := await ages.with_expiry(sql, GAMES_A_BATCH):
        await archiver.take_on(rows)  # Redis may have expired a record before the record had left a mark.
        await ages.remove_expiry(sql, [row.id for row in rows])
