"""When each player's JWTs were last revoked. That is kept apart from their record, which a JWT can outlive."""

from hashlib import sha256

from store.keys import Key, Keys, partition_of
from store.transport.database import Database


def id_digest_of(player_id: str) -> str:
    """Stands for a player's id in what outlives their account."""
    return sha256(player_id.encode()).hexdigest()


def next_second_ms(instant_ms: int) -> int:
    """A JWT's `iat` counts whole seconds, so a revocation must cover the rest of its own second."""
    return (instant_ms // 1000 + 1) * 1000


def place_of_revocation(keys: Keys, player_id: str) -> tuple[str, str]:
    """A hash and its field."""
    return keys.at(partition_of(player_id), Key.REVOCATIONS), id_digest_of(player_id)


async def last_revoked_ms(database: Database, player_id: str) -> int:
    place = place_of_revocation(database.keys, player_id)
    return int(await database.call(partition_of(player_id), "HGET", *place) or 0)
