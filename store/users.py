"""What the app's back end writes to a player's record: a name, ratings and tokens. Each write records its event."""

import secrets
from collections.abc import Mapping

import msgspec
from msgspec import Struct

from games.rating_categories import RatingCategory
from games.ratings import Rating
from store.app_events.event import AppEvent, EventData
from store.app_events.types.players import PlayerUpdated, TokenIssued, TokensRevoked
from store.keys import Key, partition_of
from store.players import Player, PlayerNotice
from store.revocations import place_of_revocation
from store.time import TimeBase
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script

MAX_TOKENS = 100  # of one player
GIVEN_DEVIATION = 150  # a rating from elsewhere says something, and still moves quickly

_UPDATE, _ISSUE, _REVOKE = (Script(name) for name in ("update_player", "issue_token", "revoke_tokens"))
_encode = msgspec.msgpack.encode


class GivenRating(Struct, frozen=True, array_like=True):
    """What is left out stays as it is. A stored format."""

    rating: int
    deviation: int | None = None
    games: int | None = None

    def over(self, old: Rating | None, now_ms: int) -> Rating:
        old = old or Rating(deviation=GIVEN_DEVIATION, played_ms=now_ms)
        games = old.games if self.games is None else self.games
        # Floats, since rate.lua compares the stored bytes with those of the rating as it was read.
        deviation = float(self.deviation or old.deviation)
        return Rating(float(self.rating), deviation, old.volatility, games, old.played_ms)


class Users:
    """A method that returns False has found no such player."""

    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    async def update(
        self, player: Player, name: str | None, ratings: Mapping[RatingCategory, GivenRating]
    ) -> bool:
        partition, now_ms = partition_of(player.id), self._time.now_ms()
        keys = [self._keys.of(Key.PLAYER, player.id), self._keys.due(partition, "event")]
        updated = PlayerUpdated(player.id, name, {speed: given.rating for speed, given in ratings.items()})
        arguments: list[Argument] = [player.id, name or "", now_ms // 1000, self._event(player.id, updated)]
        for speed, given in ratings.items():
            rating = given.over(player.ratings.get(speed), now_ms)
            keys.append(self._keys.at(partition, f"{Key.LEADERBOARD}:{speed}"))
            arguments += [speed, _encode(given), _encode(rating), rating.rating]
        return bool(await self._database.run(partition, _UPDATE, keys, *arguments))

    async def add_token(self, player_id: str, token_hash: bytes, expires_ms: int) -> bool:
        event = self._event(player_id, TokenIssued(player_id, expires_ms))
        keys, arguments = self._token_keys(player_id), (token_hash, expires_ms, MAX_TOKENS, event)
        return bool(await self._database.run(partition_of(player_id), _ISSUE, keys, *arguments))

    async def revoke_tokens(self, player_id: str, revoked_ms: int) -> bool:
        """A JWT is refused from now on if it was issued before `revoked_ms`."""
        notice, event = PlayerNotice("tokens_revoked"), self._event(player_id, TokensRevoked(player_id))
        revocations, id_digest = place_of_revocation(self._keys, player_id)
        keys = [*self._token_keys(player_id), revocations]
        arguments = (id_digest, revoked_ms, _encode(notice), event)
        return bool(await self._database.run(partition_of(player_id), _REVOKE, keys, *arguments))

    def _token_keys(self, player_id: str) -> list[str]:
        keys = [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.TOKENS)]
        return [*keys, self._keys.due(partition_of(player_id), "event")]

    def _event(self, player_id: str, data: EventData) -> bytes:
        """No script is sent twice, so each run that changes something is an act of its own."""
        identity = [secrets.token_hex()]
        return AppEvent.of(data, self._time.now_ms(), identity=identity, player_ids=[player_id]).encode()
