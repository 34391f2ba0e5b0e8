"""Rooms: an invitation that the first guest turns into a game."""

import asyncio

import msgspec
from msgspec import Struct

from games.entries import Seat, Settings, Setup
from games.errors import Refusal
from store.keys import LOBBY, Key
from store.lobby.invitations import Invitations
from store.lobby.seeks import START_FALLBACK_MS
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.replies import hash_fields
from store.transport.scripts import Script
from store.transport.time import TimeBase

ROOM_LIFETIME_MS = 86_400_000
MAX_OPEN_ROOMS = 100

_OPEN, _JOIN, _CLOSE = (Script(f"{verb}_room") for verb in ("open", "join", "close"))


class Invitation(Struct, frozen=True):
    """What a host offers in a room. This is a stored format."""

    code: str
    host: Seat
    settings: Settings
    host_side: int | None  # None draws the sides by lot.
    expires_ms: int


class Room(Struct, frozen=True):
    invitation: Invitation
    guest_id: str | None = None
    game_id: str | None = None


def _fields_of(invitation: Invitation) -> list[Argument]:
    """Returns a hash field for each part of the invitation.

    Redis stores a hash in half the space while none of its values is over 64 bytes.
    """
    parts = msgspec.structs.asdict(invitation).items()
    return [item for name, part in parts for item in (name, msgspec.msgpack.encode(part))]


def _parse_room(flat: list[bytes]) -> Room | None:
    record = hash_fields(flat)
    if not record:
        return None
    joined = [record.pop(name).decode() for name in ("guest", "game") if name in record]
    parts = {name: msgspec.msgpack.decode(part) for name, part in record.items()}
    # Format 1 stored the whole invitation in one field.
    return Room(msgspec.convert(parts.get("invitation", parts), Invitation), *joined)


class Rooms:
    def __init__(self, database: Database, time: TimeBase, invitations: Invitations) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._invitations = invitations

    def channel_of(self, code: str) -> str:
        return self._keys.lobby(f"{Key.ROOM}:{code}")

    async def open(self, invitation: Invitation) -> Room:
        """Opens a room and returns it. If its code is taken, returns the room that has that code."""
        arguments = (invitation.code, self._time.now_ms(), invitation.expires_ms, MAX_OPEN_ROOMS)
        reply = await self._database.run(
            LOBBY, _OPEN, self._keys_of(invitation), *arguments, *_fields_of(invitation)
        )
        if reply == 0:
            raise Refusal(
                "too_many_open_rooms",
                f"You have {MAX_OPEN_ROOMS} open rooms, which is the limit. Close one first.",
                limit=MAX_OPEN_ROOMS,
            )
        return (_parse_room(reply) if isinstance(reply, list) else None) or Room(invitation)

    async def find(self, code: str) -> Room | None:
        return _parse_room(await self._database.call(LOBBY, "HGETALL", self.channel_of(code)))

    async def hosted_by(self, player_id: str) -> list[Room]:
        """Returns the player's rooms that nobody has joined, newest first."""
        codes = await self._database.call(LOBBY, "ZRANGE", self._hosted_key(player_id), 0, -1, "REV")
        found = await asyncio.gather(*(self.find(code.decode()) for code in codes))
        # An expired room's code may since have gone to another host.
        return [room for room in found if room and room.invitation.host.id == player_id and not room.game_id]

    async def join(self, invitation: Invitation, guest_id: str, setup: Setup) -> Room | None:
        """Tries to seat a guest, and returns the room afterwards. Its guest may be somebody quicker."""
        keys = [*self._keys_of(invitation), self._keys.lobby(Key.STARTS), self._keys.due(LOBBY, "start")]
        now_ms, encoded = self._time.now_ms(), msgspec.msgpack.encode(setup)
        arguments = (
            invitation.code,
            guest_id,
            setup.id,
            encoded,
            now_ms,
            now_ms + START_FALLBACK_MS,
            ROOM_LIFETIME_MS,
        )
        named = (invitation.host.id, guest_id)
        reply, _ = await asyncio.gather(
            self._database.run(LOBBY, _JOIN, keys, *arguments),
            self._invitations.note(named, Key.ROOM, invitation.code, now_ms + ROOM_LIFETIME_MS),
        )
        return _parse_room(reply)

    async def close(self, invitation: Invitation) -> bool:
        """Removes a room that nobody has joined. Returns False if somebody has."""
        return bool(await self._database.run(LOBBY, _CLOSE, self._keys_of(invitation), invitation.code))

    async def remove(self, invitation: Invitation) -> None:
        """Removes a room even if somebody has joined it. Their game is not affected."""
        if not await self.close(invitation):
            await self._database.call(LOBBY, "DEL", self.channel_of(invitation.code), durable=True)

    def _keys_of(self, invitation: Invitation) -> list[str]:
        return [self.channel_of(invitation.code), self._hosted_key(invitation.host.id)]

    def _hosted_key(self, player_id: str) -> str:
        return self._keys.lobby(f"{Key.HOSTED}:{player_id}")
