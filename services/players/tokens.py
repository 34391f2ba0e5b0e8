"""Arbiter's own tokens. Only their hashes are stored."""

import base64
import hashlib
import re
import secrets

from games.errors import Refusal

MAX_ID_CHARACTERS = 255

_GUEST = re.compile(r"arb_[0-9a-f]{48}")
_NAMED = re.compile(r"arb_((?:[0-9a-f]{2}){1,1020})_[0-9a-f]{48}")


def is_player_id(text: str) -> bool:
    return 0 < len(text) <= MAX_ID_CHARACTERS and text.isprintable()


def new_guest_token() -> str:
    return f"arb_{secrets.token_hex(24)}"


def new_named_token(player_id: str) -> str:
    """The id is written in hex, since some clients take only letters, digits and `_`."""
    return f"arb_{player_id.encode().hex()}_{secrets.token_hex(24)}"


def token_hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def is_guest_token(token: str) -> bool:
    return _GUEST.fullmatch(token) is not None


def player_id_of(token: str) -> str | None:
    """Returns the id of the player whose token this claims to be.

    A guest's id is a digest of their token, so a guest's token proves its own claim.
    """
    if is_guest_token(token):
        return base64.b32encode(hashlib.sha256(b"id " + token.encode()).digest()[:15])[:20].decode().lower()
    named = _NAMED.fullmatch(token)
    return bytes.fromhex(named[1]).decode(errors="replace") if named else None


def require_player_id(text: str) -> None:
    if not is_player_id(text):
        raise Refusal(
            "invalid_field",
            f"A player's id is 1 to {MAX_ID_CHARACTERS} printable characters.",
            field="player_id",
        )
