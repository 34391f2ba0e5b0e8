"""Playing a friend: a room is opened, and its code is the invitation."""

import random
import unicodedata
from dataclasses import dataclass

from games.entries import Settings, Setup
from games.errors import Refusal
from games.game import Game
from games.house_rules import HouseRules
from matchmaking import game_settings, meeting
from matchmaking.meeting import Meetings
from matchmaking.start import Starter, seat_for
from store.lobby.rooms import ROOM_LIFETIME_MS, Invitation, Room, Rooms
from store.players.records import Player
from store.transport.time import TimeBase

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # 0, O, 1, I and L are left out, as they look alike.
CODE_LENGTH = 6


@dataclass(frozen=True)
class Hosting:
    _time: TimeBase
    _meetings: Meetings
    _rooms: Rooms
    _house_rules: HouseRules
    _starter: Starter

    async def open_room(
        self, host: Player, settings: Settings, host_side: int | None, chance: random.Random
    ) -> Room:
        meeting.require_may_play(host, settings, self._house_rules)
        seat = seat_for(host, settings)
        while True:
            code = "".join(chance.choices(CODE_ALPHABET, k=CODE_LENGTH))
            room = await self._rooms.open(
                Invitation(code, seat, settings, host_side, self._time.now_ms() + ROOM_LIFETIME_MS)
            )
            if room.invitation.host.id != host.id:
                continue  # Another host's room has this code.
            if (room.invitation.settings, room.invitation.host_side) != (settings, host_side):
                raise game_settings.key_reused()
            return room

    async def find_room(self, typed_code: str, viewer_id: str | None, *, is_admin: bool) -> Room:
        room = await self._rooms.find(code) if (code := read_code(typed_code)) else None
        # The check comes before the game is read, since a failure to read it would show that the room exists.
        if room is None or not (is_admin or _is_open_to(room, viewer_id, self._house_rules)):
            raise no_room(typed_code)
        if room.game_id is not None:
            # Whoever is told of the game must be able to read it at once.
            await self._starter.find_or_start(room.game_id)
        return room

    async def join_room(self, room: Room, guest: Player) -> Game:
        invitation = room.invitation
        if invitation.host.id == guest.id:
            raise Refusal("own_room", "This is your own room. Send its code to your friend.")
        joined: Room | None = room
        if room.guest_id is None:
            meeting.require_room_for_games(guest)
            if game := await self._start(invitation, guest):
                return game
            joined = await self._rooms.find(invitation.code)
        if joined is not None and joined.guest_id != guest.id:
            raise Refusal("room_taken", "Somebody else has joined this room.")
        game = await self._starter.find_or_start(joined.game_id) if joined and joined.game_id else None
        if game is None:
            raise no_room(invitation.code)
        return game

    async def close_room(self, room: Room, player_id: str) -> None:
        if room.invitation.host.id != player_id:
            raise Refusal("not_a_player", "Only its host can close a room.")
        if not await self._rooms.close(room.invitation):
            raise Refusal("room_taken", "Somebody has joined this room. You may abort the game.")

    async def remove_player(self, code: str, player_id: str) -> None:
        """Removes a room that names a deleted player."""
        room = await self._rooms.find(code)
        if room is not None and player_id in (room.invitation.host.id, room.guest_id):
            await self._rooms.remove(room.invitation)

    async def _start(self, invitation: Invitation, guest: Player) -> Game | None:
        """Starts the room's game. Returns None if the room has been joined or closed meanwhile."""

        async def record(setup: Setup) -> bool:
            joined = await self._rooms.join(invitation, guest.id, setup)
            return joined is not None and joined.game_id == setup.id

        host = await self._meetings.find_playable(invitation.host.id)
        if host is None:
            raise no_room(invitation.code)
        for player in (guest, host):
            meeting.require_may_play(player, invitation.settings, self._house_rules)
        white, black = game_settings.seated(host, guest, invitation.host_side, random.SystemRandom())
        return await self._starter.start_between(white, black, invitation.settings, "friend", record=record)


def read_code(typed_code: str) -> str | None:
    """Returns the code that was typed, ignoring case, spaces and dashes, or None if it is no code."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed_code[:60]))).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else None


def _is_open_to(room: Room, viewer_id: str | None, house_rules: HouseRules) -> bool:
    """Once a room has become a private game, only its two players may see it."""
    visibility = house_rules.visibility_for(room.invitation.settings.visibility)
    is_private_game = room.game_id is not None and visibility == "private"
    return not is_private_game or viewer_id in (room.invitation.host.id, room.guest_id)


def no_room(code: str) -> Refusal:
    return Refusal(
        "no_such_room", f"There is no room {code[:20]!r}. It may have been closed, or be over a day old."
    )
