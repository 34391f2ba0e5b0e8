"""The one way to list, search or anonymise a finished game, wherever it lies. A read never writes."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

from games import commands
from games.anonymity import without_player
from games.errors import NoSuchGame
from games.game import Game
from store.archive import Archive
from store.archive_values import Search
from store.archiving.archiver import Archiver
from store.games.commit_loop import Games
from store.games.records import Records
from store.players.histories import Histories, entry_at, game_id_in, place_of

_ENTRIES_A_READ = 50


class FinishedGames:
    def __init__(
        self, games: Games, records: Records, histories: Histories, archive: Archive, archiver: Archiver
    ) -> None:
        self._games, self._records, self._histories = games, records, histories
        self._archive, self._archiver = archive, archiver

    async def of_player(
        self, player_id: str, before: str | None = None, *, public_only: bool = False
    ) -> AsyncIterator[Game]:
        """Yields all of a player's games that are older than the cursor `before`, newest first.

        They are loaded one at a time, so that listing them holds up no move.
        """
        while entries := await self._page(player_id, before, public_only):
            for entry in entries:
                game = await self._games.find(game_id_in(entry))
                if game is not None and game.find_side(player_id) is not None:
                    yield game
            before = entries[-1]

    async def require_listable(self, player_id: str) -> None:
        """Raises Unavailable if a player's games cannot all be read, so that no stream fails half way."""
        if (await self._histories.handovers(player_id)).count:
            await self._archive.search(Search(player_id=player_id), None, 1)

    async def search(self, search: Search, before: str | None = None) -> AsyncIterator[Game]:
        """Yields the archived games that fit a search and are older than the cursor `before`, newest first.

        An empty search yields them all, in constant memory.
        """
        place = place_of(before) if before else None
        while rows := await self._archive.search(search, place, _ENTRIES_A_READ):
            for row in rows:
                if game := await self._games.find(row.id):
                    yield game
            place = rows[-1].created_ms, rows[-1].id

    async def change_archived(
        self, player_id: str, count: int, take_player_out: Callable[[str], Awaitable[object]]
    ) -> bool:
        """Takes the player out of up to `count` archived games. Returns True once no row names them."""
        search = Search(player_id=player_id)
        rows = await self._archive.search(search, None, count)
        await self._archiver.take_on(rows)
        for row in rows:
            await take_player_out(row.id)
        await self._archiver.move([row.id for row in rows])
        return not (rows and await self._archive.search(search, None, 1))

    async def anonymise(self, game_id: str, player_id: str) -> bool:
        """Takes a player's identity out of a game.

        Returns False, with nothing changed, while a rematch command waits for the matchmaker. That command
        may have started the next game already, and must then be able to record that in this game.
        """
        with contextlib.suppress(NoSuchGame):
            while True:
                game, waiting = await self._records.load(game_id)
                if game.find_side(player_id) is None:
                    break
                if any(isinstance(queued.command, commands.Rematch) for queued in waiting):
                    return False
                if await self._records.rewrite(game, without_player(game, player_id)) and game.settled:
                    await self._archiver.file(game_id)
        return True

    async def rewrite(self, game_id: str, change: Callable[[Game], Game]) -> bool:
        """Changes names or words in a game and in its archived copy. Returns whether anything changed."""
        while True:
            game = await self._games.get(game_id)
            if (changed := change(game)) is game:
                return False
            if await self._records.rewrite(game, changed):
                break
        # Without this, the archive's copy would be replaced only when the game leaves Redis.
        if game.settled:
            await self._archiver.file(game_id)
        return True

    async def keep(self, game: Game) -> None:
        """Stores a settled game compactly, and has it archived."""
        while not await self._records.rewrite(game, game):
            game = await self._games.get(game.id)
        await self._archiver.file(game.id)

    async def _page(self, player_id: str, before: str | None, public_only: bool) -> list[str]:
        """Returns a page of a player's entries from Redis and the archive together.

        Redis is read first. A game is in the archive before it leaves Redis, so a game that moves is not
        missed.
        """
        entries = await self._histories.page(player_id, before, _ENTRIES_A_READ, public_only=public_only)
        handovers = await self._histories.handovers(player_id)
        if not handovers.count:
            return entries
        if newer := [entry for entry in entries if place_of(entry)[0] > handovers.newest_ms]:
            return newer
        place = place_of(before) if before else None
        search = Search(player_id=player_id, is_public=public_only or None)
        rows = await self._archive.search(search, place, _ENTRIES_A_READ)
        merged = {*entries, *(entry_at(row.created_ms, row.id) for row in rows)}
        return sorted(merged, reverse=True)[:_ENTRIES_A_READ]
