"""Asking for a random opponent."""

from dataclasses import dataclass

from clocks import TimeControl, speed_of
from games.entries import ChatAudience, Settings, Visibility
from games.errors import Refusal
from games.game import Game
from games.house_rules import HouseRules
from matchmaking.game_settings import require_may_play
from matchmaking.start import Starter
from store.lobby.seeks import Lobby, Seek
from store.players.histories import Histories
from store.players.records import Player, Players
from store.transport.time import TimeBase


@dataclass(frozen=True)
class Seeks:
    _time: TimeBase
    _players: Players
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
        """Places or repeats the player's one seek. Returns their live random game instead, if they have one."""
        if control.days:  # a seek lasts only while its player waits, and allows them one game at a time
            raise Refusal(
                "invalid_request", "`time_control`: for days a move, open a room or send a challenge."
            )
        wanted = Settings(control, rated, visibility=visibility, chat=chat)
        require_may_play(player, wanted, self._house_rules)
        now_ms = self._time.now_ms()
        seat, pool = (
            player.seat(speed_of(control), rated=rated),
            f"{control} {'rated' if rated else 'casual'}",
        )
        finished_game_id = ""
        while True:
            if player.live_games or finished_game_id:  # their last game may have been discounted just now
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
                visibility,
                chat,
            )
            if not (game_id := await self._lobby.place_seek(seek, finished_game_id)):
                return None
            if game := await self._starter.find_or_start(game_id):
                if game.outcome is None:
                    return game_id
                await self.discount_if_unplayed(game)  # the scorekeeper may be behind
            finished_game_id = game_id

    async def discount_if_unplayed(self, game: Game) -> None:
        """A random game that ended unplayed is no turn with a colour, and its players next meet somebody else."""
        if not game.was_played:
            for player_id in game.account_ids:
                await self._histories.discount(player_id, game)

    async def cancel(self, player_id: str, holder: str | None = None) -> str | None:
        """Returns the player's live random game, if the cancellation came too late."""
        game_id = await self._lobby.cancel_seek(player_id, holder)
        return game_id if game_id and await self.is_live(game_id) else None

    async def is_live(self, game_id: str) -> bool:
        """Asks the game itself, since the lobby learns of an ending only once the game is settled."""
        game = await self._starter.find_or_start(game_id)
        return game is not None and game.outcome is None
