"""Rooms."""

import asyncio
import random
import time
from typing import Literal

from msgspec import Struct

from games.entries import ChatAudience, Draws, Settings, Spectating, Variant, Visibility
from games.errors import Refusal
from games.view_types import GameView, Instant, SeatView
from games.views import COLORS, game_view, seat_view
from matchmaking import game_settings, meeting
from matchmaking.audience import rules_for
from matchmaking.rooms import no_room
from services.routing.calls import Call
from services.v1 import wire
from services.v1.new_games import stored_settings
from services.v1.routing import Routes
from store.keys import LOBBY
from store.lobby.rooms import Room

routes = Routes()


class SettingsView(Struct):
    """`color` is the creator's."""

    time_control: str | None
    color: Literal["white", "black", "random"]
    fen: str | None
    variant: Variant
    rated: bool
    draws: Draws
    touch_move: bool
    takebacks: bool = False
    visibility: Visibility = "unlisted"
    chat: ChatAudience = "everyone"
    spectators: Spectating = "live"


class RoomView(Struct):
    """`game_id` is set once a guest has joined."""

    code: str
    invite_url: str
    expires_at: Instant
    host: SeatView
    settings: SettingsView
    game_id: str | None


class RoomList(Struct):
    rooms: list[RoomView]


def settings_view(settings: Settings, side: int | None) -> SettingsView:
    return SettingsView(
        str(settings.time_control) if settings.time_control else None,
        "random" if side is None else COLORS[side],
        settings.fen,
        settings.variant,
        settings.rated,
        settings.draws,
        settings.touch_move,
        settings.takebacks,
        settings.visibility,
        settings.chat,
        settings.spectators,
    )


def admit_new_game(call: Call, body: wire.SettingsRequest, purpose: str) -> tuple[Settings, random.Random]:
    """Checks the settings and charges the limits. Returns the settings, and the request's `chance`."""
    chance = game_settings.chance_for(call.player, purpose, call.idempotency_key)
    settings = stored_settings(body, rules_for(call.player, call.node.settings.house_rules), chance)
    call.node.store.formats.require_for(settings)
    call.node.new_games.charge(call.player_id)
    return settings, chance


@routes("POST", "/v1/rooms", status=201, takes_idempotency_key=True, refuses=("not_allowed", "invalid_fen"))
async def open_room(call: Call, body: wire.SettingsRequest) -> RoomView:
    """Open a room for a friend, who joins by its code or link. Unused, it lasts a day."""
    settings, chance = admit_new_game(call, body, "room")
    meeting.require_room_for_games(call.player)
    room = await call.actions.hosting.open_room(call.player, settings, wire.side_named(body.color), chance)
    return _view(call, room)


@routes("GET", "/v1/me/rooms")
async def list_my_rooms(call: Call) -> RoomList:
    """List your rooms that nobody has joined yet, newest first. There are at most 100."""
    return RoomList([_view(call, room) for room in await call.node.store.rooms.hosted_by(call.player_id)])


@routes("GET", "/v1/rooms/{code}", token="optional")
async def get_room(call: Call, query: wire.Waiting) -> RoomView:
    """Read a room, or wait until somebody joins it."""
    node, room = call.node, await _find(call)
    if room.game_id is not None or not query.wait:
        return _view(call, room)
    news, deadline_s, code = asyncio.Event(), time.monotonic() + query.wait, room.invitation.code
    with (
        node.connected(call.viewer_id, call.address),
        node.signals.listening(LOBBY, node.store.rooms.channel_of(code), lambda _: news.set()),
    ):
        while room.game_id is None and not node.held_requests.released and time.monotonic() < deadline_s:
            await node.held_requests.wait(news, deadline_s - time.monotonic())
            news.clear()
            room = await _read(call)
    return _view(call, room)


@routes("DELETE", "/v1/rooms/{code}", refuses=("not_a_player", "room_taken"))
async def close_room(call: Call) -> RoomView:
    """Close your room, before anybody has joined."""
    room = await _find(call)
    await call.actions.hosting.close_room(room, call.player_id)
    return _view(call, room)


@routes("POST", "/v1/rooms/{code}/join", refuses=("own_room", "room_taken", "not_allowed"))
async def join_room(call: Call) -> GameView:
    """Join a room, which starts its game. The same guest gets the same game again."""
    room = await _find(call)
    if room.game_id is None:
        call.node.new_games.charge(call.player_id, is_answer=True)
    game = await call.actions.hosting.join_room(room, call.player)
    return game_view(game, call.node.store.time.now_ms(), call.player_id)


async def _find(call: Call) -> Room:
    """Once an address has used up its wrong guesses, even a right code is refused, to end the guessing."""
    guesses = call.node.limits.wrong_room_codes
    guesses.take(call.address, 0)
    try:
        room = await _read(call)
    except Refusal as refusal:
        if refusal.code == "not_found":
            guesses.take(call.address)
        raise
    # The limit is checked again, since many guesses may have been under way at once.
    guesses.take(call.address, 0)
    return room


async def _read(call: Call) -> Room:
    room = await call.actions.hosting.find_room(call.path("code"), call.viewer_id, is_admin=call.is_admin)
    party_ids = [room.invitation.host.id, *filter(None, [room.guest_id])]
    if not (call.is_admin or await call.node.privacy.may_see_invitation(party_ids, call.viewer_id)):
        raise no_room(call.path("code"))
    return room


def _view(call: Call, room: Room) -> RoomView:
    invitation = room.invitation
    template = call.node.settings.invite_url or call.origin + "/join/{code}"
    return RoomView(
        invitation.code,
        template.replace("{code}", invitation.code),
        invitation.expires_ms,
        seat_view(invitation.host),
        settings_view(invitation.settings, invitation.host_side),
        room.game_id,
    )
