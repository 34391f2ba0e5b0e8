"""The public games that are being played. Each partition lists its own, by age."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from games.game import Game
from runtime.errors import Unavailable
from store.games.commit_loop import Games
from store.keys import PARTITIONS, Key, partition_of
from store.lobby.list_news import ListNews
from store.players.histories import entry_of, game_id_in, newest_entries
from store.transport.database import Database


class PublicGames:
    def __init__(self, database: Database, games: Games, news: ListNews) -> None:
        self._database, self._games, self._news = database, games, news

    async def enter(self, game: Game) -> None:
        """Lists the game if it is public.

        A repeat is safe however late it comes: a game that has ended meanwhile is taken off the list again.
        """
        if game.setup.settings.visibility != "public":
            return
        partition = partition_of(game.id)
        if await self._database.call(partition, "ZADD", self._key(partition), 0, entry_of(game)):
            self._news.announce("games")
        stored = await self._games.find(game.id)
        if stored is None or stored.outcome is not None:
            await self.leave(game)

    async def leave(self, game: Game) -> None:
        if game.setup.settings.visibility == "public":
            partition = partition_of(game.id)
            await self._database.call(partition, "ZREM", self._key(partition), entry_of(game))

    async def newest(self, before: str | None = None, entries_a_read: int = 50) -> AsyncIterator[Game]:
        """Yields the live public games that are older than the cursor `before`, newest first.

        Games on a shard that is down are left out.
        """
        while entries := await self._page(before, entries_a_read):
            for entry in entries:
                game = None
                with contextlib.suppress(Unavailable):
                    game = await self._games.find(game_id_in(entry))
                if game is not None and game.outcome is None:
                    yield game
            if len(entries) < entries_a_read:
                return
            before = entries[-1]

    async def _page(self, before: str | None, count: int) -> list[str]:
        reads = [
            self._database.call(partition, *newest_entries(self._key(partition), before, count))
            for partition in range(PARTITIONS)
        ]
        replies = await asyncio.gather(*reads, return_exceptions=True)
        if not (pages := [reply for reply in replies if isinstance(reply, list)]):
            raise Unavailable("no partition answers")
        entries = sorted((entry for page in pages for entry in page), reverse=True)
        return [entry.decode() for entry in entries[:count]]

    def _key(self, partition: int) -> str:
        return self._database.keys.at(partition, Key.PUBLIC_GAMES)
