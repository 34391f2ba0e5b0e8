"""Taking a banned or deleted player out of their tournaments, or passing a guest's on. Each step is safe to repeat."""

import contextlib
from collections.abc import AsyncIterator

from games.entries import Seat
from store.histories import game_id_in
from store.players import Player
from store.store import Store
from tournaments import entering
from tournaments.state import NoSuchTournament


def entries_of(store: Store, player_id: str) -> AsyncIterator[str]:
    """Those in the list of tournaments that name the player, newest first."""
    return store.tournament_lists.entries([store.tournament_lists.of_player(player_id)])


async def withdraw_from_all(store: Store, player_id: str) -> None:
    async for entry in entries_of(store, player_id):
        if not await store.shelf.stored_card(tournament_id := game_id_in(entry)):
            with contextlib.suppress(NoSuchTournament):
                await store.tournaments.commit(
                    tournament_id, lambda now, now_ms: entering.drop(now, [player_id], now_ms)
                )


async def pass_all_on(store: Store, guest_id: str, account: Player, *, only_open: bool = False) -> None:
    """`only_open` leaves out those at rest, and so needs no archive."""
    lists, seat = store.tournament_lists, Seat(account.id, account.name, account.kind)
    async for entry in entries_of(store, guest_id):
        if only_open and await store.shelf.stored_card(game_id_in(entry)):
            continue
        await lists.add(lists.of_player(account.id), entry)
        with contextlib.suppress(NoSuchTournament):
            await store.tournaments.commit(
                game_id_in(entry), lambda now, now_ms: entering.pass_on(now, guest_id, seat, now_ms)
            )
        if await store.players.find(account.id) is None:  # its erasure may have been through its list already
            await erase_from(store, entry, account.id)


async def erase_from_all(store: Store, player_id: str) -> None:
    async for entry in entries_of(store, player_id):
        await erase_from(store, entry, player_id)


async def erase_from(store: Store, entry: str, player_id: str) -> None:
    """Their results stay, under no name. A tournament that they organise goes on without them."""
    lists = store.tournament_lists
    with contextlib.suppress(NoSuchTournament):
        await store.tournaments.commit(
            game_id_in(entry), lambda now, now_ms: entering.anonymise(now, player_id, now_ms)
        )
    for place in (lists.open_by(player_id), lists.of_player(player_id)):
        await lists.remove(place, entry)
