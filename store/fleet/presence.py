"""Who is connected, and to which game service."""

import asyncio

from msgspec import Struct

from clocks import HEARTBEAT_INTERVAL_MS
from runtime.errors import Unavailable
from runtime.tasks import Tasks, in_waves
from store.fleet.heartbeats import HeartbeatLog, Heartbeats
from store.keys import Key, partition_of
from store.transport.database import Database
from store.transport.replies import hash_fields
from store.transport.scripts import Script
from store.transport.time import TimeBase

SOCKET_PATIENCE_MS = 2_000  # A page reload should not tell the opponent that the player has left.
REQUEST_PATIENCE_MS = 10_000  # An HTTP client needs time to think between its requests.
# A service counts as serving a player for this long after it took an HTTP command from them.
CALLER_KEPT_MS = 60_000
_CALLER_NOTE_INTERVAL_MS = 10_000
_RETRY_S = 0.25

_ATTACH = Script("attach", durable=False)
_DETACH = Script("detach", durable=False)
_NOTE_CALLER = Script("note_caller", durable=False)
_MARK_AWAY = Script("mark_away", durable=False)
_FORGET_AWAY = Script("forget_away", durable=False)


class PlayerPresence(Struct, frozen=True):
    terms: list[str]  # the terms of the services that hold a connection of the player's
    seen_ms: int
    away_at_ms: int  # Without a connection, the player counts as away from this instant.


class Presence:
    def __init__(self, database: Database, heartbeats: Heartbeats, time: TimeBase) -> None:
        self.tasks = Tasks()
        self._database, self._heartbeats, self._time = database, heartbeats, time
        self._connections: dict[str, int] = {}
        # These changes are still to be stored. For each player they hold when the player was last seen, and
        # how long after that the player counts as away.
        self._unwritten: dict[str, tuple[int, int]] = {}
        self._has_changes = asyncio.Event()
        self._noted_callers: set[tuple[str, str]] = set()  # a player and a term, in this interval
        self._renewed_partitions: set[int] = set()
        self.tasks.spawn(self._write_changes())
        self._noted_since_ms = 0

    def connect(self, player_id: str) -> None:
        """Counts a socket, a stream or a held request of this process."""
        self._connections[player_id] = self._connections.get(player_id, 0) + 1
        if self._connections[player_id] == 1:
            self._changed(player_id)

    def disconnect(self, player_id: str, seen_ms: int, patience_ms: int) -> None:
        self._connections[player_id] -= 1
        if self._connections[player_id] == 0:
            del self._connections[player_id]
            self._changed(player_id, seen_ms, patience_ms)

    def holds(self, player_id: str) -> bool:
        """Whether this process has a connection that makes the player present."""
        return player_id in self._connections

    def note_caller(self, player_id: str) -> None:
        """Notes that a player has sent this service a command over HTTP.

        Such a client holds no connection, but its next move is likely to come to this service too.
        """
        partition, now_ms = partition_of(player_id), self._time.now_ms()
        if now_ms - self._noted_since_ms > _CALLER_NOTE_INTERVAL_MS:
            self._noted_callers, self._noted_since_ms = set(), now_ms
        if (term := self._heartbeats.of(partition).term) and (player_id, term) not in self._noted_callers:
            self._noted_callers.add((player_id, term))
            self.tasks.spawn(self._write_caller(player_id, term, now_ms))

    async def callers_of(self, term: str, partition: int) -> list[str]:
        members = await self._database.call(partition, "ZRANGE", self._callers_key(partition, term), 0, -1)
        return [member.decode() for member in members]

    async def forget(self, player_id: str) -> None:
        """Takes a deleted player off the lists that would otherwise name them for a minute more."""
        partition = partition_of(player_id)
        for term in list(self._heartbeats.of(partition).terms):
            await self._database.call(partition, "ZREM", self._callers_key(partition, term), player_id)
        await self._database.call(
            partition, "ZREM", self._database.keys.due(partition, "presence"), player_id
        )

    async def has_called(self, player_id: str, term: str) -> bool:
        partition = partition_of(player_id)
        return bool(
            await self._database.call(partition, "ZSCORE", self._callers_key(partition, term), player_id)
        )

    async def find(self, player_id: str) -> PlayerPresence:
        partition = partition_of(player_id)
        flat = await self._database.call(
            partition, "HGETALL", self._database.keys.of(Key.PRESENCE, player_id)
        )
        record = {name: int(value) for name, value in hash_fields(flat).items()}
        terms = [name.removeprefix("term:") for name in record if name.startswith("term:")]
        beats = self._heartbeats.of(partition)
        if any(term not in beats.terms for term in terms):
            await beats.refresh()  # The term may belong to a service that has only just started.
        terms = [term for term in terms if term in beats.terms]
        seen_ms = record.get("seen", 0)
        return PlayerPresence(terms, seen_ms, self._past_outages_ms(beats, seen_ms, record.get("away_at", 0)))

    async def has_come(self, player_id: str, game_id: str) -> bool:
        """Returns whether the player is connected, or has been heard from at any time since the game began.

        Only absence is recorded: the game's start notes it, and any request or connection deletes the note.
        So lost data counts in the player's favour.
        """
        key = self._database.keys.of(Key.AWAITED, player_id)
        if not await self._database.call(partition_of(player_id), "SISMEMBER", key, game_id):
            return True
        return bool((await self.find(player_id)).terms)

    async def note_coming(self, player_id: str) -> None:
        """Notes that the player has come to their games, without making them present."""
        await self._database.call(
            partition_of(player_id), "DEL", self._database.keys.of(Key.AWAITED, player_id)
        )

    def _past_outages_ms(self, beats: HeartbeatLog, seen_ms: int, away_at_ms: int) -> int:
        """Puts off a player's going while an outage keeps them out, as it does a client between two polls."""
        returns, now_ms = self._heartbeats.returns, self._time.now_ms()
        if 0 < beats.last_ms < away_at_ms and beats.is_silent():
            return max(away_at_ms, now_ms + HEARTBEAT_INTERVAL_MS)
        if any(seen_ms <= one.end_ms and one.start_ms < away_at_ms for one in returns.awaited_at(now_ms)):
            return max(away_at_ms, returns.until_ms)
        return away_at_ms

    async def mark_away(self, player_id: str) -> None:
        """Marks a player as away, so that their next request or connection files a new check of presence."""
        await self._database.run(
            partition_of(player_id), _MARK_AWAY, [self._database.keys.of(Key.PRESENCE, player_id)]
        )

    async def forget_if_away(self, player_id: str) -> None:
        """Deletes the record of a player who is away and has no live game. A missing record reads as away."""
        keys = [self._database.keys.of(kind, player_id) for kind in (Key.PRESENCE, Key.LIVE)]
        await self._database.run(partition_of(player_id), _FORGET_AWAY, keys)

    async def players_of(self, term: str, partition: int) -> list[str]:
        members = await self._database.call(
            partition, "SMEMBERS", self._database.keys.at(partition, f"{Key.TERM}:{term}")
        )
        return [member.decode() for member in members]

    async def release(self, player_id: str, term: str, seen_ms: int) -> None:
        """Takes a player off a service that is gone, once their time for coming back is over."""
        await self._detach(player_id, term, seen_ms, self._time.now_ms())

    async def _write_caller(self, player_id: str, term: str, now_ms: int) -> None:
        partition = partition_of(player_id)
        keys = [self._callers_key(partition, term)]
        await self._database.run(partition, _NOTE_CALLER, keys, player_id, now_ms, CALLER_KEPT_MS)

    def _callers_key(self, partition: int, term: str) -> str:
        return self._database.keys.at(partition, f"{Key.CALLERS}:{term}")

    def _changed(self, player_id: str, seen_ms: int = 0, patience_ms: int = 0) -> None:
        self._unwritten[player_id] = (seen_ms, patience_ms)
        self._has_changes.set()

    def attach_again(self, beats: HeartbeatLog) -> None:
        """Puts this service's players under the term that it has just opened."""
        # A Cluster's 64 logs open their terms together, so one pass over the players serves them all.
        if not self._renewed_partitions:
            asyncio.get_running_loop().call_soon(self._attach_renewed)
        self._renewed_partitions.update(beats.partitions)

    def _attach_renewed(self) -> None:
        partitions, self._renewed_partitions = self._renewed_partitions, set()
        for player_id in self._connections:
            if partition_of(player_id) in partitions:
                self._changed(player_id)

    async def _write_changes(self) -> None:
        """Retries each player's latest state until it is stored, so that nobody stays connected in error."""
        while True:
            await self._has_changes.wait()
            self._has_changes.clear()
            if any(await in_waves(list(self._unwritten), self._write_change)):
                self._has_changes.set()
                await asyncio.sleep(_RETRY_S)

    async def _write_change(self, player_id: str) -> None:
        change = self._unwritten.pop(player_id)
        try:
            await self._write(player_id, *change)
        except Exception:
            self._unwritten.setdefault(player_id, change)
            raise

    async def _write(self, player_id: str, seen_ms: int, patience_ms: int) -> None:
        partition = partition_of(player_id)
        beats = self._heartbeats.of(partition)
        term = beats.term
        if not term or not self._heartbeats.beating:
            return  # A new term attaches every player, and the timekeeper sweeps an ended one.
        if not beats.is_recent():
            # A timekeeper may have ended the term. A player who is taken off an ended term would miss the
            # credit that its players get, and a player who is added to it would never be taken off.
            raise Unavailable("this service's term is in doubt")
        if player_id in self._connections:
            keys = self._keys(player_id, term)
            await self._database.run(partition, _ATTACH, keys, player_id, term, self._time.now_ms())
        else:
            await self._detach(player_id, term, seen_ms, seen_ms + patience_ms)

    async def _detach(self, player_id: str, term: str, seen_ms: int, away_at_ms: int) -> None:
        arguments = (player_id, term, seen_ms, away_at_ms, self._time.now_ms())
        await self._database.run(partition_of(player_id), _DETACH, self._keys(player_id, term), *arguments)

    def _keys(self, player_id: str, term: str) -> list[str]:
        keys, partition = self._database.keys, partition_of(player_id)
        return [
            keys.of(Key.PRESENCE, player_id),
            keys.at(partition, f"{Key.TERM}:{term}"),
            keys.of(Key.LIVE, player_id),
            keys.due(partition, "presence"),
            keys.of(Key.AWAITED, player_id),
        ]
