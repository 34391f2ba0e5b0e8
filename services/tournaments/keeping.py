"""What becomes of a tournament at rest: it moves to the archive, and may be deleted with its games."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

from store.archive import Archive
from store.archiving.pruning import Pruning
from store.errors import ArchiveUnavailable
from store.event_feed.redactions import Redactions
from store.players.histories import entry_at, game_id_in
from store.tournaments.closed_entrants import ClosedEntrants
from store.tournaments.lists import TournamentLists
from store.tournaments.shelf import Shelf, decode_card
from store.transport.time import TimeBase
from tournaments.card import Card, card_of
from tournaments.state import Tournament

_ARCHIVE_RETRY_MS = 2_000
_AT_ONCE = 50


@dataclass(frozen=True)
class TournamentKeeping:
    _time: TimeBase
    _archive: Archive
    _redactions: Redactions
    _pruning: Pruning
    _shelf: Shelf
    _tournament_lists: TournamentLists
    _closed_entrants: ClosedEntrants

    async def keep_tournament(self, stay_ms: int, tournament_id: str) -> int | None:
        """Handles `shelve` work: copies a tournament to the archive, and moves it out after `stay_ms`.

        Returns when to go on. If the tournament changes again, its director files this work anew.
        """
        if (stored := await self._shelf.stored_card(tournament_id)) is None:
            return None
        card, now_ms = decode_card(stored), self._time.now_ms()
        finished_ms = card.finished_ms or 0
        try:
            if self._archive.name and await self._shelf.is_in_redis(card.id) and await self._shelf.copy(card):
                if now_ms < finished_ms + stay_ms:
                    return finished_ms + stay_ms
                await self._shelf.move_out(card)
        except ArchiveUnavailable:
            return now_ms + _ARCHIVE_RETRY_MS
        return None

    async def move_all(self) -> int:
        """Archives every tournament that is at rest, now. Returns how many have left Redis."""
        moved = 0
        async for card in self._at_rest():
            if await self._shelf.is_in_redis(card.id) and await self._shelf.copy(card):
                moved += await self._shelf.move_out(card)
        return moved

    async def ended_before(self, instant_ms: int) -> AsyncIterator[Card]:
        async for card in self._at_rest():
            if (card.finished_ms or 0) < instant_ms:
                yield card

    async def outlasts(self, tournament_id: str, instant_ms: int) -> bool:
        """Returns whether the tournament exists, and is not among those that `ended_before` yields."""
        if stored := await self._shelf.stored_card(tournament_id):
            return (decode_card(stored).finished_ms or 0) >= instant_ms
        return await self._shelf.is_in_redis(tournament_id)

    async def delete(self, tournament: Tournament) -> bool:
        """Deletes the tournament and its games. Returns False while one of the games is not yet settled."""
        for paired in tournament.rounds:
            game_ids = [tournament.game_id_of(board) for board in paired.boards if board.has_game]
            for first in range(0, len(game_ids), _AT_ONCE):
                if not await self._pruning.delete(game_ids[first : first + _AT_ONCE]):
                    return False
        await self._redactions.redact("content", [tournament.id])
        lists, entry = self._tournament_lists, entry_at(tournament.created_ms, tournament.id)
        named = tournament.named_ids
        for first in range(0, len(named), _AT_ONCE):
            await asyncio.gather(
                *(lists.remove(lists.of_player(one), entry) for one in named[first : first + _AT_ONCE])
            )
        await lists.forget(card_of(tournament, self._time.now_ms()))
        await self._shelf.delete(tournament.id)
        await self._closed_entrants.forget(tournament.id)
        return True

    async def _at_rest(self) -> AsyncIterator[Card]:
        lists = self._tournament_lists
        async for entry in lists.entries([lists.of_all(only_public=False, only_open=False)]):
            if stored := await self._shelf.stored_card(game_id_in(entry)):
                yield decode_card(stored)
