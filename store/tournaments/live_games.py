"""Which of many games are live. A game has a deadline filed only while it is live, so no other is read."""

import asyncio
from collections.abc import Iterable

from games.engagement import engages_its_players
from runtime.errors import Unavailable
from store.keys import by_partition
from store.record_format import parse_record
from store.transport.database import Database


async def which_are_live(database: Database, game_ids: Iterable[str]) -> set[str]:
    found = await asyncio.gather(
        *(_deadlines_ms(database, *group) for group in by_partition(game_ids).items())
    )
    return {game_id for some in found for game_id in some}


async def which_engage(database: Database, game_ids: Iterable[str], now_ms: int) -> set[str]:
    """Returns the games that keep their players from starting another, and those whose shard is down."""
    engaging: set[str] = set()
    groups = by_partition(game_ids)
    found = await asyncio.gather(*(_live_records(database, *group) for group in groups.items()))
    for some, records in zip(groups.values(), found, strict=True):
        if records is None:
            engaging.update(some)
        elif records:
            engaging.update(
                game_id
                for game_id, deadline_ms, record in records
                if engages_its_players(*parse_record(record), deadline_ms - now_ms)
            )
            await asyncio.sleep(0)  # Moves get their turn, since there may be thousands of logs.
    return engaging


async def _live_records(
    database: Database, partition: int, game_ids: list[str]
) -> list[tuple[str, int, bytes]] | None:
    """Returns each live game's id, deadline and record, or None if the partition does not answer."""
    try:
        if not (live := await _deadlines_ms(database, partition, game_ids)):
            return []
        records = await database.call(
            partition, "MGET", *(database.keys.game(partition, one) for one in live)
        )
    except Unavailable:
        return None
    return [(*game, record) for game, record in zip(live.items(), records, strict=True) if record]


async def _deadlines_ms(database: Database, partition: int, game_ids: list[str]) -> dict[str, int]:
    scores = await database.call(partition, "ZMSCORE", database.keys.due(partition, "deadline"), *game_ids)
    return {one: int(float(score)) for one, score in zip(game_ids, scores, strict=True) if score is not None}
