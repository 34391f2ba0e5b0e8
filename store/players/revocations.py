"""When each player's JWTs were last revoked. This is kept apart from the record, which a JWT can outlive."""

from store.keys import LOBBY, Key, Keys, id_digest_of, partition_of
from store.transport.database import Database
from store.transport.scripts import Script

_LEARN = Script("learn_revocation")


def next_second_ms(instant_ms: int) -> int:
    """A JWT's `iat` counts whole seconds, so a revocation must cover the rest of its own second."""
    return (instant_ms // 1000 + 1) * 1000


def new_jwts_ms(now_ms: int, early_iat_s: int) -> int:
    """Returns the instant from which a newly issued JWT escapes a revocation that is made now.

    If the issuer's clock is ahead of ours, it may have only just begun the second `early_iat_s`, so a whole
    second is allowed.
    """
    return now_ms + 1000 if early_iat_s * 1000 > now_ms else next_second_ms(now_ms)


def place_of_revocation(keys: Keys, player_id: str) -> tuple[str, str]:
    """Returns the key of the hash, and the field in it, that hold a player's revocation."""
    return keys.at(partition_of(player_id), Key.REVOCATIONS), id_digest_of(player_id)


async def learn_revocation(database: Database, player_id: str, revoked_ms: int) -> None:
    """Stores a revocation from the event feed. If Redis holds a later one, that stays."""
    revocations, id_digest = place_of_revocation(database.keys, player_id)
    await database.run(partition_of(player_id), _LEARN, [revocations], id_digest, revoked_ms)


async def last_revoked_ms(database: Database, player_id: str) -> int:
    """Returns when the JWTs of an id without a record were last revoked, or 0.

    A deletion that was learnt from the event feed counts too. Those are stored in the lobby.
    """
    revocations, id_digest = place_of_revocation(database.keys, player_id)
    revoked_ms = int(await database.call(partition_of(player_id), "HGET", revocations, id_digest) or 0)
    deleted_ms = await database.call(LOBBY, "HGET", database.keys.lobby(Key.DELETIONS), id_digest)
    return max(revoked_ms, next_second_ms(int(deleted_ms)) if deleted_ms else 0)
