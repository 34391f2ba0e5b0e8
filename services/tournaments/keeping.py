"""What becomes of a tournament at rest: it moves to the archive, and is deleted when its retention ends.

Its games have no retention of their own. They go with it, so its PGN is whole for as long as it is there.
"""

import asyncio
from collections.abc import AsyncIterator

from store.errors import ArchiveUnavailable
from store.histories import entry_at, game_id_in
from store.store import Store
from store.tournaments.shelf import decode_card
from tournaments.card import Card, card_of
from tournaments.state import Tournament

_ARCHIVE_RETRY_MS = 2_000
_SETTLING_MS = 1_000
_AT_ONCE = 50


async def keep_tournament(
    store: Store, stay_ms: int, retention_ms: int | None, tournament_id: str
) -> int | None:
    """Due work. If the tournament changes again, its director files it anew."""
    if (stored := await store.shelf.stored_card(tournament_id)) is None:
        return None
    card, now_ms = decode_card(stored), store.time.now_ms()
    finished_ms = card.finished_ms or 0
    expires_ms = None if retention_ms is None else finished_ms + retention_ms
    try:
        if expires_ms is not None and expires_ms <= now_ms:
            tournament = await store.tournaments.find(tournament_id)
            return None if tournament is None or await delete(store, tournament) else now_ms + _SETTLING_MS
        if store.archive.name and await store.shelf.is_in_redis(card.id) and await store.shelf.copy(card):
            if now_ms < finished_ms + stay_ms:
                return min(finished_ms + stay_ms, expires_ms or finished_ms + stay_ms)
            await store.shelf.move_out(card)
    except ArchiveUnavailable:
        return now_ms + _ARCHIVE_RETRY_MS
    return expires_ms


async def move_all(store: Store) -> int:
    """Archives every tournament that is at rest, now. Returns how many have left Redis."""
    moved = 0
    async for card in _at_rest(store):
        if await store.shelf.is_in_redis(card.id) and await store.shelf.copy(card):
            moved += await store.shelf.move_out(card)
    return moved


async def prune(store: Store, finished_before_ms: int) -> int:
    """Returns how many were deleted."""
    deleted = 0
    async for card in _at_rest(store):
        if (card.finished_ms or 0) < finished_before_ms and (found := await store.tournaments.find(card.id)):
            deleted += await delete(store, found)
    return deleted


async def _at_rest(store: Store) -> AsyncIterator[Card]:
    lists = store.tournament_lists
    async for entry in lists.entries([lists.of_all(only_public=False, only_open=False)]):
        if stored := await store.shelf.stored_card(game_id_in(entry)):
            yield decode_card(stored)


async def delete(store: Store, tournament: Tournament) -> bool:
    """With its games. False while one of those is still to be settled."""
    for paired in tournament.rounds:
        game_ids = [tournament.game_id_of(board) for board in paired.boards if board.has_game]
        for first in range(0, len(game_ids), _AT_ONCE):
            if not await store.pruning.delete(game_ids[first : first + _AT_ONCE]):
                return False
    await store.redactions.redact("content", [tournament.id])
    lists, entry = store.tournament_lists, entry_at(tournament.created_ms, tournament.id)
    named = [*tournament.by_id, *([tournament.organiser.id] if tournament.organiser else [])]
    for first in range(0, len(named), _AT_ONCE):
        await asyncio.gather(
            *(lists.remove(lists.of_player(one), entry) for one in named[first : first + _AT_ONCE])
        )
    await lists.forget(card_of(tournament, store.time.now_ms()))
    await store.shelf.delete(tournament.id)
    return True
