"""Finding players by part of their name or id. There is no index, so each call walks some of the keys."""

import asyncio
import unicodedata
from dataclasses import dataclass

from games.emails import name_to_show
from store.keys import Key, partition_of
from store.transport.database import Database
from store.transport.scan import scan_step

_STEPS_A_CALL = 20  # Each step of a scan covers about 500 keys.


@dataclass(frozen=True)
class Position:
    """Where a search resumes: a primary's number, its SCAN cursor, and how many matches there to skip."""

    primary: int = 0
    cursor: int = 0
    skipped: int = 0


async def find_players(
    database: Database, text: str, start: Position, count: int
) -> tuple[list[str], Position | None]:
    """Returns the matching ids in no order, and where to continue, or None once every key has been seen.

    Case and accents are ignored.
    """
    primaries = list(database.primaries.values())
    found: list[str] = []
    at = start
    for _ in range(_STEPS_A_CALL):
        if at.primary >= len(primaries):
            break
        cursor, places = await scan_step(database, primaries[at.primary], at.cursor, f"{Key.PLAYER}:*")
        ids = sorted(name.partition(":")[2] for _, name in places)
        matches = (await matching(database, ids, text))[at.skipped :]
        if len(matches) > (room := count - len(found)):
            return found + matches[:room], Position(at.primary, at.cursor, at.skipped + room)
        found += matches
        at = Position(at.primary, cursor) if cursor else Position(at.primary + 1)
    return found, at if at.primary < len(primaries) else None


async def matching(database: Database, player_ids: list[str], text: str) -> list[str]:
    """Returns those of these players whose id or name holds the text."""
    wanted = _folded(text)
    names = await asyncio.gather(
        *(
            database.call(partition_of(player_id), "HGET", database.keys.of(Key.PLAYER, player_id), "name")
            for player_id in player_ids
        )
    )
    return [
        player_id
        for player_id, name in zip(player_ids, names, strict=True)
        if name and (wanted in _folded(player_id) or wanted in _folded(name_to_show(name.decode())))
    ]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(
        mark for mark in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(mark)
    )
