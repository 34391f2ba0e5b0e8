"""Which processes are running, and what they ask of the others."""

import os
import secrets
import socket
from collections.abc import Callable, Collection, Sequence

import msgspec
import structlog
from msgspec import Struct

from games.house_rules import HouseRules
from store.fleet.formats import FORMAT, OLDEST_WRITTEN, Formats
from store.games.records import Records
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

SIGN_IN_INTERVAL_S = 2.0
ALIVE_FOR_MS = 6_000
# A silent process may be frozen, or about to be restarted. For this long it still holds back a new format.
UPGRADE_PATIENCE_MS = 60_000
RETENTION_FORMAT = 4  # older releases gave each game an expiry, and did not name their retention here
_TURNS_WANTED_FOR_MS = 86_400_000  # so that notices are still filed while the scorekeeper is down
_WEBHOOKS_WANTED_FOR_MS = 600_000  # outlasts a restart of the only process that has a receiver

_RAISE_FORMAT = Script("raise_format")
log = structlog.get_logger()


class MoveFigures(Struct, frozen=True):
    """One process's moves: `stored` since it started, and the others over its last few sign-ins."""

    stored: int = 0
    per_s: float = 0.0
    delay_counts: tuple[int, ...] = ()  # in the buckets of `arbiter_move_seconds`
    delay_sum_ms: float = 0.0


class Process(Struct, frozen=True):
    host: str
    pid: int
    version: str
    roles: tuple[str, ...]
    seen_ms: int
    reads_format: int = OLDEST_WRITTEN
    moves: MoveFigures = MoveFigures()
    house_rules: HouseRules | None = None  # of a game service
    retention_ms: int | None = None  # of a scorekeeper; None is for ever
    feed_retention_ms: int | None = None  # of a scorekeeper


def longest_retention_ms(retentions_ms: Collection[int | None]) -> int | None:
    return None if None in retentions_ms else max(filter(None, retentions_ms), default=None)


class Roster:
    def __init__(
        self, database: Database, records: Records, time: TimeBase, formats: Formats | None = None
    ) -> None:
        self.upgrade_patience_ms = UPGRADE_PATIENCE_MS
        self._formats = formats or Formats(database)
        self.read_moves: Callable[[], MoveFigures] = MoveFigures
        self.house_rules: HouseRules | None = None
        self.retention_ms: int | None = None
        self.feed_retention_ms: int | None = None
        self.own_webhook_types: Sequence[str] = ()
        self.wanted_webhook_types: Sequence[str] = ()  # by any process, as last read
        self._signed_in_ms = self._unbroken_since_ms = 0
        self._database, self._records, self._time = database, records, time
        self._key, self._turns_key = database.keys.lobby(Key.PROCESSES), database.keys.lobby(Key.TURNS_WANTED)
        self._webhooks_key = database.keys.lobby(Key.WEBHOOKS_WANTED)
        self._name = secrets.token_hex(6)

    async def sign_in(self, roles: Sequence[str], version: str, *, wants_turns: bool) -> None:
        """`wants_turns` has every process file `turn.waiting` work, which costs each move a write.

        Raises CannotOpen if the stored format has become too new for this release.
        """
        self._records.notice_turns |= wants_turns
        now_ms = self._time.now_ms()
        process = Process(
            socket.gethostname(),
            os.getpid(),
            version,
            tuple(roles),
            now_ms,
            FORMAT,
            self.read_moves(),
            self.house_rules,
            self.retention_ms,
            self.feed_retention_ms,
        )
        await self._database.call(LOBBY, "HSET", self._key, self._name, msgspec.json.encode(process))
        if now_ms - self._signed_in_ms > ALIVE_FOR_MS:
            self._unbroken_since_ms = now_ms
        self._signed_in_ms = now_ms
        # After an outage every process has been silent, so the others first get time to sign in again.
        await self.raise_format(FORMAT, forget_dead=now_ms - self._unbroken_since_ms >= ALIVE_FOR_MS)
        self._records.turn_kind = "turn" if self._formats.writable >= 3 else "webhook"
        if wants_turns:
            await self._database.call(LOBBY, "SET", self._turns_key, 1, "PX", _TURNS_WANTED_FOR_MS)
        self._records.notice_turns = bool(await self._database.call(LOBBY, "EXISTS", self._turns_key))
        if types := " ".join(self.own_webhook_types):
            await self._database.call(LOBBY, "SET", self._webhooks_key, types, "PX", _WEBHOOKS_WANTED_FOR_MS)
        await self.read_wanted_webhooks()
        await self._formats.copy_to_other_shards()

    async def read_wanted_webhooks(self) -> Sequence[str]:
        """Returns the types that some process has lately had a receiver for."""
        types = await self._database.call(LOBBY, "GET", self._webhooks_key)
        self.wanted_webhook_types = types.decode().split() if types else ()
        return self.wanted_webhook_types

    async def raise_format(self, wanted: int, *, forget_dead: bool) -> int:
        """As far as every process reads. Returns the format that may be written. Raises CannotOpen."""
        keys = [self._database.keys.lobby(Key.FORMAT), self._key]
        dead_before_ms = self._time.now_ms() - self.upgrade_patience_ms if forget_dead else 0
        before = self._formats.writable
        self._formats.learn(
            await self._database.run(LOBBY, _RAISE_FORMAT, keys, wanted, OLDEST_WRITTEN, dead_before_ms)
        )
        if self._formats.writable != before:
            log.info("format_in_use", format=self._formats.writable)
        return self._formats.writable

    async def raise_format_unattended(self) -> int:
        """For a command, while no process of this release may be running to do it.

        On a full Redis nobody can sign in, so there a silent process counts as dead only if none is connected.
        """
        link, prefix = self._database.primary_of(LOBBY).link, self._database.keys.prefix
        is_deserted = not await link.call(("PUBSUB", "SHARDCHANNELS", f"{prefix}{{{LOBBY}}}:*"))
        if is_deserted:
            self.upgrade_patience_ms = 0
        return await self.raise_format(FORMAT, forget_dead=is_deserted)

    async def sign_out(self) -> None:
        await self._database.call(LOBBY, "HDEL", self._key, self._name)

    async def alive(self) -> list[Process]:
        known = await self._database.call(LOBBY, "HVALS", self._key)
        processes = (msgspec.json.decode(raw, type=Process) for raw in known)
        return [process for process in processes if self._time.now_ms() - process.seen_ms <= ALIVE_FOR_MS]

    async def house_rules_in_force(self) -> HouseRules | None:
        """Those of a running game service, for a command, which is not given the server's options."""
        return next((process.house_rules for process in await self.alive() if process.house_rules), None)
