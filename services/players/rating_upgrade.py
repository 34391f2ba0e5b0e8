"""Updates the ratings that a release before format 4 stored, after an upgrade or a restore."""

from services.players.replays import replay_from
from store.backup.backup import restore_is_unfinished
from store.players.leaderboards import everybody_listed
from store.players.standings import LEDGER_FORMAT, Upgrade
from store.store import Store

UPGRADE_CHECK_INTERVAL_S = 2.0


async def upgrade_ratings(store: Store) -> None:
    """Each part is done once, and is safe to repeat."""
    is_alone = store.formats.writable >= LEDGER_FORMAT  # no process of an older release is left
    done = await store.standings.upgrades_done()
    if "mended" in done or await restore_is_unfinished(store):
        return
    # Older releases keep no board of the established ratings, so it is made again once the last of them is gone.
    ranking: Upgrade = "ranked" if is_alone else "ranked beside older releases"
    if ranking not in done:
        async for player_id, category in everybody_listed(store.database):
            player = await store.players.find(player_id)
            await store.players.rank_in(player_id, category, player.ratings.get(category) if player else None)
        await store.standings.note_upgrade(ranking)
    if is_alone:
        async for player_id, game_id in store.standings.corrected_by_difference():
            await replay_from(store, player_id, game_id)
            await store.standings.forget_difference(player_id, game_id)
        await store.standings.note_upgrade("mended")
