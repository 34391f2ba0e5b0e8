"""Updates the ratings that a release before format 4 stored, after an upgrade or a restore."""

from dataclasses import dataclass

from services.players.replays import Replays
from store.fleet.continuity import restore_is_unfinished
from store.fleet.formats import Formats, Newest
from store.players.leaderboards import everybody_listed
from store.players.records import Players
from store.players.standings import Standings, Upgrade
from store.transport.database import Database

UPGRADE_CHECK_INTERVAL_S = 2.0


@dataclass(frozen=True)
class RatingUpgrade:
    _database: Database
    _formats: Formats
    _players: Players
    _standings: Standings
    _replays: Replays

    async def upgrade_ratings(self) -> None:
        """Rebuilds the leaderboards, and replays the games that an older release corrected.

        Each part is noted once it is done, and is safe to repeat until then.
        """
        is_alone = self._formats.allows(Newest.RATING_LEDGERS)  # No process of an older release is left.
        done = await self._standings.upgrades_done()
        if "mended" in done or await restore_is_unfinished(self._database):
            return
        # Older releases do not keep the leaderboard of established ratings up to date, so it is built again
        # once the last of their processes has gone.
        ranking: Upgrade = "ranked" if is_alone else "ranked beside older releases"
        if ranking not in done:
            async for player_id, category in everybody_listed(self._database):
                player = await self._players.find(player_id)
                await self._players.rank_in(
                    player_id, category, player.ratings.get(category) if player else None
                )
            await self._standings.note_upgrade(ranking)
        if is_alone:
            async for player_id, game_id in self._standings.corrected_by_difference():
                await self._replays.replay_from(player_id, game_id)
                await self._standings.forget_difference(player_id, game_id)
            await self._standings.note_upgrade("mended")
