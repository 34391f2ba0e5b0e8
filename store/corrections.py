"""What a player's rating holds of each game whose result was corrected. It is written with the rating, in one step."""

import msgspec
from msgspec import Struct

from games.rating_categories import RatingCategory
from games.ratings import Rating
from store.keys import Key, partition_of
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script

_CORRECT = Script("correct_rating")


class Counted(Struct, frozen=True, array_like=True):
    """A stored format."""

    # When the correction was made, and its number. A restore can make a game use a number again.
    order: tuple[int, int]
    change: int | None  # None: the game does not count


NEVER_COUNTED = Counted((2**62, 0), None)  # later than any correction, so none moves the rating


class Corrections:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def find(self, player_id: str, game_id: str) -> Counted | None:
        """None while the rating holds the game as it was first settled."""
        key = self._keys.of(Key.CORRECTIONS, player_id)
        held = await self._database.call(partition_of(player_id), "HGET", key, game_id)
        return None if held is None else msgspec.msgpack.decode(held, type=Counted)

    async def inherit(self, account_id: str, game_id: str, counted: Counted) -> None:
        """For a guest's game that passes to an account."""
        key, held = self._keys.of(Key.CORRECTIONS, account_id), msgspec.msgpack.encode(counted)
        await self._database.call(partition_of(account_id), "HSETNX", key, game_id, held, durable=True)

    async def swap(
        self,
        player_id: str,
        game_id: str,
        speed: RatingCategory,
        old: tuple[Rating | None, Counted | None],
        new: tuple[Rating, Counted],
    ) -> bool:
        """False if `old` is out of date."""
        partition, rating = partition_of(player_id), new[0]
        keys = [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.CORRECTIONS)]
        keys.append(self._keys.at(partition, f"{Key.LEADERBOARD}:{speed}"))
        encoded = [b"" if part is None else msgspec.msgpack.encode(part) for part in (*old, *new)]
        arguments: list[Argument] = [player_id, game_id, speed, *encoded, rating.rating, rating.games]
        return bool(await self._database.run(partition, _CORRECT, keys, *arguments))
