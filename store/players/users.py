"""What the app's back end writes to a player's record: a name, ratings, metadata and tokens, each with its event."""

import secrets

import msgspec
from msgspec import Struct

from games.rating_categories import RatingCategory
from games.ratings import GivenRating
from games.rerating import with_given
from store.app_events.event import AppEvent, EventData
from store.app_events.types.players import PlayerUpdated, TokenIssued, TokensRevoked
from store.keys import Key, partition_of
from store.players.leaderboards import boards_of
from store.players.records import PlayerNotice
from store.players.revocations import place_of_revocation
from store.players.standings import Standings, encoded
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script
from store.transport.time import TimeBase

MAX_TOKENS = 100  # One player can hold this many tokens.

_UPDATE, _ISSUE, _REVOKE = (Script(name) for name in ("update_player", "issue_token", "revoke_tokens"))
_REPLACE_TOKEN = Script("replace_token")
_encode = msgspec.msgpack.encode


class UserChange(Struct, frozen=True):
    """What the back end asks for one player. None leaves that part as it is. This is a stored format."""

    id: str
    name: str | None = None
    ratings: dict[RatingCategory, GivenRating] = {}
    groups: frozenset[str] | None = None
    metadata: bytes | None = None  # JSON, in which `null` removes the metadata


class Users:
    """A method that returns False has found no such player."""

    def __init__(self, database: Database, time: TimeBase, standings: Standings) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._standings = standings

    async def update(self, change: UserChange) -> bool:
        """Stores all of the change but its groups."""
        while (is_updated := await self._try_update(change)) is None:
            pass
        return is_updated

    async def add_token(self, player_id: str, token_hash: bytes, expires_ms: int) -> bool:
        event = self._event(player_id, TokenIssued(player_id, expires_ms))
        keys, arguments = self._token_keys(player_id), (token_hash, expires_ms, MAX_TOKENS, event)
        return bool(await self._database.run(partition_of(player_id), _ISSUE, keys, *arguments))

    async def revoke_tokens(self, player_id: str, revoked_ms: int) -> bool:
        """A JWT is refused from now on if it was issued before `revoked_ms`."""
        return await self._revoke(_REVOKE, player_id, revoked_ms, _encode(PlayerNotice("tokens_revoked")))

    async def replace_token(self, player_id: str, token_hash: bytes) -> None:
        """Gives a named player a new token. It counts as a revocation, so that no restore revives the old one."""
        await self._revoke(_REPLACE_TOKEN, player_id, self._time.now_ms(), token_hash)

    async def _revoke(self, script: Script, player_id: str, revoked_ms: int, own_argument: bytes) -> bool:
        revocations, id_digest = place_of_revocation(self._keys, player_id)
        keys = [*self._token_keys(player_id), revocations]
        event = self._event(player_id, TokensRevoked(player_id, revoked_ms))
        arguments = (id_digest, revoked_ms, own_argument, event)
        return bool(await self._database.run(partition_of(player_id), script, keys, *arguments))

    async def _try_update(self, change: UserChange) -> bool | None:
        """Tries the update once. Returns None if a game has changed one of these ratings meanwhile."""
        player_id, partition, now_ms = change.id, partition_of(change.id), self._time.now_ms()
        keys = [self._keys.of(Key.PLAYER, player_id), self._keys.due(partition, "event")]
        points = {category: given.rating for category, given in change.ratings.items()}
        updated = PlayerUpdated(
            player_id, change.name, points, msgspec.json.decode(change.metadata or b"null")
        )
        arguments: list[Argument] = [player_id, change.name or "", change.metadata or b"", now_ms // 1000]
        arguments.append(self._event(player_id, updated))
        for category, given in change.ratings.items():
            if (held := await self._standings.find(player_id, category)) is None:
                return False
            new, scores = encoded(held, with_given(held.standing, given, now_ms))
            keys += boards_of(self._keys, partition, category)
            arguments += [category, _encode(given), *held.stored, new.rating, new.ledger, *scores]
        is_updated = await self._database.run(partition, _UPDATE, keys, *arguments)
        return None if is_updated is None else bool(is_updated)

    def _token_keys(self, player_id: str) -> list[str]:
        keys = [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.TOKENS)]
        return [*keys, self._keys.due(partition_of(player_id), "event")]

    def _event(self, player_id: str, data: EventData) -> bytes:
        """Returns an encoded event with a random identity.

        No script is sent twice, so each run that changes something is an act of its own.
        """
        identity = [secrets.token_hex()]
        return AppEvent.of(data, self._time.now_ms(), identity=identity, player_ids=[player_id]).encode()
