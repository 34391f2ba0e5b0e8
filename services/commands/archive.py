"""`arbiter archive` and `arbiter prune`. Both work on a full Redis, and beside a running server."""

import asyncio
import sys
from datetime import UTC, datetime
from typing import Annotated

from cyclopts import Parameter

from services.actions.old_games import Amount
from services.commands.progress import progress_bar
from services.commands.stores import raise_format_for_archive, store_of
from services.durations import parse_age_ms
from services.errors import CannotStart
from services.settings import Storage
from services.wiring import Actions
from store.archiving.archiver import GAMES_A_LARGE_BATCH
from store.fleet.census import take_headcount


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


def prune(
    *, older_than: str, yes: Annotated[bool, Parameter(negative=())] = False, storage: Storage | None = None
) -> None:
    """Delete finished games and tournaments for good, from Redis and the database. Ratings stay as they are.

    It also confirms a --retention of this length that the server is waiting to apply.

    Parameters
    ----------
    older_than
        How long ago a game must have ended, as in 90d, 6mo or 1y.
    yes
        Delete without asking.
    """
    age_ms = parse_age_ms(older_than, "--older-than")
    before_ms = None
    # The stores are closed while the operator is asked, so that the private Redis is not kept locked.
    if not yes:
        before_ms, old = asyncio.run(_count(storage, age_ms))
        if old:
            ended = datetime.fromtimestamp(before_ms / 1000, UTC)
            _require_consent(f"{old} that ended before {ended:%Y-%m-%d %H:%M:%S} UTC")
    print(f"Deleted {asyncio.run(_prune(storage, age_ms, before_ms))}.")


def _require_consent(what: str) -> None:
    if not sys.stdin.isatty():
        raise CannotStart(
            f"this would delete {what}, and there is no terminal to ask at. To go on, pass --yes"
        )
    print(f"Delete {what}, for good? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise CannotStart("nothing was deleted")


async def _archive(storage: Storage, adopt: bool) -> str:
    async with store_of(storage, may_migrate=True) as store:
        await store.continuity.check_against_archive()
        if adopt:
            await store.archive.claim(replace=True)  # A backup reads only the database that Redis is tied to.
        if adopt or await store.continuity.has_lost_data():
            await raise_format_for_archive(store, storage)
        adopted, moved = sum([count async for count in store.archiver.adopt(anew=adopt)]), 0
        with progress_bar("Archiving") as bar:
            bar(total=(await take_headcount(store.database)).games_in_redis)
            async for seen, count in store.archiver.sweep(0, GAMES_A_LARGE_BATCH):
                moved += count
                bar(advance=seen)
        if adopt or adopted:
            await store.shelf.adopt()
        things = Amount(moved, await Actions(store).tournament_keeping.move_all())
        found = f", which had {adopted:,} that Redis did not know" if adopted else ""
        return f"Moved {things} to {store.archive.name}{found}."


async def _count(storage: Storage | None, age_ms: int) -> tuple[int, Amount]:
    async with store_of(storage, keeps_format=True) as store:
        before_ms = store.time.now_ms() - age_ms
        with progress_bar("Counting"):
            return before_ms, await Actions(store).old_games.count_old(before_ms)


async def _prune(storage: Storage | None, age_ms: int, before_ms: int | None) -> Amount:
    """Deletes the old games. `before_ms` is the cut-off that the operator agreed to, if they were asked."""
    async with store_of(storage) as store:
        deleted = Amount()
        with progress_bar("Deleting"):
            before_ms = before_ms or store.time.now_ms() - age_ms
            async for amount in Actions(store).old_games.delete_old(before_ms):
                deleted += amount
        agreement = await store.retention.agreement()
        if agreement.question and not agreement.allows(age_ms):
            await store.retention.agree(age_ms)
        return deleted
