"""Games that need no second player: two people on one device, or one against the computer.

Without a `game_id`, a game's id is drawn from `chance`.
"""

import random

from msgspec.structs import replace

from clocks import Pair
from engine.levels import LEVELS
from games.entries import Mode, Seat, Settings
from games.errors import Refusal
from games.game import Game
from matchmaking import game_settings, meeting
from matchmaking.start import Starter, game_id_from, seat_for
from services.players.career import unlocked_level
from store.players.records import Player


async def start_local_game(
    starter: Starter, player: Player, settings: Settings, chance: random.Random, *, game_id: str | None
) -> Game:
    seat = seat_for(player, settings)
    seats = game_settings.seated(seat, seat, None, chance)
    return await _start(starter, player, "local", seats, settings, game_id or game_id_from(chance))


async def start_computer_game(
    starter: Starter,
    player: Player,
    settings: Settings,
    side: int | None,
    chance: random.Random,
    *,
    level: int | None,
    career: bool = False,
    game_id: str | None,
) -> Game:
    unlocked = unlocked_level(player)
    if level is None:
        level = unlocked if career else 1
    if not 1 <= level <= len(LEVELS):
        raise Refusal("invalid_field", f"`level` must be from 1 to {len(LEVELS)}.", field="level")
    if career and settings.fen is not None:
        raise Refusal("conflicting_field", "A career game starts from the usual position.", field="fen")
    if career and settings.takebacks:
        raise Refusal("conflicting_field", "A career game cannot have `takebacks`.", field="takebacks")
    if career and level > unlocked:
        raise Refusal("level_locked", f"Level {level} is locked. Your career has reached level {unlocked}.")
    strength = LEVELS[level - 1]
    computer = Seat("computer", f"Computer ({strength.name})", "computer", strength.rating)
    seats = game_settings.seated(seat_for(player, settings), computer, side, chance)
    settings = replace(settings, level=level, career=career)
    return await _start(starter, player, "computer", seats, settings, game_id or game_id_from(chance))


async def _start(
    starter: Starter, player: Player, mode: Mode, seats: Pair[Seat], settings: Settings, game_id: str
) -> Game:
    if settings.rated:
        raise Refusal("cannot_be_rated", f"A {mode} game cannot be `rated`.", field="mode")
    if game_id not in player.live_games:
        meeting.require_room_for_games(player)
    game = await starter.start_between(*seats, settings, mode, game_id=game_id)
    assert game is not None  # Only a start with a `record` can return None.
    if game.setup.settings != settings or [seat.id for seat in game.setup.seats] != [s.id for s in seats]:
        raise game_settings.key_reused()
    return game
