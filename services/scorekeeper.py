"""The scorekeeper role: settles finished games. Every step is safe to repeat, and counts once."""

from functools import partial

from clocks import speed_of
from games import commands
from games.game import Game
from games.ratings import CENTRE, MAX_DEVIATION, Encounter, Rating, after_period
from services.players.erasure import erase_some
from store.histories import entry_of, game_id_in
from store.store import Store


def run_scorekeeper(store: Store, retention_ms: int | None) -> None:
    store.work_on("settle", partial(settle, store, retention_ms))
    store.work_on("erase", partial(erase_some, store), concurrency=4)


async def settle(store: Store, retention_ms: int | None, game_id: str) -> None:
    game = await store.games.load(game_id)
    if game.outcome is None:
        return  # a failover took the ending away
    # Also for a settled game: after a restore or a failover, its players' records may be older than it.
    for player_id in game.account_ids:
        await store.histories.enter(player_id, game)  # in case its announcement is still to come
    score = game.outcome.score if game.setup.settings.rated else None
    changes = score and (await _rate(store, game, 0, score[0]), await _rate(store, game, 1, score[1]))
    await _advance_career(store, game)
    game, _ = await store.games.commit(game_id, commands.Settle(changes), store.time.now_ms())
    if game.setup.mode == "random":
        await store.lobby.free(game_id, game.account_ids)
    for player_id in game.account_ids:
        await store.histories.leave(player_id, game_id)
        await store.presence.forget_if_away(player_id)
        if retention_ms is not None:
            await _forget_expired_games(store, player_id, entry_of(game))
    while not await store.records.rewrite(game, game, retention_ms):
        game = await store.games.load(game_id)


async def _rate(store: Store, game: Game, side: int, score: float) -> int:
    seat, opponent = game.setup.seats[side], game.setup.seats[1 - side]
    speed = speed_of(game.setup.settings.time_control)
    encounter = Encounter(opponent.rating or CENTRE, opponent.deviation or MAX_DEVIATION, score)
    while seat.is_account and (player := await store.players.find(seat.id)):
        old = player.ratings.get(speed)
        new = after_period(old or Rating(), [encounter], game.at_ms)
        if (change := await store.players.rate(seat.id, game.id, speed, old, new)) is not None:
            return change
    return 0


async def _advance_career(store: Store, game: Game) -> None:
    settings, winner = game.setup.settings, game.outcome.winner if game.outcome else None
    if settings.career and settings.level and winner is not None and game.setup.seats[winner].is_account:
        await store.players.record_level_beaten(game.setup.seats[winner].id, settings.level)


async def _forget_expired_games(store: Store, player_id: str, newest: str) -> None:
    """Two for each game added, so that a history shrinks to the games that are kept."""
    for _ in range(2):
        oldest = await store.histories.oldest(player_id)
        if oldest is None or oldest == newest or await store.games.find(game_id_in(oldest)):
            return
        await store.histories.forget(player_id, oldest)
