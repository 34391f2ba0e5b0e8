"""Which processes are running, and what they ask of the others."""

import asyncio
import os
import secrets
import socket
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from store.database import Database
from store.keys import LOBBY
from store.records import Records
from store.time import TimeBase

SIGN_IN_INTERVAL_S = 2.0
ALIVE_FOR_MS = 6_000
_TURNS_WANTED_FOR_MS = 86_400_000  # so that notices are still filed while the scorekeeper is down


class Process(Struct, frozen=True):
    host: str
    pid: int
    version: str
    roles: tuple[str, ...]
    seen_ms: int


class Roster:
    def __init__(self, database: Database, records: Records, time: TimeBase) -> None:
        self._database, self._records, self._time = database, records, time
        self._key, self._turns_key = database.keys.lobby("processes"), database.keys.lobby("turns-wanted")
        self._name = secrets.token_hex(6)

    async def sign_in(self, roles: Sequence[str], version: str, *, wants_turns: bool) -> None:
        """`wants_turns` has every process file `turn.waiting` work, which costs each move a write."""
        self._records.notice_turns |= wants_turns
        process = Process(socket.gethostname(), os.getpid(), version, tuple(roles), self._time.now_ms())
        await self._database.call(LOBBY, "HSET", self._key, self._name, msgspec.json.encode(process))
        if wants_turns:
            await self._database.call(LOBBY, "SET", self._turns_key, 1, "PX", _TURNS_WANTED_FOR_MS)
        self._records.notice_turns = bool(await self._database.call(LOBBY, "EXISTS", self._turns_key))

    async def sign_out(self) -> None:
        await self._database.call(LOBBY, "HDEL", self._key, self._name)

    async def alive(self) -> list[Process]:
        """Also forgets the processes that died without signing out."""
        flat = await self._database.call(LOBBY, "HGETALL", self._key)
        known = {
            name: msgspec.json.decode(raw, type=Process)
            for name, raw in zip(flat[::2], flat[1::2], strict=True)
        }
        dead = [
            name for name, process in known.items() if self._time.now_ms() - process.seen_ms > ALIVE_FOR_MS
        ]
        await asyncio.gather(*(self._database.call(LOBBY, "HDEL", self._key, name) for name in dead))
        return [process for name, process in known.items() if name not in dead]
