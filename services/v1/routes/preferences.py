"""Players."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from games.entries import ChatAudience, Visibility
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes
from store.fleet.formats import Newest
from store.players.records import Player

routes = Routes()


class PreferencesRequest(wire.Request):
    """A field that is left out stays as it is.

    A null `visibility` or `chat_audience` restores the server's default.
    """

    chat: bool | None = None
    visibility: Visibility | UnsetType | None = UNSET
    chat_audience: ChatAudience | UnsetType | None = UNSET


class Preferences(Struct, omit_defaults=True):
    """While `chat` is false, neither you nor your opponent can write in a game of yours.

    `visibility` and `chat_audience`, if set, are the default `visibility` and `chat` of the games that you
    start. No rematch of yours is more open than these preferences.
    """

    chat: bool
    visibility: Visibility | None = None
    chat_audience: ChatAudience | None = None


@routes("GET", "/v1/me/preferences")
async def get_preferences(call: Call) -> Preferences:
    """Read your preferences."""
    return _preferences_of(call.player)


@routes("PATCH", "/v1/me/preferences")
async def change_preferences(call: Call, body: PreferencesRequest) -> Preferences:
    """Turn chat off or on for yourself, or choose who watches your games and reads their chat."""
    store, player = call.node.store, call.player
    audience = {name: value for name, value in asdict(body).items() if name != "chat" and value is not UNSET}
    if audience:
        if any(audience.values()):
            store.formats.require(Newest.AUDIENCE_PREFERENCES)
        await store.players.set_audience(player.id, audience)
    if body.chat is not None:
        await store.players.set_wants_chat(player.id, wants_chat=body.chat)
    return _preferences_of(await store.players.find(player.id) or player)


def _preferences_of(player: Player) -> Preferences:
    return Preferences(player.wants_chat, player.visibility, player.chat_audience)
