"""Which of many games are live. No game is read, since a game has a deadline filed only while it is live."""

import asyncio
from collections.abc import Iterable

from store.keys import by_partition
from store.transport.database import Database


async def which_are_live(database: Database, game_ids: Iterable[str]) -> set[str]:
    async def ask(partition: int, some: list[str]) -> list[str]:
        deadlines = await database.call(partition, "ZMSCORE", database.keys.due(partition, "deadline"), *some)
        return [game_id for game_id, deadline in zip(some, deadlines, strict=True) if deadline is not None]

    found = await asyncio.gather(*(ask(*group) for group in by_partition(game_ids).items()))
    return {game_id for some in found for game_id in some}
