"""The leaderboards. Each partition ranks its own players, in the script that rates them.

A category has two boards: one of everybody, and one of the established ratings. So a page of established
ratings costs the same however many provisional players there are.

For the same reason the members of closed groups are ranked apart from all other players, and each of the two
kinds is also ranked within each group. Those boards are `Division`s, whose keys extend the two above.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from games.rating_categories import RATING_CATEGORIES, RatingCategory
from games.ratings import Rating
from store.keys import PARTITIONS, Key, Keys
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script

Place = tuple[float, str]  # a rating and its player's id, by which a leaderboard is ordered

_PLAYERS_A_SCAN = 100
_LEADERS = Script("leaders", durable=False)


class Division(NamedTuple):
    """A part of a leaderboard.

    `closed` chooses the members of closed groups, or else all other players. `group_ids` narrows either to
    those who are in one group, or in both of two.
    """

    closed: bool = False
    group_ids: tuple[str, ...] = ()

    def keys_from(self, board: str) -> list[str]:
        """`lua/_rank.lua` builds the same keys."""
        of_their_kind = f"{board}:closed" if self.closed else board
        return [f"{of_their_kind}/{group_id}" for group_id in self.group_ids] or [of_their_kind]


def boards_of(keys: Keys, partition: int, category: RatingCategory) -> tuple[str, str]:
    """Returns the keys of a category's two boards: everybody's, and that of the established ratings."""
    everybody = keys.at(partition, f"{Key.LEADERBOARD}:{category}")
    return everybody, f"{everybody}_established"


def all_boards(keys: Keys, partition: int) -> list[str]:
    return [board for category in RATING_CATEGORIES for board in boards_of(keys, partition, category)]


def scores_of(rating: Rating | None) -> tuple[Argument, Argument]:
    """Returns a player's score on each of the two boards. An empty score keeps them off that board."""
    if rating is None:
        return "", ""
    return rating.rating, "" if rating.is_provisional else rating.rating


async def places_below(
    database: Database,
    category: RatingCategory,
    above: Place | None,
    count: int,
    *,
    provisional: bool,
    divisions: Sequence[Division] = (Division(),),
) -> list[Place]:
    """Returns the places below `above`, highest first. `provisional` includes the provisional ratings.

    A page costs the same however far down it is.
    """
    start = ("+inf", "") if above is None else (repr(above[0]), above[1])

    def top_of(partition: int, division: Division) -> "asyncio.Future[list[bytes]]":
        everybody, established = boards_of(database.keys, partition, category)
        boards = division.keys_from(everybody if provisional else established)
        return database.run(partition, _LEADERS, boards, *start, count)

    places: list[tuple[float, bytes]] = []
    for division in divisions:
        tops = await asyncio.gather(*(top_of(partition, division) for partition in range(PARTITIONS)))
        found = {
            (float(score), name) for top in tops for name, score in zip(top[::2], top[1::2], strict=True)
        }
        places = sorted(found.union(places), reverse=True)[:count]
    return [(score, name.decode()) for score, name in places]


async def everybody_listed(database: Database) -> AsyncIterator[tuple[str, RatingCategory]]:
    """Yields each ranked player with their category. Some may come twice, and new entries may be missed."""
    for partition in range(PARTITIONS):
        if not await database.call(partition, "EXISTS", *all_boards(database.keys, partition)):
            continue
        for category in RATING_CATEGORIES:
            for board in boards_of(database.keys, partition, category):
                cursor = None
                while cursor != b"0":
                    scan = ("ZSCAN", board, cursor or 0, "COUNT", _PLAYERS_A_SCAN)
                    cursor, members = await database.call(partition, *scan)
                    for player_id in members[::2]:
                        yield player_id.decode(), category
