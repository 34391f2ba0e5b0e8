"""A player's past games."""

from collections.abc import AsyncIterator

from games.game import Game
from store.histories import game_id_in
from store.store import Store

_ENTRIES_A_READ = 50


async def games_of(store: Store, player_id: str, before: str | None = None) -> AsyncIterator[Game]:
    """Newest first, from after a cursor. One at a time, so that a long history never holds up a move."""
    while entries := await store.histories.page(player_id, before, _ENTRIES_A_READ):
        for entry in entries:
            if game := await store.games.find(game_id_in(entry)):
                yield game
            else:
                await store.histories.forget(player_id, entry)  # past the retention time
        before = entries[-1]
