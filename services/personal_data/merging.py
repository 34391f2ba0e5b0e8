"""A guest signs in, and what they have done passes to their account.

A merge first marks the guest's record with the account. Due work then takes the other steps, each of which
is safe to repeat.
"""

import asyncio
import contextlib
import time
from dataclasses import dataclass

import structlog

from games.errors import Refusal
from runtime.errors import Unavailable
from services.personal_data.erasure import Erasure
from services.personal_data.games import PlayersGames
from services.personal_data.holding import Holdings, NoStep, NotYet
from store.games.commit_loop import Games
from store.players.merges import Merges
from store.players.records import Player, Players
from store.transport.time import TimeBase

MAX_MERGES = 100  # An account's record names every guest merged into it, so their number is bounded.
_PAUSE_MS = 100
_REQUEST_PATIENCE_S = 2.0

log = structlog.get_logger()


@dataclass(frozen=True)
class Merging:
    _time: TimeBase
    _games: Games
    _players: Players
    _merges: Merges
    _players_games: PlayersGames
    _holdings: Holdings
    _erasure: Erasure

    async def begin_merge(self, guest: Player, account: Player) -> None:
        """Marks the guest as merged. The caller must have checked both players' tokens. Raises Refusal."""
        if account.is_guest or account.kind == "bot":
            raise Refusal("account_required", "Send this with the token of a person's account.")
        if len(account.merged_guests) >= MAX_MERGES:
            raise Refusal(
                "too_many_merges", f"An account takes in at most {MAX_MERGES} guests.", limit=MAX_MERGES
            )
        if guest.kind == "bot":
            raise Refusal("guest_is_bot", "A bot's games cannot pass to a person.")
        for game_id in guest.live_games:
            if (game := await self._games.find(game_id)) is None or game.outcome is not None:
                continue
            if game_id in account.live_games:
                raise Refusal(
                    "guest_is_opponent",
                    f"The guest is playing you, in game {game_id}. Finish that first.",
                    game_id=game_id,
                )
            if await self._players_games.would_show_a_member(game, guest.id, account):
                raise Refusal(
                    "guest_plays_outsider",
                    f"The guest is playing somebody outside your group, in game {game_id}. Finish that first.",
                    game_id=game_id,
                )
        if not await self._merges.begin(guest.id, account.id):
            raise no_such_guest()
        log.info("guest_merged", player_id=account.id, guest_id=guest.id)

    async def has_begun(self, guest_id: str, account_id: str) -> bool:
        """The guest is read first, since their record is deleted only after the account lists them."""
        guest = await self._players.find(guest_id)
        if guest is not None:
            return guest.merged_into == account_id
        account = await self._players.find(account_id)
        return account is not None and guest_id in account.merged_guests

    async def merge_for_a_while(self, guest_id: str) -> None:
        """Merges for a few seconds, which is enough for a short history. The scorekeeper does the rest."""
        give_up_s = time.monotonic() + _REQUEST_PATIENCE_S
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(2 * _REQUEST_PATIENCE_S):  # The archive may be slow.
                while await self.merge_some(guest_id) is not None and time.monotonic() < give_up_s:  # noqa: ASYNC110
                    await asyncio.sleep(_PAUSE_MS / 1000)

    async def merge_some(self, guest_id: str) -> int | None:
        """Hands over part of the guest's data. Returns when to go on, or None once the guest is deleted."""
        guest = await self._players.find(guest_id)
        if guest is None or guest.merged_into is None:
            return None
        # If the account has been deleted meanwhile, nothing is handed over, and the guest is deleted too.
        if account := await self._players.find(guest.merged_into):
            await self._merges.note(account.id, guest.id)
            try:
                for holding in self._holdings:
                    if not isinstance(holding.hand_over, NoStep):
                        await holding.hand_over(guest, account)
            except NotYet:
                return self._time.now_ms() + _PAUSE_MS
        await self._erasure.delete_player(guest)
        return None


def no_such_guest() -> Refusal:
    return Refusal(
        "no_such_guest", "`guest_token` is no guest's. They may be deleted, or part of another account."
    )
