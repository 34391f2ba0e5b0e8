"""Asking for a random opponent."""

from dataclasses import dataclass

from clocks import TimeControl, speed_of
from fair_play.conduct import require_cooled_down
from games.entries import ChatAudience, Settings, Visibility
from games.errors import Refusal
from games.game import Game
from games.house_rules import HouseRules
from matchmaking.audience import within_limits
from matchmaking.meeting import is_barred_by_ban, require_may_play
from matchmaking.start import Starter
from store.fair_play.conducts import Conducts
from store.lobby.seeks import Lobby, Seek
from store.players.bans import Bans
from store.players.histories import Histories
from store.players.memberships import spelt
from store.players.records import Player, Players
from store.transport.time import TimeBase


@dataclass(frozen=True)
class Seeks:
    _time: TimeBase
    _players: Players
    _bans: Bans
    _conducts: Conducts
    _histories: Histories
    _lobby: Lobby
    _house_rules: HouseRules
    _starter: Starter

    async def place(
        self,
        player: Player,
        control: TimeControl,
        holder: str,
        *,
        rated: bool,
        accepts_bots: bool,
        visibility: Visibility = "unlisted",
        chat: ChatAudience = "players",
    ) -> str | None:
        """Places or repeats the player's only seek. If they are in a random game, returns its id instead."""
        # A game of days cannot be sought: a seek lasts only while its player waits, and allows them only
        # one random game at a time.
        if control.days:
            raise Refusal(
                "no_such_pool",
                "`time_control`: for days a move, open a room or send a challenge.",
                field="time_control",
            )
        wanted = within_limits(
            Settings(control, rated, visibility=visibility, chat=chat), [player], self._house_rules
        )
        if is_barred_by_ban(player, wanted):
            await self._bans.require_none(player.id, "rated")  # The ban's own refusal gives its reason.
        require_may_play(player, wanted, self._house_rules)
        now_ms, conduct = self._time.now_ms(), await self._conducts.of(player.id)
        # A cooling player's standing seek is cancelled. If it has been paired already, they still get that game.
        if conduct.cooled_until_ms > now_ms and (live_game_id := await self.cancel(player.id)):
            return live_game_id
        require_cooled_down(conduct, now_ms)
        seat = player.seat(speed_of(control), rated=rated)
        pool = f"{control} {'rated' if rated else 'casual'}"
        finished_game_id = ""
        while True:
            # The player is read again, since their last game may have been discounted just now.
            if player.live_games or finished_game_id:
                player = await self._players.find(player.id) or player
            times = (now_ms, now_ms, player.parted_from, player.parted_ms)
            seek = Seek(
                seat,
                pool,
                control,
                rated,
                accepts_bots,
                player.white_surplus,
                holder,
                *times,
                wanted.visibility,
                wanted.chat,
                spelt(player.membership.closed_groups),
            )
            if not (game_id := await self._lobby.place_seek(seek, finished_game_id)):
                return None
            if game := await self._starter.find_or_start(game_id):
                if game.outcome is None:
                    return game_id
                await self.discount_if_unplayed(game)  # The scorekeeper may not have done this yet.
            finished_game_id = game_id

    async def discount_if_unplayed(self, game: Game) -> None:
        """Takes an unplayed random game out of its players' balance of colours, and notes their parting."""
        if not game.was_played:
            for player_id in game.account_ids:
                await self._histories.discount(player_id, game)

    async def cancel(self, player_id: str, holder: str | None = None) -> str | None:
        """Cancels the seek. Returns the id of the player's live random game, if it was too late for that."""
        game_id = await self._lobby.cancel_seek(player_id, holder)
        return game_id if game_id and await self.is_live(game_id) else None

    async def is_live(self, game_id: str) -> bool:
        """Asks the game itself, since the lobby learns of an ending only once the game is settled."""
        game = await self._starter.find_or_start(game_id)
        return game is not None and game.outcome is None
