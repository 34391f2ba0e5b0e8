"""Finding tournaments: by their code, by who may see them, and by who is in them.

A list's entries have the same form as those of a player's history, so they sort by age and serve as cursors.
A list may name a tournament that does not belong in it, so a reader must check what it finds.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence

from runtime.tasks import WAVE_SIZE
from store.keys import LOBBY, Key, partition_of
from store.lobby.list_news import ListNews
from store.players.histories import entry_at, newest_entries
from store.transport.database import Database
from tournaments import log
from tournaments.card import Card

_ENTRIES_A_READ = 50

Place = tuple[int, str]  # a list's partition and key


class TournamentLists:
    def __init__(self, database: Database, news: ListNews) -> None:
        self._database, self._keys, self._news = database, database.keys, news
        self._codes = self._keys.lobby(Key.TOURNAMENT_CODES)

    def of_all(self, *, only_public: bool, only_open: bool) -> Place:
        """Returns the place of a list of everybody's tournaments. An open tournament is not yet over."""
        name = f"{'open-' if only_open else ''}{'public' if only_public else 'all'}"
        return LOBBY, self._keys.lobby(f"{Key.TOURNAMENT_LIST}:{name}")

    def of_player(self, player_id: str) -> Place:
        """Returns the place of the list of tournaments that name the player as an entrant or organiser."""
        return partition_of(player_id), self._keys.of(Key.TOURNAMENTS, player_id)

    def open_by(self, organiser_id: str) -> Place:
        return partition_of(organiser_id), self._keys.of(Key.ORGANISED, organiser_id)

    async def claim_code(self, code: str, tournament_id: str) -> bool:
        return bool(
            await self._database.call(LOBBY, "HSETNX", self._codes, code, tournament_id, durable=True)
        )

    async def find_code(self, code: str) -> str | None:
        found = await self._database.call(LOBBY, "HGET", self._codes, code)
        return None if found is None else str(found.decode())

    async def file(self, card: Card) -> None:
        """Puts a tournament in the lists where it belongs, and takes it out of the others."""
        entry = entry_at(card.created_ms, card.id)
        belongs = self._lists_for(card).items()
        changes = await asyncio.gather(
            *((self.add if is_in else self.remove)(place, entry) for place, is_in in belongs)
        )
        await self.claim_code(card.code, card.id)
        public_lists = [self.of_all(only_public=True, only_open=only_open) for only_open in (False, True)]
        if any(
            changed and place in public_lists for (place, _), changed in zip(belongs, changes, strict=True)
        ):
            self._news.announce("tournaments")

    async def file_for_players(self, records: Sequence[bytes]) -> None:
        """Adds a tournament to the list of each player whom its log names.

        That is needed for a log that comes from a backup, or from an archive whose Redis was lost.
        """
        created = log.replay(records[:1])
        entry = entry_at(created.created_ms, created.id)
        for first in range(0, len(records), WAVE_SIZE):
            named = log.named_in(records[first : first + WAVE_SIZE])
            await asyncio.gather(*(self.add(self.of_player(player_id), entry) for player_id in named))
            await asyncio.sleep(0)

    async def forget(self, card: Card) -> None:
        entry = entry_at(card.created_ms, card.id)
        await asyncio.gather(*(self.remove(place, entry) for place in self._lists_for(card)))
        if await self.find_code(card.code) == card.id:
            await self._database.call(LOBBY, "HDEL", self._codes, card.code)

    async def add(self, place: Place, entry: str) -> bool:
        """Returns whether the entry is new."""
        return bool(await self._database.call(place[0], "ZADD", place[1], 0, entry, durable=True))

    async def remove(self, place: Place, entry: str) -> bool:
        """Returns whether the entry was there."""
        return bool(await self._database.call(place[0], "ZREM", place[1], entry))

    async def holds(self, place: Place, entry: str) -> bool:
        return await self._database.call(place[0], "ZSCORE", place[1], entry) is not None

    async def count(self, place: Place) -> int:
        return int(await self._database.call(place[0], "ZCARD", place[1]))

    async def page(self, places: Iterable[Place], before: str | None, count: int) -> list[str]:
        """Returns a page of the entries of all these lists together, newest first."""
        pages = await asyncio.gather(
            *(
                self._database.call(partition, *newest_entries(key, before, count))
                for partition, key in places
            )
        )
        return sorted({entry.decode() for page in pages for entry in page}, reverse=True)[:count]

    async def entries(self, places: Sequence[Place]) -> AsyncIterator[str]:
        before: str | None = None
        while page := await self.page(places, before, _ENTRIES_A_READ):
            for before in page:
                yield before

    def _lists_for(self, card: Card) -> dict[Place, bool]:
        is_public, is_open = card.regulations.settings.visibility == "public", card.finished_ms is None
        lists = {
            self.of_all(only_public=public, only_open=only_open): is_public >= public and is_open >= only_open
            for public in (False, True)
            for only_open in (False, True)
        }
        if card.organiser is not None and card.organiser.is_account:
            lists[self.open_by(card.organiser.id)] = is_open
        return lists
