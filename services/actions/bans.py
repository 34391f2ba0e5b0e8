"""Banning a player, from everything, from chat or from rated play. Each step is safe to repeat."""

import asyncio
from dataclasses import dataclass

import structlog

from games.anonymity import NOBODY
from games.errors import Refusal
from matchmaking.seeks import Seeks
from matchmaking.withdrawals import Withdrawals
from runtime.tasks import Tasks
from services.personal_data.games import PlayersGames
from services.players.names import optional_text
from services.players.tokens import require_player_id
from store.app_events.types.safety import BanScope
from store.fleet.formats import Formats, Newest
from store.players.bans import Ban, Bans
from store.players.records import Players
from store.transport.time import TimeBase

MAX_REASON_CHARACTERS = 500
LATEST_END_MS = 32_503_680_000_000  # the year 3000
_RESIGN_PATIENCE_S = 15

log = structlog.get_logger()


@dataclass(frozen=True)
class Banning:
    _time: TimeBase
    _formats: Formats
    _players: Players
    _tasks: Tasks
    _bans: Bans
    _seeks: Seeks
    _withdrawals: Withdrawals
    _players_games: PlayersGames

    async def set_ban(
        self,
        player_id: str,
        scope: BanScope = "all",
        reason: str | None = None,
        until_ms: int | None = None,
        moderator: str | None = None,
    ) -> Ban:
        """Bans the player, in place of any earlier ban. The id need not have an account. Raises Refusal."""
        now_ms = self._time.now_ms()
        require_player_id(player_id)
        if player_id == NOBODY.id and await self._players.find(player_id) is None:
            raise Refusal("no_such_player", "That id stands for every deleted player, and is nobody's.")
        if scope == "rated":
            self._formats.require(Newest.FAIR_PLAY)
        if until_ms is not None and not now_ms < until_ms <= LATEST_END_MS:
            raise Refusal(
                "time_out_of_range",
                f"`until` must be a time to come, in Unix milliseconds. It is now {now_ms}.",
                field="until",
            )
        reason = optional_text(reason, "reason", MAX_REASON_CHARACTERS)
        ban = Ban(player_id, scope, reason, until_ms, moderator=moderator)
        await self._players.ban(ban)
        try:
            await asyncio.wait_for(self._enforce(player_id, ban), _RESIGN_PATIENCE_S)
        except TimeoutError:
            raise Refusal(
                "unavailable",
                f"{player_id} is banned, but a game of theirs waits for a game service to rule on its clock:"
                " it is resigned once the server runs",
            ) from None
        return await self._bans.find(player_id) or ban

    async def list_bans(self, after_id: str | None, count: int) -> list[Ban]:
        """Returns a page of bans in the order of their players' ids, including those of older releases."""
        adopting = self._tasks.spawn(self._bans.adopt_flags())
        # The shield keeps the scan going if the caller gives up, so that it need not start again.
        await asyncio.shield(adopting)
        return await self._bans.page(after_id, count)

    async def follow_up_ban(self, player_id: str) -> int | None:
        """Handles `ban` work, which every change to a ban files. Returns when the ban ends.

        The change is logged here, so that the server's log also shows a ban that a command has made.
        """
        ban = await self._bans.find(player_id)
        if ban is not None and ban.has_ended(self._time.now_ms()):
            await self._bans.lift(player_id, only_if_ended=True)  # Lifting files this work again.
            return None
        await self._enforce(player_id, ban)
        if ban is None:
            log.info("player_unbanned", player_id=player_id)
            return None
        log.info(
            "player_banned",
            player_id=player_id,
            scope=ban.scope,
            reason=ban.reason,
            until_ms=ban.until_ms,
            moderator=ban.moderator,
        )
        return ban.until_ms

    async def _enforce(self, player_id: str, ban: Ban | None) -> None:
        if ban is not None and ban.scope == "all":
            await self._withdrawals.withdraw_invitations(player_id)
            await self._players_games.leave_all_games(player_id)
        elif ban is not None and ban.scope == "rated":
            await self._seeks.cancel(player_id)
        elif player := await self._players.find(player_id):
            await self._players.rank(player)
