"""Usernames. They follow from the player's id alone, since a bot finds its colour by name, ignoring case.

The name that a guest or an app's user chooses is free text, and is never a username.
"""

import contextlib
import re

from services.routing.calls import Call
from store.players.named_players import RESERVED_NAMES
from store.players.records import Player

_PLAIN_ID = re.compile(r"[a-z0-9][a-z0-9_-]*")
_ESCAPE = "~"


def user_id_of(player_id: str) -> str:
    """Returns the Lichess user id, which is the player's id if that is plain and in lower case.

    Any other id is written in hex, since an app's ids may hold anything, and may differ only in case.
    """
    if _PLAIN_ID.fullmatch(player_id) and player_id not in RESERVED_NAMES:
        return player_id
    return _ESCAPE + player_id.encode().hex()


def username_of(player_id: str, name: str) -> str:
    """Returns the player's name if it differs from their user id only in case, and else the user id."""
    user_id = user_id_of(player_id)
    return name if name.isascii() and name.lower() == user_id else user_id


def player_id_for(username: str) -> str:
    if username.startswith(_ESCAPE):
        with contextlib.suppress(ValueError):
            return bytes.fromhex(username[1:]).decode()
    return username.lower()


async def find_by_username(call: Call, username: str) -> Player | None:
    """Finds a player by username or, failing that, by an app's id exactly as written, capitals and all."""
    return await call.first_in_sight([player_id_for(username), username])
