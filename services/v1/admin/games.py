"""Admin games."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from clocks.time_control import DAY_MS, MAX_INITIAL_MS, MIN_INITIAL_MS
from games.game import Game
from games.view_types import Color, GameView, RulingView
from games.views import COLORS, admin_game_view
from matchmaking.game_settings import with_black_time
from matchmaking.start import game_id_from, unkeyed_game_id
from services.actions import arranging
from services.routing.calls import Call
from services.v1 import wire
from services.v1.new_games import stored_settings
from services.v1.routing import Routes
from services.wiring import Actions
from store.app_events.types.games import RuledResult
from store.store import Store

routes = Routes()
_FIRST_MOVE = (
    "For each side's first move, after which that side forfeits. By default a day, or the days a move"
)


class ArrangedGameRequest(wire.GameSettings, kw_only=True):
    """`white` and `black` are players' ids. `tags` go into the game's PGN."""

    white: Annotated[str, Meta(examples=["user-1"])]
    black: Annotated[str, Meta(examples=["user-2"])]
    metadata: dict[str, Any] | None = None
    tags: dict[str, str] | None = None
    first_move_ms: Annotated[int, Meta(ge=1_000, le=14 * DAY_MS, description=_FIRST_MOVE)] | None = None
    black_initial_ms: Annotated[int, Meta(ge=MIN_INITIAL_MS, le=MAX_INITIAL_MS)] | None = None

    async def start(self, store: Store, actions: Actions, idempotency_key: str | None) -> Game:
        arrangement = arranging.checked_arrangement(self.first_move_ms, self.tags or {}, self.metadata)
        chance = await actions.arranging.chance_for_arranging(idempotency_key)
        settings = with_black_time(stored_settings(self, actions.house_rules, chance), self.black_initial_ms)
        game_id = unkeyed_game_id(store.database, idempotency_key) or game_id_from(chance)
        if idempotency_key is not None and (earlier := await store.games.find(game_id)):
            # A repeat must still count as the same request if the server's defaults have changed meanwhile.
            given = earlier.setup.settings
            settings = replace(
                settings,
                visibility=settings.visibility if self.visibility else given.visibility,
                chat=settings.chat if self.chat else given.chat,
            )
        return await actions.arranging.arrange_game(game_id, (self.white, self.black), settings, arrangement)


class RulingRequest(wire.Request, kw_only=True):
    """No player is shown the `note`."""

    result: RuledResult
    note: str | None = None


class AddTimeRequest(wire.Request, kw_only=True):
    color: Color
    add_ms: Annotated[int, Meta(ge=1, le=14 * DAY_MS, examples=[60_000])]


@routes(
    "POST",
    "/v1/admin/games",
    token="admin",
    status=201,
    takes_idempotency_key=True,
    refuses=("not_allowed", "invalid_fen"),
)
async def admin_start_game(call: Call, body: ArrangedGameRequest) -> GameView:
    """Start a game between two players, who cannot abort it."""
    call.node.load.require_capacity()
    game = await body.start(call.node.store, call.actions, call.idempotency_key)
    return operators_view(call, game)


@routes("GET", "/v1/admin/games/{game_id}", token="admin", for_moderators=True)
async def admin_get_game(call: Call) -> GameView:
    """Read any game, with its `metadata`."""
    return operators_view(call, await call.node.store.games.get_current(call.game_id))


@routes(
    "POST",
    "/v1/admin/games/{game_id}/ruling",
    token="admin",
    for_moderators=True,
    takes_idempotency_key=True,
    refuses=("not_allowed",),
)
async def admin_rule_on_game(call: Call, body: RulingRequest) -> GameView:
    """End a live game with a result, or correct a finished one. Ratings follow as the game is settled again."""
    game = await call.actions.rulings.rule_on_game(
        call.game_id, body.result, body.note or "", call.idempotency_key, call.now_ms, call.moderator
    )
    return operators_view(call, game)


@routes(
    "POST",
    "/v1/admin/games/{game_id}/time",
    token="admin",
    for_moderators=True,
    takes_idempotency_key=True,
    refuses=("game_over", "not_allowed"),
)
async def admin_add_time(call: Call, body: AddTimeRequest) -> GameView:
    """Add time to one clock. Without an `Idempotency-Key`, a repeat adds it again."""
    side = COLORS.index(body.color)
    game = await call.actions.rulings.add_time(
        call.game_id, side, body.add_ms, call.idempotency_key, call.now_ms, call.moderator
    )
    return operators_view(call, game)


def operators_view(call: Call, game: Game) -> GameView:
    view = admin_game_view(game, call.node.store.time.now_ms())
    if game.outcome and (ruling := game.outcome.ruling):
        view.ruling = RulingView(ruling.moderator, ruling.note)
    return view if call.moderator is None else replace(view, metadata=None)
