"""Getting erased data out of the stores' own files, which keep old bytes until they are rewritten."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import structlog

from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script

_REWRITE_POLL_S = 0.05
_SQLITE_PATIENCE_S = 0.2  # A checkpoint holds up the archive's writers while it waits for a reader.
_STEPS_BETWEEN_CHECKS = 100_000

log = structlog.get_logger()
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

    await wait_for_rewrite()  # A rewrite that is already running may have begun before the erasure.
    await primary.link.call(("BGREWRITEAOF",))
    return await wait_for_rewrite()


async def scrub_sqlite(database: Database, path: Path) -> None:
    """Rebuilds the file if anything was erased since it was last rebuilt, and empties its write-ahead log.

    `secure_delete` is not enough: when SQLite moves rows between pages, it leaves copies that no deletion
    reaches.
    """
    covered_key = database.keys.lobby(f"{Key.ERASURES}:vacuumed")
    erasures = await count_erasures(database)
    is_owed = erasures != int(await database.call(LOBBY, "GET", covered_key) or 0)
    is_abandoned = threading.Event()
    try:
        has_vacuumed = await asyncio.to_thread(_scrub, path, is_owed, is_abandoned)
    except (sqlite3.Error, OSError) as error:
        # A missing or locked database is reported by the code that uses it. The next round tries again.
        log.debug("sqlite_not_scrubbed", cause=str(error))
        return
    finally:
        is_abandoned.set()  # A server that is stopping must not wait for a large file to be rebuilt.
    if has_vacuumed:
        await database.call(LOBBY, "SET", covered_key, erasures)


def _scrub(path: Path, is_vacuum_owed: bool, is_abandoned: threading.Event) -> bool:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=_SQLITE_PATIENCE_S, uri=True)) as sql:
        sql.set_progress_handler(is_abandoned.is_set, _STEPS_BETWEEN_CHECKS)
        vacuums = is_vacuum_owed and _has_room_to_vacuum(path)
        try:
            if vacuums:
                sql.execute("VACUUM")
        finally:
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return vacuums


def _has_room_to_vacuum(path: Path) -> bool:
    """VACUUM writes two copies of the file, and must not fill a disk on which Redis may be storing moves."""
    needed_bytes = 3 * path.stat().st_size
    if not (has_room := shutil.disk_usage(path).free >= needed_bytes):
        log.warning("no_room_to_vacuum_the_archive", needed_bytes=needed_bytes)
    return has_room
