"""Applying the draw offers, resignations and rematches that wait in a game's queue."""

from functools import partial

from clocks import speed_of
from games import entries
from games.game import Game, Step
from games.log import advance_all
from matchmaking.seeks import is_live
from matchmaking.start import start_game, start_recorded
from matchmaking.terms import MAX_LIVE_GAMES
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
        return advance_all(game, entries.RematchLapsed(entry.after_ms, game.rematch_offer or 0))
    return steps


async def _start_rematch(store: Store, game: Game, game_id: str) -> bool:
    """The next game exists before anybody hears its id. False if a player can no longer take part."""
    if await store.games.find(game_id):
        return True
    old = game.setup
    white, black = [await _seat_again(store, seat, old.settings) for seat in reversed(old.seats)]
    if white is None or black is None:
        return False
    score = (game.outcome.score if game.outcome else None) or (0, 0)
    series = (old.series[1] + score[1], old.series[0] + score[0])
    setup = entries.Setup(
        game_id, old.mode, (white, black), old.settings, store.time.now_ms(), old.id, series
    )
    if setup.mode != "random":
        await start_game(store, setup)
        return True
    while other_game_id := await store.lobby.reserve(setup):
        if await is_live(store, other_game_id):
            return False
        await store.lobby.free(other_game_id, game.account_ids)
    await start_recorded(store, game_id, setup)
    return True


async def _seat_again(store: Store, seat: entries.Seat, settings: entries.Settings) -> entries.Seat | None:
    if seat.kind == "computer":
        return seat
    player = await store.players.find(seat.id)
    if player is None or player.banned or len(await store.histories.live(seat.id)) > MAX_LIVE_GAMES:
        return None
    return player.seat(speed_of(settings.time_control), rated=settings.rated)
