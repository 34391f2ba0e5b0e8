"""Opens Redis, and holds the parts of the store."""

import contextlib
from collections.abc import AsyncIterator, Sequence

from store.address import parse_address
from store.challenges import Challenges
from store.database import Database
from store.directory import Directory
from store.due import Handler, Kind, Worker
from store.errors import CannotOpen, Unavailable
from store.feed import Feed
from store.games import Games
from store.heartbeats import Heartbeats
from store.histories import Histories
from store.keys import DEFAULT_PREFIX, LOBBY, PARTITIONS, Keys, partition_of
from store.lobby import Lobby
from store.players import Players
from store.presence import Presence
from store.puzzles import Puzzles
from store.records import Records
from store.referee import Referee
from store.rooms import Rooms
from store.roster import Roster
from store.tasks import Tasks
from store.time import SYNC_INTERVAL_S, TimeBase

# Raise it when code of an older release would misread what is stored. What format 1 holds is still read
# as it is; 2 added folded games, and rooms with a field for each part.
FORMAT = 2


class Store:
    def __init__(self, url: str, prefix: str) -> None:
        self.database = database = Database(parse_address(url), Keys(prefix))
        self.time = time = TimeBase(database)
        self.feed = Feed(database)
        self.heartbeats = Heartbeats(database, self.feed, time)
        self.presence = Presence(database, self.heartbeats, time)
        self.records = Records(database)
        self.games = Games(self.records, self.heartbeats, Referee(self.heartbeats, self.presence, time), time)
        self.players = Players(database, time)
        self.histories = Histories(database, time)
        self.lobby = Lobby(database, time)
        self.rooms = Rooms(database, time)
        self.challenges = Challenges(database, time)
        self.directory = Directory(database, time)
        self.puzzles = Puzzles(database)
        self.roster = Roster(database, self.records, time)
        self.tasks = Tasks()  # stopped before Redis is closed
        self._workers: list[Worker] = []

    def work_on(
        self,
        kind: Kind,
        handler: Handler,
        concurrency: int = 256,
        partitions: Sequence[int] = range(PARTITIONS),
    ) -> None:
        self._workers.append(
            Worker(self.database, self.feed, self.time, kind, handler, concurrency, partitions)
        )

    async def stop_working(self) -> None:
        """What was under way falls due again when its lease runs out."""
        for worker in self._workers:
            await worker.stop()

    def can_reach(self, name: str) -> bool:
        """Whether the primary that would hold this game or player is up."""
        return self.database.primary_of(partition_of(name)).link.failure is None

    async def _open(self) -> None:
        await self.database.open()
        with contextlib.suppress(Unavailable):  # the lobby's shard may be the one that is down
            await self.time.sync()
            await self._check_format()
        await self.heartbeats.start()
        self.tasks.every(SYNC_INTERVAL_S, self.time.sync)

    async def _check_format(self) -> None:
        key = self.database.keys.lobby("format")
        stored = int(await self.database.call(LOBBY, "GET", key) or 0)
        if stored < FORMAT:
            await self.database.call(LOBBY, "SET", key, FORMAT)
        elif stored > FORMAT:
            raise CannotOpen(
                f"Redis holds data in format {stored}, and this release reads {FORMAT}: upgrade Arbiter"
            )

    async def _close(self) -> None:
        await self.stop_working()
        for tasks in (self.tasks, self.presence.tasks, self.heartbeats.tasks):
            await tasks.stop()
        await self.feed.close()
        await self.database.close()


@contextlib.asynccontextmanager
async def open_store(url: str, prefix: str = DEFAULT_PREFIX) -> AsyncIterator[Store]:
    """Raises CannotOpen."""
    store = Store(url, prefix)
    try:
        await store._open()
        yield store
    finally:
        await store._close()
