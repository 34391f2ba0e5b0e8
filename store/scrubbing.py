"""Getting erased data out of the stores' own files, which keep old bytes until they are rewritten."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from store.archiving.archive import Archive
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script

_REWRITE_POLL_S = 0.05
_SQLITE_PATIENCE_S = 0.2  # A checkpoint holds up the archive's writers while it waits for a reader.

_NOTE = Script("note_erasure", durable=False)


async def note_erasure(database: Database) -> None:
    await database.run(LOBBY, _NOTE, [database.keys.lobby(Key.ERASURES)])


async def count_erasures(database: Database) -> int:
    return int(await database.call(LOBBY, "GET", database.keys.lobby(Key.ERASURES)) or 0)


async def rewrite_append_only_file(database: Database) -> bool:
    """Has a lone Redis write its file afresh from what it holds now. Returns whether that succeeded."""
    primary = database.primary_of(LOBBY)

    async def wait_for_rewrite() -> bool:
        while (info := await primary.info("persistence"))["aof_rewrite_in_progress"] != "0":  # noqa: ASYNC110
            await asyncio.sleep(_REWRITE_POLL_S)
        return info["aof_last_bgrewrite_status"] == "ok"

    await wait_for_rewrite()  # One that Redis began by itself may have begun before the erasure.
    await primary.link.call(("BGREWRITEAOF",))
    return await wait_for_rewrite()


async def empty_sqlite_log(archive: Archive) -> None:
    """Moves SQLite's write-ahead log into its file, over the old pages, and empties the log."""
    if path := archive.any_tables().sql.address.sqlite_path:
        await asyncio.to_thread(_checkpoint, path)


def _checkpoint(path: Path) -> None:
    # A database that is missing or locked is reported by those who use it, and is tried again here later.
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=_SQLITE_PATIENCE_S, uri=True)) as sql,
    ):
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
