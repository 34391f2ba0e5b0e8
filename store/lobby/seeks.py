"""Seeks, who is in a random game, and the records of games that are about to start."""

import msgspec
from msgspec import Struct

from clocks import TimeControl
from games.entries import ChatAudience, Seat, Setup, Visibility
from store.keys import LOBBY, Key, partition_of
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script
from store.transport.time import TimeBase

# Due work creates a game after this time, in case the process that recorded its start has died.
START_FALLBACK_MS = 2_000

_SEEK, _DROP_SEEK, _PAIR, _RESERVE, _FREE = (
    Script(name) for name in ("seek", "drop_seek", "pair", "reserve", "free")
)
_RENEW_SEEK, _REGROUP_SEEK = Script("renew_seek", durable=False), Script("regroup_seek")


class Seek(Struct, frozen=True):
    """A player's request for a random opponent. It is stored as JSON, so that Lua can read it."""

    seat: Seat
    pool: str  # Two seeks can be paired only if they are in the same pool.
    time_control: TimeControl
    rated: bool
    accepts_bots: bool
    white_surplus: int
    holder: str  # the socket or request that last placed the seek
    since_ms: int
    renewed_ms: int
    # These two fields are copies of the `Player`'s.
    parted_from: int = 0
    parted_ms: int = 0
    visibility: Visibility = "unlisted"
    chat: ChatAudience = "everyone"
    closed_groups: str = ""  # the ids of the seeker's closed groups, with spaces between

    @property
    def wish(self) -> str:
        """Returns all that the seek asks of its game, in the form that `lua/pair.lua` builds to compare."""
        return f"{self.pool} {self.visibility} {self.chat}"


_decode_seek = msgspec.json.Decoder(Seek).decode


def _text(reply: bytes | None) -> str | None:
    return None if reply is None else reply.decode()


class Lobby:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._time = database, time
        keys = database.keys
        self._seeks, self._busy, self._starts = (
            keys.lobby(name) for name in (Key.SEEKS, Key.BUSY, Key.STARTS)
        )
        self._due_pairing, self._due_start = keys.due(LOBBY, "pairing"), keys.due(LOBBY, "start")

    async def place_seek(self, seek: Seek, finished_game_id: str) -> str | None:
        """Places a seek and returns None, or returns the id of the random game that the player is in.

        The game `finished_game_id` is known to be over, so it does not stand in the way.
        """
        keys = [self._seeks, self._busy, self._due_pairing]
        arguments = (seek.seat.id, msgspec.json.encode(seek), finished_game_id, seek.renewed_ms)
        return _text(await self._database.run(LOBBY, _SEEK, keys, *arguments))

    async def renew_seek(self, player_id: str) -> tuple[str | None, str | None]:
        """Renews a seek. Returns its holder if it still stands, and the id of the player's random game."""
        keys = [self._seeks, self._busy]
        holder, game_id = await self._database.run(LOBBY, _RENEW_SEEK, keys, player_id, self._time.now_ms())
        return _text(holder), _text(game_id)

    async def cancel_seek(self, player_id: str, holder: str | None) -> str | None:
        """Removes the player's seek, and returns the id of their random game if they have one.

        With a `holder`, the seek is removed only if that holder placed it last.
        """
        return await self._drop_seek(player_id, "holder" if holder else "", holder)

    async def regroup_seek(self, player_id: str, closed_groups: str) -> None:
        keys, now_ms = [self._seeks, self._due_pairing], self._time.now_ms()
        await self._database.run(LOBBY, _REGROUP_SEEK, keys, player_id, closed_groups, now_ms)

    async def lapse_seek(self, seek: Seek) -> None:
        await self._drop_seek(seek.seat.id, "renewed_ms", seek.renewed_ms)

    async def is_seeking(self, player_id: str) -> bool:
        return bool(await self._database.call(LOBBY, "HEXISTS", self._seeks, player_id))

    async def seeks(self) -> list[Seek]:
        return [_decode_seek(raw) for raw in await self._database.call(LOBBY, "HVALS", self._seeks)]

    async def pair(self, first: Seek, second: Seek, setup: Setup) -> bool:
        """Turns two seeks into the record of a game to start. Returns False if either has gone or changed."""
        players = (first.seat.id, first.wish, second.seat.id, second.wish)
        return bool(await self._record_start(_PAIR, setup, *players))

    async def reserve(self, setup: Setup) -> str | None:
        """Records the start of a random game's rematch, or returns the id of a game that is in the way."""
        return _text(await self._record_start(_RESERVE, setup, setup.seats[0].id, setup.seats[1].id))

    async def free(self, game_id: str, player_ids: list[str]) -> None:
        await self._database.run(LOBBY, _FREE, [self._busy], game_id, *player_ids)

    async def recorded_start(self, game_id: str) -> Setup | None:
        # The read is durable, or a failover could take back a pairing whose game exists on another shard.
        raw = await self._database.call(LOBBY, "HGET", self._starts, game_id, durable=True)
        return None if raw is None else msgspec.msgpack.decode(raw, type=Setup)

    async def forget_start(self, game_id: str) -> None:
        await self._database.call(LOBBY, "HDEL", self._starts, game_id)
        await self._database.call(LOBBY, "ZREM", self._due_start, game_id)

    async def forget_announcement(self, game_id: str) -> None:
        partition = partition_of(game_id)
        await self._database.call(partition, "ZREM", self._database.keys.due(partition, "announce"), game_id)

    async def _drop_seek(self, player_id: str, field: str, value: object) -> str | None:
        arguments = (player_id, field, msgspec.json.encode(value))
        return _text(await self._database.run(LOBBY, _DROP_SEEK, [self._seeks, self._busy], *arguments))

    async def _record_start(self, script: Script, setup: Setup, *arguments: Argument) -> bytes | None:
        keys, now_ms = [self._seeks, self._busy, self._starts, self._due_start], self._time.now_ms()
        head = (setup.id, msgspec.msgpack.encode(setup), now_ms, now_ms + START_FALLBACK_MS)
        reply: bytes | None = await self._database.run(LOBBY, script, keys, *head, *arguments)
        return reply
