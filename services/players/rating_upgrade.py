"""Bringing the ratings that a release before format 4 stored up to date, after an upgrade or a restore."""

from services.players.replays import replay_from
from store.backup.backup import restore_is_unfinished
from store.keys import LOBBY, Key
from store.leaderboards import everybody_listed
from store.standings import LEDGER_FORMAT
from store.store import Store

UPGRADE_CHECK_INTERVAL_S = 2.0


async def upgrade_ratings(store: Store) -> None:
    """Each part is done once, and is safe to repeat."""
    database, key = store.database, store.database.keys.lobby(Key.RATINGS_UPGRADED)
    stored_format = min(store.formats.writable, LEDGER_FORMAT)
    ranked_in_format, is_mended = await database.call(LOBBY, "HMGET", key, "ranked", "mended")
    if is_mended or await restore_is_unfinished(store):
        return
    # Older releases keep no board of the established ratings, so it is made again once the last of them is gone.
    if int(ranked_in_format or 0) < stored_format:
        async for player_id, category in everybody_listed(database):
            player = await store.players.find(player_id)
            await store.players.rank_in(player_id, category, player and player.ratings.get(category))
        await database.call(LOBBY, "HSET", key, "ranked", stored_format)
    if stored_format == LEDGER_FORMAT:
        async for player_id, game_id in store.standings.corrected_by_difference():
            await replay_from(store, player_id, game_id)
            await store.standings.forget_difference(player_id, game_id)
        await database.call(LOBBY, "HSET", key, "mended", 1)
