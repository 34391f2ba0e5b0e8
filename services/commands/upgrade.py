"""`arbiter upgrade`."""

import asyncio

from services.commands.stores import store_of
from services.errors import CannotStart
from services.settings import Storage
from services.version import VERSION
from store.backup.before_upgrade import keep_backup
from store.backup.guards import is_empty
from store.fleet.formats import FORMAT
from store.fleet.roster import UPGRADE_PATIENCE_MS


def upgrade(*, storage: Storage | None = None) -> None:
    """Raise the stored format that --hold-format has held. Earlier releases then refuse the data."""
    print(asyncio.run(_upgrade(storage or Storage())))


async def _upgrade(storage: Storage) -> str:
    async with store_of(storage, keeps_format=True) as store:
        place = f"Redis at {store.database.address}" if storage.redis_url else storage.data_path
        if (before := store.formats.in_use) == FORMAT:
            return f"The stored format of {place} is {FORMAT} already."
        if before == 1 and await is_empty(store):  # A Redis that Arbiter has never used reads as format 1.
            raise CannotStart(
                "there is nothing to upgrade here: check --redis-url, --data-dir and --key-prefix"
            )
        await keep_backup(store, storage.private_redis_path, VERSION)
        await store.roster.leave_older_formats()
        if await store.roster.raise_format(FORMAT, UPGRADE_PATIENCE_MS, "end") < FORMAT:
            older = [process for process in await store.roster.listed() if process.reads_format < FORMAT]
            names = ", ".join(f"{process.host} pid {process.pid}" for process in older)
            raise CannotStart(
                f"the format stays {store.formats.in_use} while an earlier release runs ({names}). Replace"
                f" it, and run this again. A process that was killed counts for {UPGRADE_PATIENCE_MS // 1000} s"
            )
        return f"The stored format of {place} has risen from {before} to {FORMAT}."
