"""Who may see a game, and who may see the players. Both APIs' routes and the socket's session ask here.

A private game looks missing to anybody but its players. On a server without guests, a caller without a
token is a stranger, who learns nothing about any player: every route and message is closed to them unless it
is listed below, and the games that they may watch come without their players.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from games.anonymity import NOBODY
from games.errors import NoSuchGame, Refusal
from games.event_types import Snapshot
from games.game import Game
from games.view_types import GameView
from games.views import seat_view
from services.live.packets import Packet
from services.settings import ServerSettings
from store.archive import Archive
from store.games.commit_loop import Games
from store.games.records import Records
from store.tournaments.logs import Tournaments

T = TypeVar("T")

_OPEN_TO_STRANGERS = frozenset(
    {
        # These routes and messages say nothing about a player, unless the caller brings that player's token.
        "POST /v1/players",
        "GET /v1/pools",
        "GET /v1/levels",
        "POST /v1/positions",
        "POST /v1/pgn",
        "POST /v1/tournaments/check",
        "GET /v1/puzzles/daily",
        "POST /v1/puzzles/{puzzle_id}/attempt",
        "GET /v1/puzzles/{puzzle_id}/hint",
        "GET /v1/puzzles/{puzzle_id}/solution",
        "POST /api/token/test",
        "GET /__ping",
        "* /api/{rest:.*}",
        "WS auth",
        "WS ping",
        "WS unwatch",
        "WS unwatch_tournament",
        # These serve a game's link, which a player has chosen to pass on. `without_players` hides the seats.
        "GET /v1/games/{game_id}",
        "GET /v1/games/{game_id}/events",
        "GET /v1/games/{game_id}/times",
        "GET /v1/games/{game_id}/review",
        "POST /v1/games/{game_id}/review",
        "WS watch",
    }
)


def needs_token(settings: ServerSettings, method: str, path: str) -> bool:
    """Whether the server wants a token here, whatever the route says. A socket message's method is `WS`."""
    return settings.no_guests and f"{method} {path}" not in _OPEN_TO_STRANGERS


def is_stranger(settings: ServerSettings, viewer_id: str | None) -> bool:
    """Whether players are hidden from this viewer. Do not ask for the admin, who has no id but sees all."""
    return settings.no_guests and viewer_id is None


def no_token(settings: ServerSettings) -> Refusal:
    source = "This server is for its app's users." if settings.no_guests else "POST /v1/players gives one."
    return Refusal("token_missing", f"Send a token as `Authorization: Bearer TOKEN`. {source}")


def without_players(shown: T) -> T:
    """Returns a game or an event as a stranger sees it. Of the events, only a snapshot names the players."""
    if isinstance(shown, Snapshot):
        return replace(shown, game=without_players(shown.game))
    if isinstance(shown, GameView):
        white, black = (seat if seat.computer else seat_view(NOBODY) for seat in (shown.white, shown.black))
        return replace(shown, white=white, black=black)
    return shown


@lru_cache(maxsize=16)  # The cache lets a crowd of strangers share one encoding.
def packet_without_players(packet: Packet) -> Packet:
    event = without_players(packet.event)
    return packet if event is packet.event else Packet(event, packet.game, packet.begins_turn)


@dataclass(frozen=True)
class Privacy:
    _archive: Archive
    _records: Records
    _games: Games
    _tournaments: Tournaments

    async def is_in_sight(self, game_id: str, viewer_id: str | None) -> bool:
        """Whether the game exists and the viewer may see it. Do not ask for the admin, who sees every game.

        A game's visibility never changes, so a cached game is enough for a yes. Every no takes a trip to
        Redis, for a hidden game as for a missing one.
        """
        cached = self._records.last_seen(game_id)
        if cached is not None and await self.may_see(cached, viewer_id):
            return True
        game = await self._games.find(game_id)
        return game is not None and await self.may_see(game, viewer_id)

    async def require_sight(self, game_id: str, viewer_id: str | None) -> None:
        """Raises NoSuchGame, or ArchiveUnavailable in its place, unless the viewer may see the game."""
        if not await self.is_in_sight(game_id, viewer_id):
            await self.require_archive()
            raise NoSuchGame(game_id)

    async def require_archive(self) -> None:
        """Raises ArchiveUnavailable if the archive is down. Call it before saying that an id is unknown.

        Only the archive knows who may see what it holds, so while it is down its ids get a 503. Unknown and
        hidden ids must then get the same, or the 503 would confirm that a private id exists. The archive is
        really asked, since this process may not have noticed yet that it is down.
        """
        if tables := await self._archive.tables_in_use():
            await tables.find([""])

    async def may_see(self, game: Game, viewer_id: str | None) -> bool:
        if game.setup.settings.visibility != "private":
            return True
        if viewer_id is None or game.find_side(viewer_id) is not None:
            return viewer_id is not None
        # Whoever may see a private tournament may see its games.
        place = game.setup.tournament
        tournament = await self._tournaments.find(place.id) if place else None
        return tournament is not None and tournament.is_open_to(viewer_id)
