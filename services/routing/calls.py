"""One HTTP request, as the handlers of both APIs see it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from aiohttp import web

from games.errors import Refusal
from games.game import Game
from games.spectating import holds_back
from services.edge.addresses import public_origin
from services.edge.auth import Identity
from services.edge.privacy import Sight, is_stranger, packet_shown, without_players
from services.fair_time.transports import RequestTiming
from services.live.channel import Watch
from services.live.packets import Packet
from services.node import Node
from services.players.lookup import no_player
from services.wiring import Actions
from store.players.records import Player

MAX_IDEMPOTENCY_KEY_CHARACTERS = 255

T = TypeVar("T")


@dataclass(slots=True)
class Call:
    request: web.Request
    node: Node
    address: str
    # When the whole request had arrived. For a request about a game, that may be before it was read.
    now_ms: int
    timing: RequestTiming
    identity: Identity | None = None
    body: bytes = b""
    # A request with the admin key has no identity. A moderator counts as the admin, on the routes open to them.
    is_admin: bool = False
    moderator: str | None = None  # the moderator's name
    sight: Sight = Sight.WHOLE  # how much the caller may see of the game that the path names

    @property
    def actions(self) -> Actions:
        return self.node.actions

    @property
    def signed_in(self) -> Identity:
        """The caller's identity. Only the handler of a route that requires a token may ask for it."""
        assert self.identity is not None
        return self.identity

    @property
    def token_has_expired(self) -> bool:
        """A stream may outlive the token that opened it."""
        expires_ms = self.identity.expires_ms if self.identity else None
        return expires_ms is not None and expires_ms <= self.node.store.time.now_ms()

    @property
    def game_id(self) -> str:
        return self.path("game_id")

    @property
    def origin(self) -> str:
        return public_origin(self.request, self.node.settings.proxy_networks)

    @property
    def player(self) -> Player:
        return self.signed_in.require_record()

    @property
    def player_id(self) -> str:
        return self.signed_in.player.id

    @property
    def viewer_id(self) -> str | None:
        return self.identity.player.id if self.identity else None

    @property
    def viewer(self) -> Player | None:
        return self.identity.player if self.identity else None

    @property
    def is_stranger(self) -> bool:
        return not self.is_admin and is_stranger(self.node.settings, self.viewer_id)

    def as_shown(self, answer: T) -> T:
        """Returns a game or an event, without the players, chat or timers that this caller is not shown."""
        return self.sight.of(without_players(answer) if self.is_stranger else answer)

    async def game(self) -> Game:
        """Returns the game that the path names, as far as this caller may see it."""
        return self.sight.state_of(await self.node.store.games.get_current(self.game_id))

    async def sight_in_list(self, game: Game) -> Sight:
        """Returns how much the caller may see of a game that a list or an export has admitted them to."""
        if self.is_admin or not holds_back(game):
            return Sight.WHOLE
        return (await self.node.privacy.sights_of(game, [self.viewer_id]))[0]

    async def as_listed(self, game: Game) -> Game:
        return (await self.sight_in_list(game)).state_of(game)

    async def first_in_sight(self, player_ids: Iterable[str]) -> Player | None:
        """Returns the first of these players who exists for this caller, so a hidden one looks missing."""
        for player_id in dict.fromkeys(player_ids):
            player = await self.node.store.players.find(player_id)
            if player and (self.is_admin or await self.node.privacy.may_see_player(player, self.viewer)):
                return player
        return None

    async def find_player(self, typed_id: str) -> Player | None:
        """A named player's id is their name in lower case, so the name finds them too."""
        return await self.first_in_sight([typed_id, typed_id.lower()])

    async def player_called(self, typed_id: str) -> Player:
        if (player := await self.find_player(typed_id)) is None:
            raise no_player(typed_id)
        return player

    @property
    def idempotency_key(self) -> str | None:
        key = self.request.headers.get("Idempotency-Key") or None
        if key and len(key) > MAX_IDEMPOTENCY_KEY_CHARACTERS:
            raise Refusal(
                "invalid_header",
                f"Idempotency-Key may be at most {MAX_IDEMPOTENCY_KEY_CHARACTERS} characters.",
                field="Idempotency-Key",
            )
        return key

    def tell(self, game: Game, since: str | None = None) -> Game:
        """Notes that the answer is about to show this game, and returns the game.

        If it is the caller's turn and they could not know that, they are credited the wait until now.
        """
        self.timing.shows(game, self.viewer_id, since)
        return game

    async def watch(
        self, deliver: Callable[[Packet], None], on_hidden: Callable[[], None], since: str | None = None
    ) -> Watch:
        """Watches the request's game, for an answer that begins with `Watch.game` and goes on with events.

        If the caller loses sight of the game, the watch is closed and `on_hidden` is called.
        """
        if self.is_stranger:
            deliver = _hiding_players(deliver)
        deliver = self.timing.telling(deliver, self.viewer_id)
        watch = await self.node.hub.watch(
            self.game_id, self.viewer_id, deliver, is_delayed=self.sight.is_delayed
        )
        if not self.is_admin:
            self.node.spectators.admit(watch, self.viewer_id, self.sight, on_hidden)
        self.tell(watch.game, since)
        return watch

    def path(self, name: str) -> str:
        return self.request.match_info[name].encode(errors="replace").decode()


def _hiding_players(deliver: Callable[[Packet], None]) -> Callable[[Packet], None]:
    return lambda packet: deliver(packet_shown(packet, without_players))
