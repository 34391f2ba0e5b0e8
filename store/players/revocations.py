"""When each player's JWTs were last revoked. That is kept apart from their record, which a JWT can outlive."""

from store.keys import LOBBY, Key, Keys, id_digest_of, partition_of
from store.transport.database import Database


def next_second_ms(instant_ms: int) -> int:
    """A JWT's `iat` counts whole seconds, so a revocation must cover the rest of its own second."""
    return (instant_ms // 1000 + 1) * 1000


def new_jwts_ms(now_ms: int, early_iat_s: int) -> int:
    """From when a newly issued JWT escapes a revocation that is made now.

    An issuer whose clock is ahead may have only just begun the second of the player's `early_iat_s`.
    """
    return now_ms + 1000 if early_iat_s * 1000 > now_ms else next_second_ms(now_ms)


def place_of_revocation(keys: Keys, player_id: str) -> tuple[str, str]:
    """A hash and its field."""
    return keys.at(partition_of(player_id), Key.REVOCATIONS), id_digest_of(player_id)


async def learn_revocation(database: Database, player_id: str, revoked_ms: int) -> None:
    """Keeps a revocation that only the feed knew. One that Redis holds already is as new, or newer."""
    place = place_of_revocation(database.keys, player_id)
    await database.call(partition_of(player_id), "HSETNX", *place, revoked_ms)


async def last_revoked_ms(database: Database, player_id: str) -> int:
    """For an id that has no record. It counts the deletions that were learnt from the feed, which lie in the lobby."""
    revocations, id_digest = place_of_revocation(database.keys, player_id)
    revoked_ms = int(await database.call(partition_of(player_id), "HGET", revocations, id_digest) or 0)
    deleted_ms = await database.call(LOBBY, "HGET", database.keys.lobby(Key.DELETIONS), id_digest)
    return max(revoked_ms, next_second_ms(int(deleted_ms)) if deleted_ms else 0)
