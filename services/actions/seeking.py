"""Waiting for an opponent, for as long as a request or a socket stays open to hear of the game."""

import asyncio
import contextlib
import secrets
import time
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from games.entries import ChatAudience, Visibility
from games.errors import Refusal
from matchmaking import game_settings, meeting
from matchmaking.audience import rules_for
from matchmaking.challenges import Challenging
from matchmaking.seeks import Seeks
from matchmaking.start import Starter
from services.actions.new_games import NewGames
from services.limits import Limits
from services.live.holds import HeldRequests
from services.live.signals import Signals
from services.process.load import Load
from services.settings import ServerSettings
from store.archive_values import Search
from store.archiving.game_search import GameSearch
from store.keys import LOBBY, partition_of
from store.lobby.challenges import Challenge, Challenges
from store.lobby.seeks import Lobby
from store.players.records import Player, Players
from store.transport.time import TimeBase

RENEW_INTERVAL_S = 3.0
# A repeated seek looks for its game among this many of the player's latest games.
_MOST_GAMES_EXAMINED = meeting.MAX_LIVE_GAMES


class SeekStatus(Struct, omit_defaults=True):
    """The status is `cancelled` in answer to a cancellation, or if another request cancelled a held seek."""

    status: Literal["waiting", "matched", "cancelled"]
    game_id: str | None = None


def new_holder() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Seeking:
    _time: TimeBase
    _players: Players
    _lobby: Lobby
    _challenges: Challenges
    _game_search: GameSearch
    _settings: ServerSettings
    _limits: Limits
    _load: Load
    _signals: Signals
    _held_requests: HeldRequests
    _new_games: NewGames
    _starter: Starter
    _challenging: Challenging
    _seeks: Seeks

    async def place_seek(
        self,
        player: Player,
        time_control: str,
        holder: str,
        *,
        rated: bool,
        bots: bool,
        any_pool: bool = False,
        visibility: Visibility | None = None,
        chat: ChatAudience | None = None,
        since_ms: int | None = None,
    ) -> str | None:
        """Places a seek and returns None, or returns the id of a random game that makes it needless.

        That is the player's live one, or else one that began at `since_ms` or later.
        """
        if since_ms is not None and (game_id := await self._random_game_since(player.id, since_ms)):
            return game_id
        control = game_settings.parse_time_control(time_control)
        if control not in self._settings.pool_controls and not (any_pool or self._settings.allows_any_pool):
            pools = ", ".join(map(str, self._settings.pool_controls))
            raise Refusal(
                "no_such_pool",
                f"`time_control`: there is no {control} pool. Choose from {pools}.",
                field="time_control",
            )
        self._load.require_capacity()
        meeting.require_room_for_games(player)
        if self._limits.enabled and not await self._is_repeated(player.id):
            self._new_games.charge(player.id)
        defaults = rules_for(player, self._settings.house_rules)
        return await self._seeks.place(
            player,
            control,
            holder,
            rated=rated,
            accepts_bots=bots,
            visibility=visibility or defaults.default_visibility,
            chat=chat or defaults.default_chat,
        )

    async def _random_game_since(self, player_id: str, since_ms: int) -> str | None:
        search = Search(player_id=player_id, mode="random", since_ms=since_ms)
        async with contextlib.aclosing(self._game_search.candidates(search, None)) as candidates:
            for _ in range(_MOST_GAMES_EXAMINED):
                if (candidate := await anext(candidates, None)) is None:
                    break
                if game := candidate[1]:
                    return game.id
        return None

    async def _is_repeated(self, player_id: str) -> bool:
        """A client repeats a seek to keep it standing or to hear of its game. Neither is charged."""
        holder, game_id = await self._lobby.renew_seek(player_id)
        return holder is not None or (game_id is not None and await self._seeks.is_live(game_id))

    async def await_match(self, player_id: str, wait_s: float) -> SeekStatus:
        """Waits up to `wait_s` for the player's seek to be paired, and renews the seek meanwhile."""
        news = asyncio.Event()
        deadline_s = time.monotonic() + wait_s
        channel = self._players.channel_of(player_id)
        with self._signals.listening(partition_of(player_id), channel, lambda _: news.set()):
            while (left_s := deadline_s - time.monotonic()) > 0 and not self._held_requests.released:
                await self._held_requests.wait(news, min(left_s, RENEW_INTERVAL_S))
                news.clear()
                holder, game_id = await self._lobby.renew_seek(player_id)
                if game_id is not None and await self._starter.find_or_start(game_id):
                    return SeekStatus("matched", game_id)
                if holder is None:
                    return SeekStatus("cancelled")
        return SeekStatus("waiting")

    async def await_answer(self, challenge: Challenge, wait_s: float) -> Challenge:
        """Returns the challenge once it is no longer pending, or as it stands when the time is up."""
        news = asyncio.Event()
        deadline_s = time.monotonic() + wait_s
        channel = self._challenges.channel_of(challenge.creator_id)
        with self._signals.listening(LOBBY, channel, lambda _: news.set()):
            while (
                challenge.status == "pending"
                and not self._held_requests.released
                and time.monotonic() < deadline_s
            ):
                expires_in_s = (challenge.expires_ms - self._time.now_ms()) / 1000
                await self._held_requests.wait(news, min(deadline_s - time.monotonic(), expires_in_s))
                news.clear()
                challenge = await self._challenging.find(challenge.id, challenge.creator_id)
        return challenge
