"""Players."""

from msgspec import Struct

from matchmaking.game_settings import require_format_3
from services.edge.calls import Call
from services.v1 import wire
from services.v1.routing import Routes

routes = Routes()


class PreferencesRequest(wire.Request):
    chat: bool | None = None


class Preferences(Struct):
    """While `chat` is false, neither you nor your opponent can write in a game of yours."""

    chat: bool


@routes("GET", "/v1/me/preferences")
async def get_preferences(call: Call) -> Preferences:
    """Read your preferences."""
    return Preferences(call.player.wants_chat)


@routes("PATCH", "/v1/me/preferences")
async def change_preferences(call: Call, body: PreferencesRequest) -> Preferences:
    """Turn chat off or on for yourself, in all your games."""
    if body.chat is None:
        return Preferences(call.player.wants_chat)
    require_format_3(call.node.store.formats, "Preferences")
    await call.node.store.players.set_wants_chat(call.player.id, wants_chat=body.chat)
    return Preferences(body.chat)
