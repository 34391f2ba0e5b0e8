"""Rooms: an invitation that the first guest turns into a game."""

import msgspec
from msgspec import Struct

from games.entries import Seat, Settings, Setup
from games.refusal import Refusal
from store.database import Database
from store.keys import LOBBY
from store.lobby import START_FALLBACK_MS
from store.scripts import Script
from store.time import TimeBase

ROOM_LIFETIME_MS = 86_400_000
MAX_OPEN_ROOMS = 100

_OPEN, _JOIN, _CLOSE = (Script(f"{verb}_room") for verb in ("open", "join", "close"))


class Invitation(Struct, frozen=True):
    """A stored format."""

    code: str
    host: Seat
    settings: Settings
    host_side: int | None  # None is by lot
    expires_ms: int


class Room(Struct, frozen=True):
    invitation: Invitation
    guest_id: str | None = None
    game_id: str | None = None


def _parse_room(fields: list[bytes | None]) -> Room | None:
    invitation, guest_id, game_id = fields
    if invitation is None:
        return None
    joined = (guest_id.decode(), game_id.decode()) if guest_id and game_id else ()
    return Room(msgspec.msgpack.decode(invitation, type=Invitation), *joined)


class Rooms:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    def channel_of(self, code: str) -> str:
        return self._keys.lobby(f"room:{code}")

    async def open(self, invitation: Invitation) -> Room:
        """Returns the room that has this code, which may be an older one."""
        encoded = msgspec.msgpack.encode(invitation)
        arguments = (invitation.code, encoded, self._time.now_ms(), invitation.expires_ms, MAX_OPEN_ROOMS)
        reply = await self._database.run(LOBBY, _OPEN, self._keys_of(invitation), *arguments)
        if reply == 0:
            raise Refusal(
                "not_allowed", f"You have {MAX_OPEN_ROOMS} open rooms, which is the limit. Close one first."
            )
        return (_parse_room(reply) if isinstance(reply, list) else None) or Room(invitation)

    async def find(self, code: str) -> Room | None:
        return _parse_room(
            await self._database.call(LOBBY, "HMGET", self.channel_of(code), "invitation", "guest", "game")
        )

    async def join(self, invitation: Invitation, guest_id: str, setup: Setup) -> Room | None:
        """Returns the room as it is afterwards: its guest may be somebody who was quicker."""
        keys = [*self._keys_of(invitation), self._keys.lobby("starts"), self._keys.due(LOBBY, "start")]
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
        return _parse_room(await self._database.run(LOBBY, _JOIN, keys, *arguments))

    async def close(self, invitation: Invitation) -> bool:
        """False if somebody has joined."""
        return bool(await self._database.run(LOBBY, _CLOSE, self._keys_of(invitation), invitation.code))

    def _keys_of(self, invitation: Invitation) -> list[str]:
        return [self.channel_of(invitation.code), self._keys.lobby(f"hosted:{invitation.host.id}")]
