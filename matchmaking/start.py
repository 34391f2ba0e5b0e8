"""The one place that creates a game: `Starter.start_between`.

A game and its players lie in different partitions, so a start is a durable record followed by steps that are
safe to repeat. The process that writes the record takes the steps at once, and due work takes them if that
process dies.
"""

import contextlib
import random
import string
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import get_args

import structlog
from msgspec.structs import replace
from prometheus_client import Counter

from clocks import Pair
from games.entries import Arrangement, Mode, Seat, Settings, Setup
from games.game import Game
from games.house_rules import HouseRules
from games.log import begin
from games.rating_categories import category_of
from matchmaking.announcer import Announcer
from matchmaking.audience import within_limits
from matchmaking.meeting import Meetings
from runtime.errors import Unavailable
from store.games.commit_loop import Games
from store.games.records import Records
from store.lobby.seeks import Lobby
from store.players.records import Player
from store.transport.database import Database
from store.transport.time import TimeBase

_ID_ALPHABET = string.ascii_letters + string.digits
_ID_LENGTH = 8
_ID_DRAWS = 16

STARTED = Counter("arbiter_games_started_total", "Games created, by mode", ["mode"])
for _mode in get_args(Mode):
    STARTED.labels(_mode)
log = structlog.get_logger()


def game_id_from(source: random.Random) -> str:
    return "".join(source.choices(_ID_ALPHABET, k=_ID_LENGTH))


def new_game_id(database: Database) -> str:
    """Returns a new id, on a shard that is up if one can be found."""
    for _ in range(_ID_DRAWS):
        game_id = game_id_from(random.SystemRandom())
        if database.can_reach(game_id):
            break
    return game_id


def unkeyed_game_id(database: Database, idempotency_key: str | None) -> str | None:
    """Returns `new_game_id`, or None under an idempotency key, which must draw the same id each time."""
    return new_game_id(database) if idempotency_key is None else None


@dataclass(frozen=True)
class Starter:
    _database: Database
    _time: TimeBase
    _records: Records
    _games: Games
    _lobby: Lobby
    _house_rules: HouseRules
    _meetings: Meetings
    _announcer: Announcer

    async def start_between(
        self,
        white: Player | Seat,
        black: Player | Seat,
        settings: Settings,
        mode: Mode,
        *,
        game_id: str | None = None,
        rematch_of: Game | None = None,
        record: Callable[[Setup], Awaitable[bool]] | None = None,
        arrangement: Arrangement | None = None,
    ) -> Game | None:
        """Starts a game between these two. Given the same `game_id` again, it returns the same game.

        `record` writes the setup to the lobby, in one step with using up the seeks, the room or the challenge
        that led to it. If it returns False, somebody else was quicker: no game starts, and this returns None.

        Raises Refusal if the two may not meet. A caller that passes a `Seat` has checked that itself.
        """
        players = [one for one in (white, black) if isinstance(one, Player)]
        if isinstance(white, Player) and isinstance(black, Player) and white.id != black.id:
            await self._meetings.require_may_meet(white, black, arrangement)
        settings = within_limits(settings, players, self._house_rules)
        seats = (seat_for(white, settings), seat_for(black, settings))
        setup = Setup(
            game_id or new_game_id(self._database),
            mode,
            seats,
            settings,
            self._time.now_ms(),
            arrangement=arrangement,
        )
        if rematch_of is not None:
            setup = replace(setup, rematch_of=rematch_of.id, series=_series_after(rematch_of))
        if record is None:
            return await self.start_game(setup)
        return await self.start_recorded(setup.id, setup) if await record(setup) else None

    async def start_game(self, setup: Setup) -> Game:
        """Creates the game, or returns the existing game that has this id."""
        game = begin(replace(setup, created_ms=self._time.now_ms()))
        if is_new := await self._records.create(game):
            STARTED.labels(setup.mode).inc()
            log.info("game_started", game_id=game.id, mode=setup.mode, player_ids=game.account_ids)
        else:
            game = await self._games.get(setup.id)
        # If this fails, the game still stands, and due work tells its players.
        with contextlib.suppress(Unavailable):
            await self._announcer.announce(game)
            if is_new:
                await self._announcer.credit_late_start(game)
        return game

    async def start_recorded(self, game_id: str, setup: Setup | None = None) -> Game | None:
        """Carries out a start that the lobby has recorded. Returns None if neither record nor game exists."""
        setup = setup or await self._lobby.recorded_start(game_id)
        if setup is None:
            return await self._games.find(game_id)
        game = await self.start_game(setup)
        await self._lobby.forget_start(game_id)
        return game

    async def find_or_start(self, game_id: str) -> Game | None:
        """Returns a game that the lobby names, and finishes starting it if that is still under way."""
        return await self._games.find(game_id) or await self.start_recorded(game_id)


def seat_for(player: Player | Seat, settings: Settings) -> Seat:
    if isinstance(player, Seat):
        return player
    return player.seat(category_of(settings), rated=settings.rated)


def _series_after(game: Game) -> Pair[float]:
    """Returns the points that the rematch's White and Black have so far. A rematch swaps the colours."""
    series, score = game.setup.series, (game.outcome.score if game.outcome else None) or (0, 0)
    return series[1] + score[1], series[0] + score[0]
