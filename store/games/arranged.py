"""The secret from which an arranged game's id follows, so that a guessable Idempotency-Key gives no guessable id."""

import secrets

from store.keys import LOBBY, Key
from store.transport.database import Database


async def arranging_secret(database: Database) -> bytes:
    """The deployment's own, made at first use. An admin key would not do, since keys are rotated."""
    new = secrets.token_bytes(16)
    key = database.keys.lobby(Key.ARRANGING_SECRET)
    held: bytes | None = await database.call(LOBBY, "SET", key, new, "NX", "GET", durable=True)
    return held or new
