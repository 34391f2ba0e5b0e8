"""When each player's JWTs were last revoked. That is kept apart from their record, which a JWT can outlive."""

from hashlib import sha256

from store.keys import Key, Keys, partition_of
from store.transport.database import Database


def place_of_revocation(keys: Keys, player_id: str) -> tuple[str, str]:
    """A hash and its field. The field is a digest, since a deleted player's id is erased."""
    return keys.at(partition_of(player_id), Key.REVOCATIONS), sha256(player_id.encode()).hexdigest()


async def last_revoked_ms(database: Database, player_id: str) -> int:
    place = place_of_revocation(database.keys, player_id)
    return int(await database.call(partition_of(player_id), "HGET", *place) or 0)
