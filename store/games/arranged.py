"""The secret from which an arranged game's id is derived.

Without it, a guessable Idempotency-Key would give a guessable id.
"""

import secrets

from store.keys import LOBBY, Key
from store.transport.database import Database


async def arranging_secret(database: Database) -> bytes:
    """Returns the deployment's secret, which is made at first use.

    An admin key would not do as the secret, since admin keys are rotated.
    """
    new = secrets.token_bytes(16)
    key = database.keys.lobby(Key.ARRANGING_SECRET)
    held: bytes | None = await database.call(LOBBY, "SET", key, new, "NX", "GET", durable=True)
    return held or new
