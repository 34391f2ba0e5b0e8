"""Recognises the app's back end by its admin key, and a moderator by theirs."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from games.errors import Refusal
from services.limits import Limits
from services.settings import MIN_ADMIN_KEY_CHARACTERS, PLAYER_TOKEN

_REMEMBERED_ADDRESSES = 10_000


class KeyHolder(NamedTuple):
    moderator: str | None  # the moderator's name, or None for the admin


class AdminKeys:
    def __init__(self, keys: Sequence[str], moderators: Mapping[str, str], limits: Limits) -> None:
        self._holders = {_digest(key): KeyHolder(moderators.get(key)) for key in (*keys, *moderators)}
        self._limits = limits
        # The back end may share its address with a worker that still has an old key, or with everybody behind
        # a proxy. So it takes far more wrong keys to lock out an address that has shown the right one.
        self._proved_addresses: LRUCache[str, None] = LRUCache(_REMEMBERED_ADDRESSES)

    def __bool__(self) -> bool:
        return bool(self._holders)

    def holder_of(self, token: str, address: str) -> KeyHolder | None:
        """Returns whose key the token is, if anybody's. Raises `rate_limited` after too many wrong guesses.

        Any token that is not shaped like a player's counts as a guess, on every route.
        """
        if not self._holders or PLAYER_TOKEN.fullmatch(token):
            return None
        usual, lenient = self._limits.wrong_admin_keys, self._limits.wrong_keys_beside_the_right_one
        (lenient if address in self._proved_addresses else usual).take(address, 0)
        # Digests are compared, so that the time taken does not even reveal a key's length.
        guess = _digest(token)
        found = [holder for digest, holder in self._holders.items() if hmac.compare_digest(guess, digest)]
        if not found:
            # A token that is too short to be a key, such as a faulty client's "undefined", guesses nothing.
            if len(token) >= MIN_ADMIN_KEY_CHARACTERS:
                lenient.take(address)
            usual.take(address)
            return None
        self._proved_addresses[address] = None
        return found[0]

    def refusal_of(self, token: str | None) -> Refusal:
        """Returns the refusal for an admin call without the key. A player's token is not even looked up."""
        if token is not None and PLAYER_TOKEN.fullmatch(token):
            return Refusal("not_admin", "This is the admin API, and that is a player's token.")
        if not self._holders:
            return Refusal(
                "no_admin_api", "There is no admin API: the server was started without --admin-key."
            )
        return Refusal("admin_key_required", "Send the admin key as `Authorization: Bearer KEY`.")


def not_for_moderators() -> Refusal:
    return Refusal("not_admin", "This needs the admin key, and that is a moderator's.")


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
