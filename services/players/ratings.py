"""Counting a finished game in its players' ratings."""

from dataclasses import dataclass
from functools import partial

from clocks import Pair
from games import commands
from games.entries import RatingStep
from games.game import Game
from games.rated_games import is_a_step, rated_game, summary_of, with_step
from games.rating_categories import RATING_CATEGORIES, RatingCategory, category_of
from games.rerating import UNNUMBERED, Result, counted
from runtime.errors import Unavailable
from services.players.replays import Replays
from store.archiving.finished import FinishedGames
from store.fleet.formats import FORMAT, Formats, Newest
from store.players.histories import Histories
from store.players.merges import Merges
from store.players.records import Player, Players
from store.players.standings import Count, Standings
from store.transport.time import TimeBase


@dataclass(frozen=True)
class Ratings:
    _time: TimeBase
    _formats: Formats
    _players: Players
    _standings: Standings
    _merges: Merges
    _histories: Histories
    _finished: FinishedGames
    _replays: Replays

    async def settlement_of(self, game: Game) -> commands.Settle:
        """Brings the players' ratings up to date with the game, and returns the command that records that."""
        counts = await self.count_game(game)
        if not game.setup.settings.rated or not is_a_step(summary_of(game)):
            return commands.Settle(None, corrections=game.corrections)
        if game.corrections:
            if not self._formats.allows(Newest.RATED_CORRECTIONS):
                raise Unavailable(f"a corrected rated game waits for the upgrade to stored format {FORMAT}")
            for player_id in game.account_ids:
                if not game.settled:
                    # An archived game's row is replaced only after the game is settled. Until then a rating
                    # history reads the game itself, provided that the player's history in Redis lists it.
                    await self._merges.add_settled_game(player_id, game)
                await self._replays.replay_from(player_id, game.id)
        has_score = game.outcome is not None and game.outcome.score is not None
        white, black = (count.change if isinstance(count, RatingStep) else count or 0 for count in counts)
        changes = (white, black) if has_score else None
        if game.corrections:  # The replays above have already written the rating steps into the game.
            return commands.Settle(changes, (None, None), game.corrections)
        ratings = await self._rating_after(game, 0, counts[0]), await self._rating_after(game, 1, counts[1])
        first, second = (count if isinstance(count, RatingStep) else None for count in counts)
        return commands.Settle(
            changes, changes and ratings, steps=(first, second) if first or second else None
        )

    async def count_game(self, game: Game) -> Pair[Count | None]:
        """Adds the game to each player's rating once, however often this is called. It needs no database."""
        for player_id in game.account_ids:
            await self._histories.enter(player_id, game)  # The game's announcement may not have run yet.
        is_rated = game.setup.settings.rated
        if not is_rated or game.outcome is None or not is_a_step(summary := summary_of(game)):
            return None, None
        white, black = [await self._count(game, side, rated_game(summary, side).result) for side in (0, 1)]
        for seat, count in zip(game.setup.seats, (white, black), strict=True):
            if summary.last_settled is not None and isinstance(count, RatingStep):
                # After a restore a player's record may be older than the game, which then takes a new step.
                await self._finished.rewrite(game.id, partial(with_step, player_id=seat.id, step=count))
        return white, black

    async def stays_behind(self, game: Game, guest_id: str, account_id: str) -> bool:
        """Returns whether a guest's settled rated game stays out of the account's rating, and notes if so.

        The guest's rating passes to the account before the first of its games does, so the guest must have no
        game left to count.
        """
        category = category_of(game.setup.settings)
        if self._formats.allows(Newest.RATING_LEDGERS):
            comes_along = await self._inherit(guest_id, account_id, category)
        else:
            # The rating is not passed on yet. An older release may continue this merge, and would take a
            # rating that was passed early for the account's own.
            account = await self._standings.find(account_id, category)
            comes_along = account is None or account.standing.rating is None
        if not comes_along:
            await self._standings.disown(account_id, game.id)
        return not comes_along

    async def pass_ratings(self, guest: Player, account_id: str) -> None:
        """Gives the account each of the guest's ratings that it lacks, after all the games have passed."""
        inherited = [one for one in RATING_CATEGORIES if await self._inherit(guest.id, account_id, one)]
        if inherited and self._formats.allows(Newest.RATING_LEDGERS):
            # A correction during the merge saw only some of the games, so corrected games are replayed now.
            async for game in self._finished.of_player(account_id):
                if game.setup.created_ms < guest.created_ms:
                    break
                if game.corrections and game.setup.settings.rated and is_a_step(summary_of(game)):
                    await self._replays.replay_from(account_id, game.id)

    async def _inherit(self, guest_id: str, account_id: str, category: RatingCategory) -> bool:
        """Gives the account the guest's rating, unless the account has begun a rating of its own.

        Returns whether the account has the guest's rating. That answer never changes, since an account keeps
        a step in its rating even if the step's game is voided.
        """
        # The guest is read first, since their record is deleted only after the account has inherited.
        guest = await self._standings.find(guest_id, category)
        while account := await self._standings.find(account_id, category):
            if account.inherited_from is not None:
                return account.inherited_from == guest_id
            has_own = account.standing.rating is not None or account.standing.ledger.last_number != UNNUMBERED
            if has_own or guest is None or not any(guest.stored):
                break
            if await self._standings.inherit(account, guest):
                return True
        return False

    async def _count(self, game: Game, side: int, result: Result) -> Count | None:
        """Counts the game in one side's rating, unless it is counted already, and returns that count.

        Returns None if the player is deleted, if the game was settled long ago, or if it belongs to an
        earlier record of theirs that Redis has lost.
        """
        seat, category = game.setup.seats[side], category_of(game.setup.settings)
        while seat.is_account and (held := await self._standings.find(seat.id, category, game.id)):
            if game.id not in held.unsettled or held.unsettled[game.id] is not None:
                return held.unsettled.get(game.id)
            if game.corrections and result.finished_ms < held.standing.ledger.since_ms:
                return None
            if not held.keeps_ledger and (game.corrections or result.score is None):
                return None  # An older release would misread the count of a corrected or void game.
            standing, step = counted(held.standing, result, self._time.now_ms())
            if (count := await self._standings.count(held, standing, game.id, step)) is not None:
                return count
        return None

    async def _rating_after(self, game: Game, side: int, count: Count | None) -> int | None:
        if not isinstance(count, int):
            return count.rating if count else None
        # Before format 4 a count holds only the change, so the player's present rating stands in.
        player = await self._players.find(game.setup.seats[side].id)
        return player.seat(category_of(game.setup.settings), rated=False).rating if player else None
