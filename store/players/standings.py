"""A player's rating in each category, with its ledger. Every change is a compare-and-swap."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from games.entries import RatingStep
from games.rating_categories import RatingCategory
from games.ratings import GivenRating, Rating
from games.rerating import Ledger, Standing
from store.fleet.formats import Formats, Newest
from store.keys import LOBBY, Key, partition_of
from store.players.histories import BY_DAYS
from store.players.leaderboards import boards_of, scores_of
from store.players.records import encode_rating
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.replies import hash_fields
from store.transport.scan import scan
from store.transport.scripts import Script

_READ, _SWAP = Script("read_standing", durable=False), Script("swap_standing")
_encode, _decode = msgspec.msgpack.encode, msgspec.msgpack.decode
# This marks a merged game that is no part of the account's rating. Earlier releases wrote the same bytes,
# into a hash that also holds their corrections of results.
_NOT_THEIRS = _encode([[2**62, 0], None])

Upgrade = Literal["ranked beside older releases", "ranked", "mended"]  # These names are a stored format.
# A Count says how a game was counted in a rating. Before format 4, it is only the rating's change.
Count = RatingStep | int


@dataclass(frozen=True)
class Held:
    """A player's standing as it was read, with what a later swap needs."""

    player_id: str
    category: RatingCategory
    standing: Standing
    keeps_ledger: bool
    last_given: GivenRating | None
    unsettled: dict[str, Count | None]  # by game id; None for a game that is not counted yet
    stored: tuple[bytes, bytes]  # the rating and the ledger, which a swap compares
    inherited_from: str | None  # the merged guest whose rating this one continues


class Encoded(NamedTuple):
    rating: bytes
    ledger: bytes
    trend: bytes


def encoded(held: Held, standing: Standing) -> tuple[Encoded, tuple[Argument, Argument]]:
    """Returns the values that replace those of `held`, and the player's scores on the two leaderboards."""
    rating = standing.rating
    # A process of format 3 may still have to read this rating.
    if rating is not None and not held.keeps_ledger:
        rating = replace(rating, needs_test=False, untested_gain=0.0, short_gain=0.0)
    ledger = _encode(standing.ledger) if held.keeps_ledger else b""
    trend = msgspec.json.encode(standing.trend) if standing.trend else b""
    return Encoded(encode_rating(rating), ledger, trend), scores_of(rating)


class Standings:
    def __init__(self, database: Database, formats: Formats) -> None:
        self._database, self._keys, self._formats = database, database.keys, formats

    async def find(self, player_id: str, category: RatingCategory, only_game_id: str = "") -> Held | None:
        """Returns a player's standing, or None if the player is deleted.

        With `only_game_id`, their other unsettled games are not read.
        """
        keys = [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.LIVE)]
        found = await self._database.run(partition_of(player_id), _READ, keys, category, only_game_id)
        if found is None:
            return None
        (raw_rating, raw_ledger, raw_trend, raw_given, guest_id, created), marks = found
        rating = _decode(raw_rating, type=Rating) if raw_rating else None
        given = _decode(raw_given, type=GivenRating) if raw_given else None
        standing = Standing(
            rating,
            _decode(raw_ledger, type=Ledger) if raw_ledger else _first_ledger(rating, given, int(created)),
            msgspec.json.decode(raw_trend or b"[]", type=tuple[int, ...]),
        )
        # Processes learn of a new format at different times, and none may pass over a ledger that exists.
        keeps_ledger = raw_ledger is not None or self._formats.allows(Newest.RATING_LEDGERS)
        unsettled = {game_id: _count_in(mark) for game_id, mark in hash_fields(marks).items()}
        stored = raw_rating or b"", raw_ledger or b""
        inherited_from = guest_id.decode() if guest_id else None
        return Held(player_id, category, standing, keeps_ledger, given, unsettled, stored, inherited_from)

    async def swap(self, held: Held, standing: Standing) -> bool:
        """Replaces a player's standing. Returns False if `held` is out of date."""
        return await self._swap(held, standing)

    async def inherit(self, account: Held, guest: Held) -> bool:
        """Gives an account a guest's standing, noting whose it was. Returns False if `account` is stale."""
        since_ms = min(account.standing.ledger.since_ms, guest.standing.ledger.since_ms)
        ledger = replace(guest.standing.ledger, since_ms=since_ms)
        standing = Standing(guest.standing.rating, ledger, guest.standing.trend)
        return await self._swap(account, standing, guest_id=guest.player_id)

    async def count(self, held: Held, standing: Standing, game_id: str, step: RatingStep) -> Count | None:
        """Stores the standing after a game, and returns how the game was counted.

        Returns None if `held` is out of date, or the game has been counted already.
        """
        mark = _encode(step) if held.keeps_ledger else b"%d" % step.change
        return _count_in(mark) if await self._swap(held, standing, game_id, mark) else None

    async def disown(self, player_id: str, game_id: str) -> None:
        """Notes that one of a player's games is no part of their rating, as they played it as a guest."""
        key = self._keys.of(Key.CORRECTIONS, player_id)
        await self._database.call(partition_of(player_id), "HSETNX", key, game_id, _NOT_THEIRS, durable=True)

    async def disowned(self, player_id: str) -> set[str]:
        return {game_id for game_id, note in (await self._notes(player_id)).items() if note == _NOT_THEIRS}

    async def corrected_by_difference(self) -> AsyncIterator[tuple[str, str]]:
        """Yields each player and game that a release before format 4 corrected by adding to the rating."""
        async for places in scan(self._database, f"{Key.CORRECTIONS}:*"):
            for player_id in (name.partition(":")[2] for _, name in places):
                for game_id, note in (await self._notes(player_id)).items():
                    if note != _NOT_THEIRS:
                        yield player_id, game_id

    async def forget_difference(self, player_id: str, game_id: str) -> None:
        key = self._keys.of(Key.CORRECTIONS, player_id)
        await self._database.call(partition_of(player_id), "HDEL", key, game_id)

    async def upgrades_done(self) -> set[str]:
        done = await self._database.call(LOBBY, "HKEYS", self._keys.lobby(Key.RATINGS_UPGRADED))
        return {upgrade.decode() for upgrade in done}

    async def note_upgrade(self, upgrade: Upgrade) -> None:
        await self._database.call(LOBBY, "HSET", self._keys.lobby(Key.RATINGS_UPGRADED), upgrade, 1)

    async def _notes(self, player_id: str) -> dict[str, bytes]:
        key = self._keys.of(Key.CORRECTIONS, player_id)
        return hash_fields(await self._database.call(partition_of(player_id), "HGETALL", key))

    async def _swap(
        self, held: Held, standing: Standing, game_id: str = "", mark: bytes = b"", guest_id: str = ""
    ) -> bool:
        partition, (values, scores) = partition_of(held.player_id), encoded(held, standing)
        keys = [self._keys.of(kind, held.player_id) for kind in (Key.PLAYER, Key.LIVE)]
        keys += boards_of(self._keys, partition, held.category)
        arguments = (held.player_id, held.category, game_id, mark, guest_id, *held.stored, *values, *scores)
        return bool(await self._database.run(partition, _SWAP, keys, *arguments))


def _first_ledger(rating: Rating | None, given: GivenRating | None, created_ms: int) -> Ledger:
    """Returns the first ledger of a record that has none yet."""
    if rating is None:
        return Ledger(since_ms=created_ms)
    # This rating is from before format 4. If it is exactly as the admin gave it, it has seen no game since.
    return Ledger(last_ms=rating.played_ms, given=given if given and given.rating == rating.rating else None)


def _count_in(mark: bytes) -> Count | None:
    if mark in (b"", BY_DAYS):
        return None
    return int(mark) if mark.isascii() else _decode(mark, type=RatingStep)
