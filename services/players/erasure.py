"""Deleting and banning a player. Each step is safe to repeat."""

import asyncio
import contextlib

from games import commands
from games.errors import Refusal
from games.policy import policy_of
from matchmaking import bulks, challenges, rooms, seeks
from services.players.ratings import count_game
from services.tournaments.leaving import erase_from_all, withdraw_from_all
from store.errors import ArchiveUnavailable, Unavailable
from store.histories import game_id_in
from store.keys import Key
from store.players import GUEST_ID
from store.store import Store

_GAMES_A_PASS = 100
_PAUSE_MS = 250
_ARCHIVE_PATIENCE_S = 1.5  # of a request: a write may wait much longer for a lock


async def delete_player(store: Store, player_id: str) -> None:
    """The token dies at once. The scorekeeper finishes a long history, or what a crash cut short."""
    await store.players.expel(player_id, "delete")
    with contextlib.suppress(Unavailable, TimeoutError):
        await erase_some(store, player_id, _ARCHIVE_PATIENCE_S)


async def erase_some(store: Store, player_id: str, archive_patience_s: float | None = None) -> int | None:
    """Returns when to go on, or None once nothing is left."""
    if await store.players.find(player_id) is not None:
        return None  # erased already, and the operator's JWT has brought the id back as a new player
    await _leave_invitations(store, player_id)
    # An app's user can come back under the same id, which must be no way round a block.
    await store.blocks.forget(player_id, also_of_them=GUEST_ID.fullmatch(player_id) is not None)
    await store.reports.forget(player_id)
    await leave_all_games(store, player_id)
    is_waiting = False
    for entry in await store.histories.page(player_id, None, _GAMES_A_PASS):
        await _resign(store, game_id_in(entry), player_id)
        if await _make_anonymous(store, game_id_in(entry), player_id):
            await store.histories.forget(player_id, entry)
        else:
            is_waiting = True
    if is_waiting:
        return store.time.now_ms() + _PAUSE_MS
    handovers = await store.histories.handovers(player_id)
    try:
        async with asyncio.timeout(archive_patience_s):
            if not await store.finished.anonymise_archived(player_id, _GAMES_A_PASS):
                return store.time.now_ms() + _PAUSE_MS
    except ArchiveUnavailable:
        # Otherwise any rows are copies of games in Redis, and are replaced when those leave.
        if handovers.count:
            raise
    await store.outbox.file_forgetting(player_id)
    async with asyncio.timeout(archive_patience_s):
        await erase_from_all(store, player_id)
    return None if await store.players.erase(player_id, handovers.count) else store.time.now_ms()


async def leave_all_games(store: Store, player_id: str) -> None:
    """Cancels the player's seek, withdraws them from their tournaments, and resigns their live games."""
    await withdraw_from_all(store, player_id)
    just_paired = await seeks.cancel(store, player_id)
    for game_id in {*await store.histories.live(player_id), *filter(None, [just_paired])}:
        await _resign(store, game_id, player_id)


async def _leave_invitations(store: Store, player_id: str) -> None:
    for kind, name in await store.invitations.naming(player_id):
        await (rooms if kind == Key.ROOM else challenges).remove_player(store, name, player_id)
    await store.invitations.forget(player_id)
    await bulks.cancel_all(store, player_id)  # or their due work would name the player until its time


async def _resign(store: Store, game_id: str, player_id: str) -> None:
    game = await store.games.find(game_id)
    if game is None or game.outcome is not None:
        return
    with contextlib.suppress(Refusal):  # it has ended meanwhile
        await store.games.commit(
            game_id, commands.Resign(player_id, game.side_of(player_id)), store.time.now_ms()
        )


async def _make_anonymous(store: Store, game_id: str, player_id: str) -> bool:
    """False if it must wait."""
    game = await store.finished.find(game_id)
    if game is not None and not game.settled:
        # Settling would no longer know what rating the opponent played against, nor whom to free.
        await count_game(store, game)
    if game is not None and policy_of(game.setup).from_the_lobby:
        await store.lobby.free(game_id, [player_id])
    return await store.finished.anonymise(game_id, player_id)
