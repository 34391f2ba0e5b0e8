"""Applying the draw offers, resignations and rematches that wait in a game's queue."""

import contextlib
import random
from dataclasses import dataclass
from functools import partial

from games import entries
from games.errors import Refusal
from games.game import Game, Step
from games.house_rules import HouseRules
from games.log import advance_all
from games.policy import policy_of
from matchmaking.audience import narrowed_for_rematch
from matchmaking.game_settings import for_rematch
from matchmaking.meeting import MAX_LIVE_GAMES, Meetings, may_play
from matchmaking.seeks import Seeks
from matchmaking.start import Starter
from runtime.errors import Unavailable
from store.games.commit_loop import Games, OfferLapsed
from store.lobby.seeks import Lobby
from store.players.histories import Histories
from store.players.records import REMATCH_OFFERED, Player, PlayerNotice, Players


@dataclass(frozen=True)
class Offers:
    _games: Games
    _players: Players
    _meetings: Meetings
    _histories: Histories
    _lobby: Lobby
    _house_rules: HouseRules
    _starter: Starter
    _seeks: Seeks

    async def apply_waiting(self, game_id: str) -> None:
        offered_to: list[str] = []
        await self._games.drain(game_id, partial(self._prepare, offered_to))
        for player_id in offered_to:
            with contextlib.suppress(Unavailable):  # The player's next socket is told after its `hello`.
                await self._players.notify(player_id, PlayerNotice(REMATCH_OFFERED, game_id))

    async def _prepare(self, offered_to: list[str], steps: list[Step]) -> list[Step]:
        """Does what a rematch command needs outside its game, before the command's steps are stored.

        The command is still first in its queue, so after a crash here it is only applied again.
        """
        if not steps:
            return steps
        game, entry = steps[0].before, steps[0].entry
        if isinstance(entry, entries.RematchOffered):
            for player_id in game.account_ids:
                await self._players.note_rematch_offer(player_id, game.id)
            offered_to.append(game.setup.seats[1 - entry.by].id)
        elif isinstance(entry, entries.RematchStarted) and not await self._start_rematch(game, entry.game_id):
            raise OfferLapsed(
                advance_all(game, entries.RematchLapsed(entry.after_ms, game.rematch_offer or 0))
            )
        return steps

    async def _start_rematch(self, game: Game, game_id: str) -> bool:
        """Starts the rematch before anybody hears its id. Returns False if a player cannot take part."""
        if await self._starter.find_or_start(game_id):
            return True
        old = game.setup
        white, black = [await self._player_again(seat, old.settings) for seat in reversed(old.seats)]
        if white is None or black is None or (mode := policy_of(old).rematch_mode) is None:
            return False
        record = partial(self._reserve, game.account_ids) if policy_of(old).from_the_lobby else None
        players = [one for one in (white, black) if isinstance(one, Player)]
        settings = narrowed_for_rematch(for_rematch(game, random.SystemRandom()), players, self._house_rules)
        try:
            rematch = await self._starter.start_between(
                white, black, settings, mode, game_id=game_id, rematch_of=game, record=record
            )
        except Refusal:
            return False
        return rematch is not None

    async def _reserve(self, player_ids: list[str], setup: entries.Setup) -> bool:
        """Marks both players as busy in the lobby. Returns False if either is in another live lobby game."""
        while other_game_id := await self._lobby.reserve(setup):
            if await self._seeks.is_live(other_game_id):
                return False
            await self._lobby.free(other_game_id, player_ids)
        return True

    async def _player_again(
        self, seat: entries.Seat, settings: entries.Settings
    ) -> Player | entries.Seat | None:
        if seat.kind == "computer":
            return seat
        player = await self._meetings.find_playable(seat.id)
        if player is None or len(await self._histories.live(seat.id)) > MAX_LIVE_GAMES:
            return None
        return player if may_play(player, settings, self._house_rules) else None
