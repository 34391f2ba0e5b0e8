"""Which stored format may be written, so that old and new processes can share one Redis during an upgrade.

1. The first.
2. Finished games are compressed, and a room has a field for each part.
3. A log books the time that the server itself took, takebacks and second touches. A game may have days a move.
   In a Cluster, each partition has its own heartbeats.
   A game can end by `move_limit`.
4. A game holds its step in each player's rating, and a player's record a ledger of those steps. A line of chat can be
   for the players alone. A delay that is booked where no clock runs puts off that turn's timer. No game has an expiry.

Every release reads all earlier formats as they are. It writes a newer one only once `Roster` has raised
the number in Redis, which it does when every live process reads that format.
"""

import asyncio

from store.errors import CannotOpen, Unavailable
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.link import Reply

FORMAT = 4  # raise it when code of an older release would misread what is stored
OLDEST_WRITTEN = 2  # also what a process reads whose entry in the roster does not say


class Formats:
    def __init__(self, database: Database) -> None:
        self.writable = OLDEST_WRITTEN
        self._database = database

    @property
    def books_delays(self) -> bool:
        return self.writable >= 3

    @property
    def beats_by_partition(self) -> bool:
        return self.writable >= 3

    async def read(self) -> None:
        """Changes nothing. Raises CannotOpen if the data is too new, and Unavailable."""
        try:
            stored = [await self._call(LOBBY, "GET")]
        except Unavailable:
            copies = await asyncio.gather(
                *(self._call(partition, "GET") for partition in self._homes_of_copies()),
                return_exceptions=True,
            )
            if not (stored := [copy for copy in copies if isinstance(copy, bytes)]):
                raise
        self.learn(max(int(number or 0) for number in stored))

    def learn(self, stored: int) -> None:
        if stored > FORMAT:
            raise CannotOpen(
                f"Redis holds data in format {stored}, and this release reads {FORMAT}: upgrade Arbiter"
            )
        self.writable = max(stored, OLDEST_WRITTEN)

    async def copy_to_other_shards(self) -> None:
        """For a process that starts while the lobby's shard is down."""
        await asyncio.gather(
            *(self._call(partition, "SET", self.writable) for partition in self._homes_of_copies()),
            return_exceptions=True,
        )

    def _homes_of_copies(self) -> list[int]:
        homes = (primary.partitions[0] for primary in self._database.primaries.values())
        return [partition for partition in homes if partition != LOBBY]

    def _call(self, partition: int, verb: str, *arguments: int) -> Reply:
        return self._database.call(partition, verb, self._database.keys.at(partition, Key.FORMAT), *arguments)
