"""The backup that is kept in the data folder before its stored format rises. It is the way back."""

import asyncio
import time
from pathlib import Path

import structlog

from runtime.errors import Unavailable
from store.backup.backup import Backup
from store.backup.file import UNFINISHED_SUFFIX, BackupError, Writer, replacing
from store.backup.guards import is_empty
from store.errors import CannotOpen
from store.fleet.formats import FORMAT, OLDEST_WRITTEN
from store.store import Store

# The backup keeps the names of players who are deleted later, so it must not stay for ever.
KEPT_DAYS = 30
log = structlog.get_logger()


async def keep_backup(store: Store, folder: Path | None, version: str) -> None:
    """Backs up into `folder` before the format rises. Raises CannotOpen.

    It does nothing for an operator's own Redis, which has no folder.
    """
    if folder is None or store.formats.in_use == FORMAT or await is_empty(store):
        return
    path = folder / f"before-format-{FORMAT}.gz"
    if path.is_file() and await store.continuity.has_lost_data():
        return  # The earlier file may be the only copy of what was lost.
    log.info("backing_up_before_upgrade", file=str(path), kept_days=KEPT_DAYS)
    try:
        with replacing(path) as file:
            reading = Backup(store)
            writer = Writer(file, await reading.begin(version))
            async for items in reading.batches():
                await asyncio.to_thread(writer.write, items)
            writer.finish()
    except (OSError, BackupError, Unavailable) as error:
        advice = ". To serve meanwhile, pass --hold-format" if store.formats.in_use == OLDEST_WRITTEN else ""
        raise CannotOpen(
            f"the stored format was not raised, since {path} was not written: {error}{advice}"
        ) from None


def remove_old_backups(folder: Path) -> None:
    """Also removes what a process that was killed left of a backup."""
    for path in (*folder.glob("before-format-*.gz"), *folder.glob(f"*{UNFINISHED_SUFFIX}")):
        if time.time() - path.stat().st_mtime > KEPT_DAYS * 86_400:
            path.unlink()
