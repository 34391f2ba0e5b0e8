"""The secret behind arranged games' ids, so that a guessable Idempotency-Key gives no guessable id."""

import secrets

from store.keys import LOBBY, Key
from store.transport.database import Database


async def arranging_secret(database: Database) -> bytes:
    """Returns the secret, which is made at first use. An admin key would not do, since those are rotated."""
    new = secrets.token_bytes(16)
    key = database.keys.lobby(Key.ARRANGING_SECRET)
    held: bytes | None = await database.call(LOBBY, "SET", key, new, "NX", "GET", durable=True)
    return held or new
