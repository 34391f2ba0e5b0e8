"""Reading the lobby's lists of reports and cases, whose entries name records that have keys of their own."""

from collections.abc import Callable

from store.keys import LOBBY
from store.players.histories import game_id_in, newest_entries
from store.transport.database import Database


async def newest_records(
    database: Database, list_key: str, key_of: Callable[[str], str], before: str | None, count: int
) -> list[bytes]:
    """Returns a page of the list's records, newest first, without any that were deleted meanwhile."""
    entries = await database.call(LOBBY, *newest_entries(list_key, before, count))
    keys = [key_of(game_id_in(entry.decode())) for entry in entries]
    return [raw for raw in await database.call(LOBBY, "MGET", *keys) if raw] if keys else []
