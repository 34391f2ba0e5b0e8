"""Searching all games, live or finished, in Redis and in the archive, as one list by age."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from itertools import islice
from typing import Literal

from games.game import Game
from store.archive import Archive
from store.archive_values import Search
from store.archiving.unarchived import Heading, Unarchived
from store.games.commit_loop import Games
from store.players.histories import Histories, entry_at, game_id_in, place_of
from store.players.memberships import Memberships

GameStatus = Literal["active", "finished"]

_ENTRIES_A_READ = 50


class GameSearch:
    """Redis is read before the archive, so a game that moves from one to the other is not missed."""

    def __init__(
        self,
        games: Games,
        histories: Histories,
        archive: Archive,
        unarchived: Unarchived,
        memberships: Memberships,
    ) -> None:
        self._memberships = memberships
        self._games, self._histories, self._archive, self._unarchived = games, histories, archive, unarchived

    async def candidates(
        self, search: Search, status: GameStatus | None, before: str | None = None
    ) -> AsyncGenerator[tuple[str, Game | None]]:
        """Yields the cursor of each game that is examined, newest first, with the game if it fits.

        Only a search that includes finished games needs the archive. A search for one player needs it only if
        a game that might fit has left Redis.
        """
        bounds = [before, None if search.until_ms is None else entry_at(search.until_ms, "")]
        async for entry in self._entries(search, status, min(filter(None, bounds), default=None)):
            if search.since_ms is not None and place_of(entry)[0] < search.since_ms:
                return
            game = await self._games.find(game_id_in(entry))
            fits = game is not None and _fits(game, search, status) and await self._is_of_group(game, search)
            yield entry, game if fits else None

    async def _is_of_group(self, game: Game, search: Search) -> bool:
        return search.group_id is None or any(
            search.group_id in membership.groups
            for membership in await self._memberships.of(game.account_ids)
        )

    async def _entries(
        self, search: Search, status: GameStatus | None, before: str | None
    ) -> AsyncIterator[str]:
        player_id = search.player_id
        if status == "active":
            for entry in _entries_of(await self._live(player_id), search, before):
                yield entry
            return
        unarchived: Iterator[str] = iter(())
        if player_id is None:
            await self._archive.tables()  # If the archive is down, this fails before any work is done.
            unarchived = _entries_of(await self._unarchived.newest_first(only_live=False), search, before)
        in_redis: list[str] = []
        while True:
            if player_id is None:
                in_redis += islice(unarchived, _ENTRIES_A_READ - len(in_redis))
            else:
                in_redis = await self._histories.page(player_id, before, _ENTRIES_A_READ)
            merged = sorted({*in_redis, *await self._archived(search, before)}, reverse=True)
            if not merged:
                return
            for before in merged[:_ENTRIES_A_READ]:
                yield before
            in_redis = [entry for entry in in_redis if entry < (before or "")]

    async def _live(self, player_id: str | None) -> Iterator[Heading]:
        if player_id is None:
            return await self._unarchived.newest_first(only_live=True)
        game_ids = [game_id.encode() for game_id in await self._histories.live(player_id)]
        return iter(sorted((await self._unarchived.headings(game_ids)).values(), reverse=True))

    async def _archived(self, search: Search, before: str | None) -> list[str]:
        if search.player_id is not None:
            handovers = await self._histories.handovers(search.player_id)
            if not handovers.count or handovers.newest_ms < (search.since_ms or 0):
                return []
        rows = await self._archive.search(search, place_of(before) if before else None, _ENTRIES_A_READ)
        return [entry_at(row.created_ms, row.id) for row in rows]


def _entries_of(headings: Iterator[Heading], search: Search, before: str | None) -> Iterator[str]:
    return (
        heading.entry
        for heading in headings
        if (before is None or heading.entry < before)
        and search.mode in (None, heading.mode)
        and search.tournament_id in (None, heading.tournament_id)
    )


def _fits(game: Game, search: Search, status: GameStatus | None) -> bool:
    board = game.setup.tournament
    return (
        status in (None, "active" if game.outcome is None else "finished")
        and search.mode in (None, game.setup.mode)
        and search.tournament_id in (None, board.id if board else None)
        and (search.player_id is None or game.find_side(search.player_id) is not None)
    )
