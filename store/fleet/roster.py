"""Which processes are running, and what they ask of the others."""

import os
import secrets
import socket
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec
import structlog
from msgspec import Struct

from games.house_rules import HouseRules
from store.errors import CannotOpen
from store.fleet.formats import FORMAT, OLDEST_WRITTEN, Formats
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

SIGN_IN_INTERVAL_S = 2.0
ALIVE_FOR_MS = 6_000
# A silent process may be frozen, or about to be restarted. For this long it still holds back a new format.
UPGRADE_PATIENCE_MS = 60_000
# This is long, so that `turn.waiting` notices are still filed while the scorekeeper is down.
_TURNS_WANTED_FOR_MS = 86_400_000
_WEBHOOKS_WANTED_FOR_MS = 600_000  # This outlasts a restart of the only process that has a webhook receiver.

_RAISE_FORMAT = Script("raise_format")
log = structlog.get_logger()


class MoveFigures(Struct, frozen=True):
    """One process's moves. `stored` counts from its start, and the rest cover its last few sign-ins."""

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
    reads_format: int = 2  # Releases up to format 2 did not say.
    moves: MoveFigures = MoveFigures()
    house_rules: HouseRules | None = None  # Only a game service has these.
    retention_ms: int | None = None  # Only a scorekeeper has this. None keeps games for ever.
    feed_retention_ms: int | None = None  # Only a scorekeeper has this.
    log_failure: str | None = None  # why the process is dropping the lines of its log, if it is


def longest_retention_ms(retentions_ms: Collection[int | None]) -> int | None:
    return None if None in retentions_ms else max(filter(None, retentions_ms), default=None)


@dataclass(frozen=True)
class Profile:
    """What a process tells the others about itself, and asks of them."""

    version: str
    roles: tuple[str, ...]
    house_rules: HouseRules | None
    retention_ms: int | None
    feed_retention_ms: int | None
    webhook_types: Sequence[str]  # The process has a receiver for these types of event.
    wants_turns: bool  # If this is set, every process must file `turn.waiting` work.
    holds_format: bool = False  # If this is set, the process stores a hold, which stays after it exits.


class Roster:
    def __init__(self, database: Database, time: TimeBase, formats: Formats) -> None:
        # These two attributes say what any running process wants, as of this process's last sign-in.
        self.are_turns_wanted = False
        self.wanted_webhook_types: Sequence[str] = ()
        self._signed_in_ms = self._unbroken_since_ms = 0
        self._database, self._time, self._formats = database, time, formats
        self._key, self._turns_key = database.keys.lobby(Key.PROCESSES), database.keys.lobby(Key.TURNS_WANTED)
        self._webhooks_key = database.keys.lobby(Key.WEBHOOKS_WANTED)
        self._name = secrets.token_hex(6)

    async def sign_in(
        self, profile: Profile, moves: MoveFigures, log_failure: str | None, upgrade_patience_ms: int
    ) -> None:
        """Lists this process as alive, learns what the others want, and raises the format if it can.

        Raises CannotOpen if the stored format is too new, or if a release that is too old still runs.
        """
        self.are_turns_wanted |= profile.wants_turns
        await self.leave_older_formats()
        now_ms = self._time.now_ms()
        process = Process(
            socket.gethostname(),
            os.getpid(),
            profile.version,
            profile.roles,
            now_ms,
            FORMAT,
            moves,
            profile.house_rules,
            profile.retention_ms,
            profile.feed_retention_ms,
            log_failure,
        )
        await self._database.call(LOBBY, "HSET", self._key, self._name, msgspec.json.encode(process))
        if now_ms - self._signed_in_ms > ALIVE_FOR_MS:
            self._unbroken_since_ms = now_ms
        self._signed_in_ms = now_ms
        # After an outage every process has been silent, so the others first get time to sign in again.
        may_forget = now_ms - self._unbroken_since_ms >= ALIVE_FOR_MS
        holds = profile.holds_format and self._formats.in_use == OLDEST_WRITTEN
        await self.raise_format(
            FORMAT, upgrade_patience_ms if may_forget else None, "begin" if holds else "heed"
        )
        if profile.wants_turns:
            await self._database.call(LOBBY, "SET", self._turns_key, 1, "PX", _TURNS_WANTED_FOR_MS)
        self.are_turns_wanted = bool(await self._database.call(LOBBY, "EXISTS", self._turns_key))
        if types := " ".join(profile.webhook_types):
            await self._database.call(LOBBY, "SET", self._webhooks_key, types, "PX", _WEBHOOKS_WANTED_FOR_MS)
        await self.read_wanted_webhooks()
        await self._formats.copy_to_other_shards()

    async def read_wanted_webhooks(self) -> Sequence[str]:
        """Returns the types of event that some process has lately had a webhook receiver for."""
        types = await self._database.call(LOBBY, "GET", self._webhooks_key)
        self.wanted_webhook_types = types.decode().split() if types else ()
        return self.wanted_webhook_types

    async def raise_format(
        self, wanted: int, patience_ms: int | None = None, hold: Literal["begin", "heed", "end"] = "heed"
    ) -> int:
        """Raises the format towards `wanted`, as far as the processes and a hold allow, and returns the format.

        A process that is too old for a rolling upgrade is ignored. With `patience_ms`, one that has been
        silent for longer is taken off the roster first. Raises CannotOpen if the stored format is too new.
        """
        keys = [self._database.keys.lobby(Key.FORMAT), self._key, self._formats.hold_key]
        dead_before_ms = 0 if patience_ms is None else self._time.now_ms() - patience_ms
        before = self._formats.in_use
        arguments = (wanted, OLDEST_WRITTEN, dead_before_ms, hold)
        self._formats.learn(await self._database.run(LOBBY, _RAISE_FORMAT, keys, *arguments))
        if self._formats.in_use != before:
            log.info("format_in_use", format=self._formats.in_use)
        return self._formats.in_use

    async def leave_older_formats(self, wanted: int = FORMAT) -> None:
        """Moves a stored format that is too old to write up towards `wanted`. Call it before writing anything.

        Raises CannotOpen while a release that is too old for a rolling upgrade runs.
        """
        if self._formats.in_use >= OLDEST_WRITTEN:
            return
        too_old = [process for process in await self.listed() if process.reads_format < OLDEST_WRITTEN]
        if too_old and await self._is_a_server_subscribed():
            # The subscriber may be of this release, but then it has already raised the format.
            await self._formats.read()
            if self._formats.in_use < OLDEST_WRITTEN:
                last = max(too_old, key=lambda process: process.seen_ms)
                raise CannotOpen(
                    f"{last.host} pid {last.pid} runs a release that is too old to share Redis with this one:"
                    " stop all of its processes first"
                )
        await self.raise_format(max(wanted, OLDEST_WRITTEN))

    async def sign_out(self) -> None:
        await self._database.call(LOBBY, "HDEL", self._key, self._name)

    async def alive(self) -> list[Process]:
        listed = await self.listed()
        return [process for process in listed if self._time.now_ms() - process.seen_ms <= ALIVE_FOR_MS]

    async def house_rules_in_force(self) -> HouseRules | None:
        """Returns a running game service's house rules, since a command is not given the server's options."""
        return next((process.house_rules for process in await self.alive() if process.house_rules), None)

    async def listed(self) -> list[Process]:
        known = await self._database.call(LOBBY, "HVALS", self._key)
        return [msgspec.json.decode(raw, type=Process) for raw in known]

    async def _is_a_server_subscribed(self) -> bool:
        """A full Redis refuses sign-ins, so subscriptions, and not the roster, show whether a server runs."""
        link, keys = self._database.primary_of(LOBBY).link, self._database.keys
        channels = await link.call(("PUBSUB", "SHARDCHANNELS", keys.lobby("*")))
        return bool({*channels} - {keys.lobby(Key.FEED_NEWS).encode()})  # A command may follow the feed.
