"""`arbiter status`."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import Annotated

import msgspec
from cyclopts import Parameter

from services.actions.status import Status
from services.commands.stores import raise_format_for_archive, store_of
from services.settings import Storage
from services.wiring import Actions
from store.fleet.census import take_headcount
from store.fleet.formats import FORMAT, OLDEST_WRITTEN
from store.store import Store


def status(
    *,
    json: Annotated[bool, Parameter(negative=())] = False,
    accept_loss: Annotated[bool, Parameter(negative=())] = False,
    storage: Storage | None = None,
) -> None:
    """Show the roles that are alive, players, games, queues, the archive, and Redis settings that would lose data.

    Exits with 1 if something keeps players from playing, or Redis has lost data. A risk to data is only a warning.

    Parameters
    ----------
    json
        Print one JSON object.
    accept_loss
        Go on without the data that Redis has lost. That clears the problem, and lets backups be made again.
    """
    found = asyncio.run(_gather(storage or Storage(), accept_loss))
    print(msgspec.json.encode(found).decode() if json else "\n".join(_lines(found)))
    if found.problems:
        raise SystemExit(1)


async def _gather(storage: Storage, accept_loss: bool) -> Status:
    async with store_of(storage, may_be_lost=accept_loss, keeps_format=not accept_loss) as store:
        if accept_loss:
            await _accept_loss(store, storage)
        return await Actions(store).status_check.gather_status(
            storage, partial(take_headcount, store.database)
        )


async def _accept_loss(store: Store, storage: Storage) -> None:
    if await store.archive.tables_in_use() and await store.continuity.has_lost_data():
        await raise_format_for_archive(store, storage)
        # Perhaps no scorekeeper has adopted the archived games yet, and none would once the loss is cleared.
        async for _ in store.archiver.adopt(anew=True):
            pass
        await store.shelf.adopt()
        await store.recall.recall_from_feed()
    await store.continuity.accept()


def _lines(found: Status) -> Iterator[str]:
    yield f"Games      {found.live_games:,} live, {found.seekers:,} seeking"
    if found.players is not None:
        yield f"Stored     {found.players:,} players, and {found.games_in_redis:,} games in Redis"
    archive = found.archive
    place = f" in {archive.database}" if archive.database else ", and no --database-url"
    yield f"Archive    {archive.games:,} games{place}, backlog {archive.backlog:,}"
    yield f"Feed       backlog {found.feed.backlog:,}"
    yield f"Roles      {', '.join(f'{role} {count}' for role, count in found.roles.items()) or 'unknown'}"
    for process in found.processes:
        yield f"  {process.host} pid {process.pid}, version {process.version}: {', '.join(process.roles)}"
    yield f"Queues     {'filed':>8} {'due':>8} {'oldest':>10}"
    for kind, queue in found.queues.items():
        yield f"  {kind:<9}{queue.filed:>8,} {queue.due:>8,} {queue.oldest_wait_ms / 1000:>8,.1f} s"
    yield f"Redis      {found.topology}"
    for report in found.redis:
        details = f", version {report.version}, {report.memory_bytes / 1e6:,.1f} MB" if report.version else ""
        yield f"  {report.address}: {'no replica' if report.state == 'alone' else report.state}{details}"
    if found.format == FORMAT:
        yield f"Format     {FORMAT}"
    elif found.is_format_held:
        yield f"Format     {found.format}, held until you run `arbiter upgrade`"
    elif found.format >= OLDEST_WRITTEN:
        yield f"Format     {found.format}, and {FORMAT} once every process runs this release"
    else:
        yield f"Format     {found.format}, and {FORMAT} once this release has started. Stop any older one first"
    yield ""
    risks = [
        f"Warning: Redis at {report.address}: {risk}." for report in found.redis for risk in report.risks
    ]
    risks += [f"Warning: {part.warning}." for part in (archive, found.feed) if part.warning]
    yield from [*risks, *(f"Problem: {problem}." for problem in found.problems)] or ["All is well."]
