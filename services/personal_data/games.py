"""A player's games, in Redis and in the archive.

A deleted player's seat becomes anonymous, and a merged guest's seat passes to their account.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from games import commands
from games.anonymity import with_seat_given
from games.errors import NoSuchGame, Refusal
from games.game import Game
from games.policy import policy_of
from games.rated_games import is_a_step, summary_of, without_step
from games.view_types import GameView
from games.views import game_view
from matchmaking.meeting import groups_let_meet
from matchmaking.seeks import Seeks
from services.personal_data.holding import NotYet
from services.personal_data.tournaments import PlayersTournaments
from services.players.ratings import Ratings
from store.archiving.finished import FinishedGames
from store.errors import ArchiveUnavailable
from store.games.commit_loop import Games
from store.games.records import Records
from store.lobby.seeks import Lobby
from store.players.histories import Histories, entry_of, game_id_in
from store.players.memberships import Memberships
from store.players.merges import Merges
from store.players.records import Player, Players
from store.players.reports import Report, Reports
from store.transport.time import TimeBase

_GAMES_A_PASS = 100


@dataclass(frozen=True)
class PlayersGames:
    _time: TimeBase
    _records: Records
    _games: Games
    _players: Players
    _memberships: Memberships
    _reports: Reports
    _merges: Merges
    _histories: Histories
    _finished: FinishedGames
    _lobby: Lobby
    _seeks: Seeks
    _players_tournaments: PlayersTournaments
    _ratings: Ratings

    async def leave_all_games(self, player_id: str) -> None:
        """Cancels the player's seek, withdraws them from their tournaments, and resigns their live games."""
        await self._players_tournaments.withdraw_from_all(player_id)
        just_paired = await self._seeks.cancel(player_id)
        for game_id in {*await self._histories.live(player_id), *filter(None, [just_paired])}:
            await self._resign(game_id, player_id)

    async def forget(self, player_id: str) -> None:
        reports = await self._reports.open_naming(player_id)
        await self._take_out_of_games(player_id, partial(self._make_anonymous, player_id, reports))

    async def hand_over(self, guest: Player, account: Player) -> None:
        # Unsettled games are passed first, since the guest's settled rated games must wait for them.
        for game_id in await self._histories.live(guest.id):
            await self._pass_game(guest.id, account, game_id)
        await self._take_out_of_games(guest.id, partial(self._pass_game, guest.id, account))

    async def would_show_a_member(self, game: Game, guest_id: str, account: Player) -> bool:
        """Whether giving the guest's seat to the account would show a member of a closed group to an outsider."""
        if not (own := account.membership.closed_groups):
            return False
        opponents = await self._memberships.of([one for one in game.account_ids if one != guest_id])
        return not all(groups_let_meet(own, opponent.closed_groups) for opponent in opponents)

    async def export(self, player: Player) -> AsyncIterator[GameView]:
        await self._finished.require_listable(player.id)
        return (
            game_view(game, self._time.now_ms(), player.id)
            async for game in self._finished.of_player(player.id)
        )

    async def _take_out_of_games(self, player_id: str, take_out: Callable[[str], Awaitable[bool]]) -> None:
        """Calls `take_out` for a batch of the player's games, and raises NotYet while any game is left.

        `take_out` is given a game's id, and returns False if that game must wait.
        """
        for entry in await self._histories.page(player_id, None, _GAMES_A_PASS):
            if await take_out(game_id_in(entry)):
                await self._histories.forget(player_id, entry)
        if await self._histories.oldest(player_id) is not None:
            raise NotYet
        try:
            if not await self._finished.change_archived(player_id, _GAMES_A_PASS, take_out):
                raise NotYet
        except ArchiveUnavailable:
            # If none of the player's games has left Redis, their rows in the archive are only copies, which
            # are replaced when the database is back.
            if (await self._histories.handovers(player_id)).count:
                raise

    async def _resign(self, game_id: str, player_id: str) -> None:
        game = await self._games.find(game_id)
        if game is None or game.outcome is not None:
            return
        with contextlib.suppress(Refusal):  # The game has ended meanwhile.
            await self._games.commit(
                game_id, commands.Resign(player_id, game.side_of(player_id)), self._time.now_ms()
            )

    async def _make_anonymous(self, player_id: str, open_reports: Sequence[Report], game_id: str) -> bool:
        await self._resign(game_id, player_id)
        if (game := await self._games.find(game_id)) is None:
            return True
        for report in open_reports:
            await self._reports.keep_chat(report, game)
        # The game is counted before it becomes anonymous, since a scorekeeper of format 3 cannot read the
        # `hidden_strength` of an anonymous seat.
        if not game.settled:
            await self._ratings.count_game(game)
        # The lobby frees the player now, since settling cannot tell whose an anonymous seat was.
        if policy_of(game.setup).from_the_lobby:
            await self._lobby.free(game_id, [player_id])
        return await self._finished.anonymise(game_id, player_id)

    async def _pass_game(self, guest_id: str, account: Player, game_id: str) -> bool:
        """Gives the guest's seat in one game to the account. Returns False if the game must wait."""
        unsettled = await self._histories.live(guest_id)
        try:
            game, waiting = await self._records.load(game_id)
        except NoSuchGame:
            await self._histories.leave(guest_id, game_id)
            return True
        if game.find_side(guest_id) is not None:
            # The seat cannot change while a queued command names the guest, nor while the scorekeeper is
            # counting the guest's result.
            if waiting or (game.outcome is not None and (game_id in unsettled or not game.settled)):
                return False
            # If the account played against this guest, it must not get both seats. Nor may an outsider learn who
            # the guest was.
            if game.find_side(account.id) is not None or await self.would_show_a_member(
                game, guest_id, account
            ):
                return game.outcome is not None and await self._finished.anonymise(game_id, guest_id)
            is_counted = game.settled and is_a_step(summary_of(game))
            # The guest's rating passes with this game, so the game waits while others may change that rating.
            if is_counted and unsettled:
                return False
            # The account's history gets the game before the seat changes, or the archive could take the game
            # before it is listed there.
            if game.settled:
                await self._merges.add_settled_game(account.id, game)
            drops_step = is_counted and await self._ratings.stays_behind(game, guest_id, account.id)
            give_seat = partial(_with_new_seat, game, guest_id, account, drops_step)
            if not await self._finished.rewrite(game_id, give_seat):
                return False
            game = await self._games.get(game_id)
        if game.find_side(account.id) is not None:
            await self._enter(guest_id, account.id, game)
        await self._histories.leave(guest_id, game_id)
        return True

    async def _enter(self, guest_id: str, account_id: str, game: Game) -> None:
        if not game.settled:
            await self._histories.enter(account_id, game)
        if game.outcome is None and policy_of(game.setup).from_the_lobby:
            await self._merges.mark_busy(account_id, game.id)
        await self._lobby.free(game.id, [guest_id])
        if game.rematch_offer is not None:
            await self._players.note_rematch_offer(account_id, game.id)
        # If the account has been deleted meanwhile, its erasure may have missed this game.
        if await self._players.find(account_id) is None:
            await self._finished.anonymise(game.id, account_id)
            await self._histories.forget(account_id, entry_of(game))


def _with_new_seat(seen: Game, guest_id: str, account: Player, drops_step: bool, game: Game) -> Game:
    """Gives the seat to the account, unless the game's result or settlement has changed since `seen`."""
    if (game.outcome, game.settled) != (seen.outcome, seen.settled):
        return game
    if drops_step and (side := game.find_side(guest_id)) is not None:
        game = without_step(game, side)
    return with_seat_given(game, guest_id, account.id, account.name)
