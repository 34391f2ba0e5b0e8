"""Playing a friend: a room is opened, and its code is the invitation."""

import random
import unicodedata

from clocks import speed_of
from games.entries import Settings, Setup
from games.game import Game
from games.refusal import Refusal
from matchmaking import terms
from matchmaking.start import find_or_start, new_game_id
from store.players import Player
from store.rooms import ROOM_LIFETIME_MS, Invitation, Room
from store.store import Store

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0 and O, no 1, I and L
CODE_LENGTH = 6


async def open_room(
    store: Store, host: Player, settings: Settings, host_side: int | None, chance: random.Random
) -> Room:
    seat = host.seat(speed_of(settings.time_control), rated=settings.rated)
    while True:
        code = "".join(chance.choices(CODE_ALPHABET, k=CODE_LENGTH))
        room = await store.rooms.open(
            Invitation(code, seat, settings, host_side, store.time.now_ms() + ROOM_LIFETIME_MS)
        )
        if room.invitation.host.id != host.id:
            continue  # somebody else's code
        if (room.invitation.settings, room.invitation.host_side) != (settings, host_side):
            raise terms.key_reused()
        return room


async def find_room(store: Store, typed_code: str) -> Room:
    """The code is read in any case, and with any spaces or dashes."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed_code[:60]))).upper()
    well_formed = len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET)
    room = await store.rooms.find(code) if well_formed else None
    if room is None:
        raise _no_room(typed_code)
    if room.game_id is not None:
        await find_or_start(store, room.game_id)  # whoever is told of the game can then read it
    return room


async def join_room(store: Store, room: Room, guest: Player) -> Game:
    invitation = room.invitation
    if invitation.host.id == guest.id:
        raise Refusal("own_room", "This is your own room. Send its code to your friend.")
    joined: Room | None = room
    if room.guest_id is None:
        terms.require_room_for_a_game(guest)
        joined = await store.rooms.join(invitation, guest.id, await _setup(store, invitation, guest))
    if joined is not None and joined.guest_id != guest.id:
        raise Refusal("room_taken", "Somebody else has joined this room.")
    game = await find_or_start(store, joined.game_id) if joined and joined.game_id else None
    if game is None:
        raise _no_room(invitation.code)
    return game


async def close_room(store: Store, room: Room, player_id: str) -> None:
    if room.invitation.host.id != player_id:
        raise Refusal("not_a_player", "Only its host can close a room.")
    if not await store.rooms.close(room.invitation):
        raise Refusal("room_taken", "Somebody has joined this room. You may abort the game.")


async def _setup(store: Store, invitation: Invitation, guest: Player) -> Setup:
    host = await store.players.find(invitation.host.id)
    if host is None or host.banned:
        raise _no_room(invitation.code)
    settings = invitation.settings
    host_seat, guest_seat = (
        player.seat(speed_of(settings.time_control), rated=settings.rated) for player in (host, guest)
    )
    seats = terms.seated(host_seat, guest_seat, invitation.host_side, random.SystemRandom())
    return Setup(new_game_id(store), "friend", seats, settings, store.time.now_ms())


def _no_room(code: str) -> Refusal:
    return Refusal(
        "not_found", f"There is no room {code[:20]!r}. It may have been closed, or be over a day old."
    )
