"""Word that a public list has changed, so that a page which shows it need not poll."""

import contextlib
from typing import Literal

from runtime.errors import Unavailable
from runtime.tasks import Tasks
from store.keys import LOBBY, Key
from store.transport.database import Database

ListName = Literal["games", "tournaments"]


class ListNews:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self.channel = database.keys.lobby(Key.LIST_NEWS)

    def announce(self, name: ListName) -> None:
        """Publishes in the background, so that an outage of the lobby's shard cannot hold up the caller."""
        self._tasks.spawn(self._publish(name))

    async def _publish(self, name: ListName) -> None:
        with contextlib.suppress(Unavailable):  # Listeners catch up when they subscribe again.
            await self._database.call(LOBBY, "SPUBLISH", self.channel, name)
