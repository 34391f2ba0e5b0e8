"""Applying the draw offers, resignations and rematches that wait in a game's queue."""

import random
from functools import partial

from games import entries
from games.game import Game, Step
from games.log import advance_all
from games.policy import policy_of
from matchmaking.audience import narrowed_for_rematch
from matchmaking.blocks import is_blocked
from matchmaking.game_settings import MAX_LIVE_GAMES, for_rematch, may_play
from matchmaking.seeks import is_live
from matchmaking.start import find_or_start, start_between
from store.games.commit_loop import OfferLapsed
from store.players.records import Player
from store.store import Store


async def apply_waiting(store: Store, game_id: str) -> None:
    await store.games.drain(game_id, partial(_prepare, store))


async def _prepare(store: Store, steps: list[Step]) -> list[Step]:
    """Runs while the command is still first in its queue, so a crash here only repeats it."""
    if not steps:
        return steps
    game, entry = steps[0].before, steps[0].entry
    if isinstance(entry, entries.RematchOffered):
        for player_id in game.account_ids:
            await store.players.note_rematch_offer(player_id, game.id)
    elif isinstance(entry, entries.RematchStarted) and not await _start_rematch(store, game, entry.game_id):
        raise OfferLapsed(advance_all(game, entries.RematchLapsed(entry.after_ms, game.rematch_offer or 0)))
    return steps


async def _start_rematch(store: Store, game: Game, game_id: str) -> bool:
    """The next game exists before anybody hears its id. False if a player can no longer take part."""
    if await find_or_start(store, game_id):
        return True
    old = game.setup
    white, black = [await _player_again(store, seat, old.settings) for seat in reversed(old.seats)]
    if white is None or black is None or (mode := policy_of(old).rematch_mode) is None:
        return False
    if await is_blocked(store, game):
        return False
    record = partial(_reserve, store, game.account_ids) if policy_of(old).from_the_lobby else None
    players = [one for one in (white, black) if isinstance(one, Player)]
    settings = narrowed_for_rematch(for_rematch(game, random.SystemRandom()), players, store.house_rules)
    rematch = await start_between(
        store, white, black, settings, mode, game_id=game_id, rematch_of=game, record=record
    )
    return rematch is not None


async def _reserve(store: Store, player_ids: list[str], setup: entries.Setup) -> bool:
    """False if either player is in another live game from the lobby."""
    while other_game_id := await store.lobby.reserve(setup):
        if await is_live(store, other_game_id):
            return False
        await store.lobby.free(other_game_id, player_ids)
    return True


async def _player_again(
    store: Store, seat: entries.Seat, settings: entries.Settings
) -> Player | entries.Seat | None:
    if seat.kind == "computer":
        return seat
    player = await store.players.find(seat.id)
    if player is None or player.banned or len(await store.histories.live(seat.id)) > MAX_LIVE_GAMES:
        return None
    return player if may_play(player, settings, store.house_rules) else None
