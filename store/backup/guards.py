"""Refuses to back up the wrong store, or an incomplete one, since that would pass for a good backup."""

import asyncio
from itertools import islice

from store.backup.file import BackupError, BackupFile
from store.backup.keyspace import kind_of
from store.fleet.census import take_census
from store.fleet.continuity import LOSS
from store.keys import LOBBY, Key
from store.store import Store
from store.transport.scan import scan

_PLAYERS_COMPARED = 500
_KEYS_A_SCAN = 1_000
_LIKELY_CAUSES = "Redis has lost its data, or --key-prefix, --redis-url or --data-dir is not the server's"

KnownPlayers = dict[tuple[int, str], bytes]  # when each player was created, by their key's place


async def require_worth_saving(store: Store) -> None:
    """Raises BackupError if the store is empty or has lost data. Also raises Unavailable."""
    if await is_empty(store):
        prefix = store.database.keys.prefix
        others = " or ".join(repr(other) for other in sorted(await _prefixes_in_use(store) - {prefix})[:5])
        hint = f". This Redis has also been used with --key-prefix {others}" if others else ""
        raise BackupError(
            f"there is nothing to back up: no players or games have the prefix {prefix!r}."
            f" Unless the server is new, {_LIKELY_CAUSES}{hint}"
        )
    if await store.continuity.has_lost_data():
        raise BackupError(f"nothing was saved. {LOSS}")


def some_players_in(backup: BackupFile) -> KnownPlayers:
    players = (item for item in backup.items() if kind_of(item.name) == Key.PLAYER)
    return {
        (player.partition, player.name): created
        for player in islice(players, _PLAYERS_COMPARED)
        if (created := dict(zip(player.values[::2], player.values[1::2], strict=True)).get(b"created"))
    }


async def require_successor(store: Store, earlier: KnownPlayers) -> None:
    """Raises BackupError if the store has none of an earlier backup's players.

    It is then another store, whatever it has gained since. This catches a loss that `Continuity` missed.
    Times of creation are compared, since an id can be registered again.
    """
    database = store.database
    now = await asyncio.gather(
        *(database.call(at[0], "HGET", database.keys.at(*at), "created") for at in earlier)
    )
    if earlier and not any(then == created for then, created in zip(earlier.values(), now, strict=True)):
        raise BackupError(
            f"the earlier backup stays, since its players are not in this store: {_LIKELY_CAUSES}."
            " If this store is the right one, move that file away or choose another name"
        )


async def is_empty(store: Store) -> bool:
    for kind in (Key.PLAYER, Key.GAME):
        async for places in scan(store.database, f"{kind}:*"):
            if places:
                return False
    return not (await take_census(store.database, store.time.now_ms())).archived_games


async def _prefixes_in_use(store: Store) -> set[str]:
    link, ending = store.database.primary_of(LOBBY).link, f"{{{LOBBY}}}:{Key.FORMAT}"
    prefixes: set[str] = set()
    cursor = None
    while cursor != b"0":
        cursor, keys = await link.call(("SCAN", cursor or 0, "MATCH", f"*{ending}", "COUNT", _KEYS_A_SCAN))
        prefixes.update(key.decode(errors="replace").removesuffix(ending) for key in keys)
    return prefixes
