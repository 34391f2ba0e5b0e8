"""Usernames. A bot finds its colour by name, in any case, so a username follows from the player's id alone.

What a guest or an app's user calls themselves is free text, and is never a username.
"""

import contextlib
import re

from store.players.named_players import RESERVED_NAMES
from store.players.records import Player, Players

_PLAIN_ID = re.compile(r"[a-z0-9][a-z0-9_-]*")
_ESCAPE = "~"


def user_id_of(player_id: str) -> str:
    """An app's id may hold anything, and differ from another only in case. Such a one is written in hex."""
    if _PLAIN_ID.fullmatch(player_id) and player_id not in RESERVED_NAMES:
        return player_id
    return _ESCAPE + player_id.encode().hex()


def username_of(player_id: str, name: str) -> str:
    """The user id, with the capitals of the player's name where that spells the same."""
    user_id = user_id_of(player_id)
    return name if name.isascii() and name.lower() == user_id else user_id


def player_id_for(username: str) -> str:
    if username.startswith(_ESCAPE):
        with contextlib.suppress(ValueError):
            return bytes.fromhex(username[1:]).decode()
    return username.lower()


async def find_by_username(players: Players, username: str) -> Player | None:
    """Or else by an app's id just as it is written, capitals and all."""
    player_id = player_id_for(username)
    player = await players.find(player_id)
    return player if player or player_id == username else await players.find(username)
