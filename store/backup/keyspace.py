"""All of Arbiter's keys, whatever they hold: listing, reading and writing them by their Redis type."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import islice
from typing import get_args

from store.archiving.expiries import ONCE_GIVEN_AN_EXPIRY
from store.backup.file import BackupError, Item, Shape
from store.keys import REBUILT_WORK, InBackup, Key
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scan import Place, scan
from store.transport.scripts import Script

_LEFT_ALONE = {kind for kind in Key if kind.in_backup is InBackup.LEFT_ALONE}
_REBUILT = {kind for kind in Key if kind.in_backup is InBackup.REBUILT}
_REBUILT_WORK = {f"{Key.DUE}:{kind}" for kind in REBUILT_WORK}
# Even a server that nobody has used has keys of these kinds.
_OF_AN_IDLE_SERVER = {Key.PUZZLES, Key.PUZZLE_POSITIONS, Key.DUE}

_VALUES_A_COMMAND = 1_000
_COMMANDS_AT_ONCE = 20
_ENTRIES_A_READ = 500  # A history is read in pieces, since a bot's can be long enough to hold up every game.
_ADDERS = {"string": "SET", "list": "RPUSH", "set": "SADD", "hash": "HSET", "zset": "ZADD"}
_HISTORIES = (Key.HISTORY, Key.PUBLIC_HISTORY)
_READ_KEYS = Script("read_keys", durable=False)


def kind_of(name: str) -> str:
    return name.partition(":")[0]


def is_data(name: str) -> bool:
    return kind_of(name) not in _LEFT_ALONE


def is_saved(name: str) -> bool:
    return is_data(name) and name not in _REBUILT_WORK and kind_of(name) not in _REBUILT


def shows_use(name: str) -> bool:
    return is_saved(name) and kind_of(name) not in _OF_AN_IDLE_SERVER


class Keyspace:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def size(self) -> int:
        """Returns an upper bound on the number of our keys, since other applications may share the Redis."""
        primaries = list(self._database.primaries.values())
        return sum(await asyncio.gather(*(primary.link.call(("DBSIZE",)) for primary in primaries)))

    def scan(self, pattern: str = "*") -> AsyncIterator[list[Place]]:
        """Yields every key that exists throughout the scan, at least once."""
        return scan(self._database, pattern)

    async def read(self, places: Iterable[Place]) -> list[Item]:
        """Returns the keys that exist. Those of one partition are read at one instant, and stay in order."""
        names: defaultdict[int, list[str]] = defaultdict(list)
        for partition, name in places:
            names[partition].append(name)
        found = await asyncio.gather(*(self._read(partition, names[partition]) for partition in names))
        return [item for items in found for item in items]

    async def write(self, item: Item, *, merge: bool = False) -> None:
        commands = self._commands_for(item, merge)
        while some := list(islice(commands, _COMMANDS_AT_ONCE)):
            await asyncio.gather(*(self._database.call(item.partition, *command) for command in some))

    async def remove(self, places: Iterable[Place]) -> None:
        await asyncio.gather(*(self._database.call(at[0], "UNLINK", self._keys.at(*at)) for at in places))

    async def _read(self, partition: int, names: list[str]) -> list[Item]:
        keys = [self._keys.at(partition, name) for name in names]
        from_ranks = [-_ENTRIES_A_READ if kind_of(name) in _HISTORIES else 0 for name in names]
        rows, items = await self._database.run(partition, _READ_KEYS, keys, *from_ranks), []
        for name, row in zip(names, rows, strict=True):
            shape, expires_ms, values = row[0].decode(), row[1], row[2]
            if kind_of(name) in _HISTORIES and len(values) == 2 * _ENTRIES_A_READ:
                values = await self._entries_before(values[0], (partition, name)) + values
            if shape in get_args(Shape):
                items.append(Item(partition, name, shape, values, expires_ms if expires_ms > 0 else None))
            elif shape != "none":
                raise BackupError(f"the key {self._keys.at(partition, name)} is a {shape}, which is not ours")
        return items

    async def _entries_before(self, oldest: bytes, history: Place) -> list[bytes]:
        """Returns a history's entries before `oldest`, each with its score, which is always 0.

        New games are added at the other end, so these entries may be read later than the rest.
        """
        values: list[bytes] = []
        start = b"-"
        while page := await self._database.call(
            history[0],
            "ZRANGE",
            self._keys.at(*history),
            start,
            b"(" + oldest,
            "BYLEX",
            "LIMIT",
            0,
            _ENTRIES_A_READ,
        ):
            values += [part for entry in page for part in (entry, b"0")]
            start = b"(" + page[-1]
        return values

    def _commands_for(self, item: Item, merge: bool) -> Iterator[tuple[Argument, ...]]:
        key = self._keys.at(item.partition, item.name)
        if not merge and item.shape != "string":
            yield "DEL", key
        values = item.values[::-1] if item.shape == "zset" else item.values  # ZADD takes the score first
        for first in range(0, len(values), _VALUES_A_COMMAND):
            yield _ADDERS[item.shape], key, *values[first : first + _VALUES_A_COMMAND]
        if item.expires_ms is not None and kind_of(item.name) not in ONCE_GIVEN_AN_EXPIRY:
            yield "PEXPIREAT", key, item.expires_ms
