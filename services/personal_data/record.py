"""A player's presence and own record, which holds their name, ratings, preferences, career and puzzles."""

from dataclasses import dataclass
from datetime import timedelta

from services.personal_data.export_types import ExportedPlayer, ExportedRating
from services.players.ratings import Ratings
from services.puzzles import solved
from services.puzzles.daily import has_solved, joined_runs, solved_days, utc_day
from store.fleet.presence import Presence
from store.players.merges import Merges
from store.players.named_players import NamedPlayers
from store.players.records import Player, Players
from store.transport.time import TimeBase


@dataclass(frozen=True)
class PlayersRecord:
    _time: TimeBase
    _presence: Presence
    _players: Players
    _merges: Merges
    _named_players: NamedPlayers
    _ratings: Ratings

    async def hand_over(self, guest: Player, account: Player) -> None:
        guest = await self._players.find(guest.id) or guest  # Their games may have been settled meanwhile.
        await self.hand_over_progress(guest, account)
        await self._merges.add_preferences(account.id, guest)
        await self._ratings.pass_ratings(guest, account.id)

    async def hand_over_progress(self, guest: Player, heir: Player) -> None:
        players, account_id = self._players, heir.id
        if (account := await players.find(account_id)) is None:
            return
        for level in set(guest.levels_beaten) - set(account.levels_beaten):
            await players.record_level_beaten(account_id, level)
        # The solved days are joined first, since joining two runs with a gap keeps only the later run.
        stored: bytes | None = account.puzzles_solved
        while stored is not None:
            joined = solved.union(stored, solved_days(guest), solved_days(account))
            stored = await players.swap_puzzles_solved(account_id, stored, joined)
        if (days := joined_runs(guest.puzzle_days, account.puzzle_days)) and days != account.puzzle_days:
            await players.record_puzzle_days(account_id, *days)
        # A puzzle does not count as given up if either of the two players has solved it.
        given_up = max(guest.puzzle_given_up, account.puzzle_given_up)
        given_up = 0 if days and given_up == days[1] else given_up
        if given_up != account.puzzle_given_up:
            await players.record_puzzle_given_up(account_id, given_up)

    async def forget_presence(self, player_id: str) -> None:
        await self._presence.forget(player_id)
        await self._named_players.unlist_bot(player_id)

    async def export(self, player: Player) -> ExportedPlayer:
        today = utc_day(self._time.now_ms())
        days = (today - timedelta(days=back) for back in range(solved.DAYS_KEPT))
        return ExportedPlayer(
            id=player.id,
            name=player.name,
            bot=player.kind == "bot",
            guest=player.is_guest,
            created_at=player.created_ms,
            ratings={
                speed: ExportedRating(held.rating, held.deviation, held.volatility, held.games)
                for speed, held in player.ratings.items()
            },
            levels_beaten=list(player.levels_beaten),
            puzzles_solved=[day for day in days if has_solved(player, day)],
            wants_chat=player.wants_chat,
            visibility=player.visibility,
            chat_audience=player.chat_audience,
        )
