"""Games that need no second player: two people on one device, or one against the computer."""

import random

from msgspec.structs import replace

from clocks import Pair, speed_of
from engine.levels import LEVELS
from games.entries import Mode, Seat, Settings, Setup
from games.game import Game
from games.refusal import Refusal
from matchmaking import terms
from matchmaking.start import game_id_from, new_game_id, start_game
from services.players.career import unlocked_level
from store.players import Player
from store.store import Store


async def start_local_game(store: Store, player: Player, settings: Settings, chance: random.Random) -> Game:
    seat = player.seat(speed_of(settings.time_control), rated=False)
    return await _start(store, player, "local", terms.seated(seat, seat, None, chance), settings, chance)


async def start_computer_game(
    store: Store,
    player: Player,
    settings: Settings,
    side: int | None,
    chance: random.Random,
    *,
    level: int | None,
    career: bool = False,
) -> Game:
    unlocked = unlocked_level(player)
    if level is None:
        level = unlocked if career else 1
    if not 1 <= level <= len(LEVELS):
        raise Refusal("invalid_request", f"`level` must be from 1 to {len(LEVELS)}.")
    if career and settings.fen is not None:
        raise Refusal("invalid_request", "A career game starts from the usual position.")
    if career and level > unlocked:
        raise Refusal("level_locked", f"Level {level} is locked. Your career has reached level {unlocked}.")
    strength = LEVELS[level - 1]
    computer = Seat("computer", f"Computer ({strength.name})", "computer", strength.rating)
    seats = terms.seated(player.seat(speed_of(settings.time_control), rated=False), computer, side, chance)
    return await _start(
        store, player, "computer", seats, replace(settings, level=level, career=career), chance
    )


async def _start(
    store: Store, player: Player, mode: Mode, seats: Pair[Seat], settings: Settings, chance: random.Random
) -> Game:
    if settings.rated:
        raise Refusal("invalid_request", f"A {mode} game cannot be `rated`.")
    # Under an idempotency key the id must come out the same each time.
    game_id = new_game_id(store) if isinstance(chance, random.SystemRandom) else game_id_from(chance)
    if game_id not in player.live_games:
        terms.require_room_for_a_game(player)
    game = await start_game(store, Setup(game_id, mode, seats, settings, store.time.now_ms()))
    if (game.setup.settings, [seat.id for seat in game.setup.seats]) != (
        settings,
        [seat.id for seat in seats],
    ):
        raise terms.key_reused()
    return game
