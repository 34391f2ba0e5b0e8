"""The scorekeeper role: settles finished games. Every step is safe to repeat, and counts once."""

from functools import partial

from games.game import Game
from games.policy import policy_of
from matchmaking.seeks import discount_if_unplayed
from services.actions.bans import follow_up_ban
from services.personal_data.erasure import erase_some
from services.personal_data.merging import merge_some
from services.players.rating_upgrade import UPGRADE_CHECK_INTERVAL_S, upgrade_ratings
from services.players.ratings import settlement_of
from store.store import Store


def run_scorekeeper(store: Store) -> None:
    store.work_on("settle", partial(settle, store))
    store.work_on("erase", partial(erase_some, store), concurrency=4)
    store.work_on("merge", partial(merge_some, store), concurrency=4)
    store.work_on("ban", partial(follow_up_ban, store), concurrency=4)
    store.tasks.every(UPGRADE_CHECK_INTERVAL_S, partial(upgrade_ratings, store))


async def settle(store: Store, game_id: str) -> None:
    game = await store.games.get(game_id)
    if game.outcome is None:
        return  # a failover took the ending away
    await store.public_games.leave(game)
    # Also for a settled game: after a restore or a failover, its players' records may be older than it.
    settlement = await settlement_of(store, game)
    await _advance_career(store, game)
    game, _ = await store.games.commit(game_id, settlement, store.time.now_ms())
    if policy_of(game.setup).from_the_lobby:
        await discount_if_unplayed(store, game)
        await store.lobby.free(game_id, game.account_ids)
    for player_id in game.account_ids:
        await store.histories.leave(player_id, game_id)
        await store.presence.forget_if_away(player_id)
    await store.finished.keep(game)


async def _advance_career(store: Store, game: Game) -> None:
    settings, winner = game.setup.settings, game.outcome.winner if game.outcome else None
    if settings.career and settings.level and winner is not None and game.setup.seats[winner].is_account:
        await store.players.record_level_beaten(game.setup.seats[winner].id, settings.level)
