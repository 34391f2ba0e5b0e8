"""How the operator's commands reach the data: beside a running server, or without one."""

import contextlib
from collections.abc import AsyncIterator

from services.errors import CannotStart
from services.process.local_redis import redis_url_for
from services.process.logs import configure_logs
from services.settings import Storage
from services.version import VERSION
from store.backup.before_upgrade import keep_backup
from store.fleet.formats import FORMAT, OLDEST_WRITTEN
from store.store import Store, open_store


@contextlib.asynccontextmanager
async def store_of(
    storage: Storage | None,
    *,
    create: bool = False,
    may_be_lost: bool = False,
    may_migrate: bool = False,
    keeps_format: bool = False,
) -> AsyncIterator[Store]:
    """Opens the stores for a command.

    - Without `create`, a data folder that holds no data is an error, since its name may be mistyped.
    - With `may_be_lost`, a folder that has its archive but lacks Redis's files gets an empty Redis.
    - `may_migrate` makes the archive's file and tables. It is only for a command that writes to the archive.
    - Without `keeps_format`, a format that is too old to write is raised first. Commands that only read
      pass it, as does a restore, which raises the format itself.
    """
    storage = storage or Storage()
    if not (create or storage.redis_url or (storage.data_path / "appendonlydir").is_dir()):
        if not storage.own_archive_path.is_file():
            raise CannotStart(
                f"{storage.data_path} holds no data: pass the server's --data-dir or --redis-url"
            )
        if not may_be_lost:
            raise CannotStart(
                f"{storage.data_path} has the archive, but Redis's files, in appendonlydir, are gone. Put them back,"
                " or restore a backup with `arbiter restore --overwrite`, or go on without the lost players and"
                " live games with `arbiter status --accept-loss`"
            )
    configure_logs("error")
    async with (
        redis_url_for(storage, share=True) as url,
        open_store(url, storage.key_prefix, storage.archive_url, may_migrate=may_migrate) as store,
    ):
        if not keeps_format:
            await leave_older_formats(store, storage)
        yield store


async def leave_older_formats(store: Store, storage: Storage) -> None:
    """Raises a stored format that is too old to write, after a backup."""
    if store.formats.in_use < OLDEST_WRITTEN:
        await keep_backup(store, storage.private_redis_path, VERSION)
    await store.roster.leave_older_formats()


async def raise_format_for_archive(store: Store, storage: Storage) -> None:
    """Backs up and raises the format, unless it is held. Adopted games may need the newest format."""
    if not await store.formats.is_held():
        await keep_backup(store, storage.private_redis_path, VERSION)
        await store.roster.raise_format(FORMAT)
