"""TV: the public games that are best to watch, and a feed that follows one of them after another."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from aiohttp import web

from games import event_types
from games.errors import Refusal, RequestError
from games.game import Game
from games.policy import policy_of
from games.rating_categories import RATING_CATEGORIES, category_of
from games.spectating import holds_back
from games.views import COLORS
from services.actions.lookups import best_public_games
from services.edge.privacy import Privacy, Sight
from services.lichess import shapes
from services.lichess.lines import KEEP_ALIVE_S, Lines
from services.lichess.routing import Call
from services.live.channel import Watch
from services.live.packets import Packet
from store.games.public_games import PublicGames

_FRESH_S = 1.0


def _in_category(category: str) -> Callable[[Game], bool]:
    return lambda game: category_of(game.setup.settings) == category


CHANNELS: dict[str, Callable[[Game], bool]] = {
    "best": lambda game: True,
    "bot": lambda game: any(seat.kind == "bot" for seat in game.setup.seats),
    "computer": lambda game: policy_of(game.setup).against_computer,
    **{category: _in_category(category) for category in RATING_CATEGORIES},
}


class LineUp:
    """The best games that everybody may see live. They are read at most once a second, however many watch."""

    def __init__(self, public_games: PublicGames, privacy: Privacy) -> None:
        self._public_games, self._privacy = public_games, privacy
        self._reading = asyncio.Lock()
        self._games: list[Game] = []
        self._stale_at_s = 0.0

    async def of(self, channel: str) -> list[Game]:
        """Returns the channel's games, best first."""
        async with self._reading:
            if time.monotonic() >= self._stale_at_s:
                self._games = await best_public_games(self._public_games, self._is_open)
                self._stale_at_s = time.monotonic() + _FRESH_S
        return list(filter(CHANNELS[channel], self._games))

    async def _is_open(self, game: Game) -> bool:
        return not holds_back(game) and await self._privacy.is_listed(game, None)


LINE_UP = web.AppKey("line_up", LineUp)


def channel_named(name: str) -> str:
    if name.lower() not in CHANNELS:
        raise Refusal("not_found", f"There is no channel {name[:40]!r}. There are {', '.join(CHANNELS)}.")
    return name.lower()


def featured_side(game: Game) -> int:
    """Returns the side with the higher rating."""
    white, black = (seat.rating or 0 for seat in game.setup.seats)
    return int(black > white)


async def stream_channel(call: Call, channel: str) -> web.StreamResponse:
    lines = Lines(call)
    with (
        call.node.connected(None, call.address),
        contextlib.closing(_Feed(call, lines, channel)) as feed,
        lines.until_dismissed(),
    ):
        return await lines.serve(feed.choose_game)


class _Feed:
    def __init__(self, call: Call, lines: Lines, channel: str) -> None:
        self._node, self._line_up = call.node, call.request.app[LINE_UP]
        self._lines, self._channel = lines, channel
        self._watch: Watch | None = None

    async def choose_game(self) -> float:
        """Stays with a game while its clock runs. A game that may stall gives way to a better one."""
        game = self._watch.game if self._watch else None
        if game and game.clock and game.clock.running is not None and not policy_of(game.setup).by_days:
            return KEEP_ALIVE_S
        # Clients do not reconnect, so the feed stays open through an outage.
        with contextlib.suppress(RequestError):
            best = next(iter(await self._line_up.of(self._channel)), None)
            if best is not None and (game is None or best.id != game.id):
                self.close()
                self._watch = await self._node.hub.watch(best.id, None, self._deliver)
                self._node.spectators.admit(self._watch, None, Sight.WHOLE, self._move_on)
                self._feature(self._watch.game)
        return _FRESH_S

    def close(self) -> None:
        if self._watch is not None:
            self._watch.close()
            self._watch = None

    def _move_on(self) -> None:
        self.close()
        self._lines.wake()

    def _deliver(self, packet: Packet) -> None:
        event, game = packet.event, packet.game
        if isinstance(event, event_types.MoveEvent):
            white_s, black_s = self._seconds_left(game)
            self._lines.send(
                {"t": "fen", "d": {"fen": event.fen, "lm": event.uci, "wc": white_s, "bc": black_s}}
            )
        elif isinstance(event, event_types.Snapshot):
            self._feature(game)
        elif isinstance(event, event_types.FinishedEvent):
            self._lines.wake()

    def _feature(self, game: Game) -> None:
        players = [
            {"color": color, "user": shapes.light_user(seat), "seconds": seconds}
            | shapes.strength_of(seat, game.setup.settings)
            for color, seat, seconds in zip(COLORS, game.setup.seats, self._seconds_left(game), strict=True)
        ]
        shown = {"id": game.id, "orientation": COLORS[featured_side(game)], "fen": game.position.fen()}
        self._lines.send({"t": "featured", "d": shown | {"players": players}})

    def _seconds_left(self, game: Game) -> list[int]:
        return [shapes.seconds_left(game, side, self._node.store.time.now_ms()) for side in (0, 1)]
