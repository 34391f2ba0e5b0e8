"""`arbiter archive` and `arbiter prune`. Both work on a full Redis, and beside a running server."""

import asyncio
from typing import Annotated

from cyclopts import Parameter

from services.commands.progress import counted, progress_bar
from services.commands.stores import store_of
from services.durations import parse_duration_ms
from services.errors import CannotStart
from services.settings import Storage
from services.tournaments import keeping
from store.archiving.archiver import ARCHIVE_FORMAT, GAMES_A_LARGE_BATCH
from store.census import take_headcount


def archive(
    *, adopt: Annotated[bool, Parameter(negative=())] = False, storage: Storage | None = None
) -> None:
    """Move every settled game from Redis to the database now. It is safe to stop, and to run again.

    Parameters
    ----------
    adopt
        Go on with this database and the games in it, though this Redis has used another, or was rewound.
    """
    storage = storage or Storage()
    if not storage.archive_url:
        raise CannotStart("there is nowhere to move games to: pass --database-url, as the server has it")
    print(asyncio.run(_archive(storage, adopt)))


def prune(*, older_than: str, storage: Storage | None = None) -> None:
    """Delete finished games for good, from Redis and from the database. Ratings stay as they are.

    Parameters
    ----------
    older_than
        How long ago a game must have ended, as in 90d or 12h.
    """
    deleted = asyncio.run(_prune(storage, parse_duration_ms(older_than, "--older-than")))
    print(f"Deleted {deleted}.")


async def _archive(storage: Storage, adopt: bool) -> str:
    async with store_of(storage, may_migrate=True) as store:
        if await store.roster.raise_format_unattended() < ARCHIVE_FORMAT:
            raise CannotStart(
                "a process of an older release could not read archived games: stop or upgrade it"
            )
        adopted, moved = sum([count async for count in store.archiver.adopt(anew=adopt)]), 0
        with progress_bar("Archiving") as bar:
            bar(total=(await take_headcount(store.database)).games_in_redis)
            async for seen, count in store.archiver.sweep(0, GAMES_A_LARGE_BATCH):
                moved += count
                bar(advance=seen)
        if adopt or adopted:
            await store.shelf.adopt()
        things = _games_and_tournaments(moved, await keeping.move_all(store))
        found = f", which had {adopted:,} that Redis did not know" if adopted else ""
        return f"Moved {things} to {store.archive.name}{found}."


async def _prune(storage: Storage | None, age_ms: int) -> str:
    async with store_of(storage) as store:
        deleted, before_ms = 0, store.time.now_ms() - age_ms
        with progress_bar("Deleting"):
            async for count in store.pruning.prune(before_ms):
                deleted += count
            return _games_and_tournaments(deleted, await keeping.prune(store, before_ms))


def _games_and_tournaments(games: int, tournaments: int) -> str:
    return counted(games, "game") + (f" and {counted(tournaments, 'tournament')}" if tournaments else "")
