"""Reading the leaderboards. Each partition ranks its own players, in the script that rates them."""

import asyncio

from games.rating_categories import RatingCategory
from store.keys import PARTITIONS, Key
from store.transport.database import Database
from store.transport.scripts import Script

Place = tuple[float, str]  # a rating and its player's id, by which a leaderboard is ordered

_LEADERS = Script("leaders", durable=False)


async def places_below(
    database: Database, speed: RatingCategory, above: Place | None, count: int
) -> list[Place]:
    """Highest first. A page costs the same however far down it is."""
    start = ("+inf", "") if above is None else (repr(above[0]), above[1])
    tops = await asyncio.gather(
        *(
            database.run(
                number, _LEADERS, [database.keys.at(number, f"{Key.LEADERBOARD}:{speed}")], *start, count
            )
            for number in range(PARTITIONS)
        )
    )
    places = [(float(score), name) for top in tops for name, score in zip(top[::2], top[1::2], strict=True)]
    return [(score, name.decode()) for score, name in sorted(places, reverse=True)[:count]]
