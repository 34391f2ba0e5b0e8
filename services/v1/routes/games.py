"""Games."""

from functools import partial
from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta, Struct

from games import commands
from games.errors import Refusal
from games.event_types import MoveEvent
from games.events import event_of
from games.game import Game
from games.pgn import game_pgn
from games.view_types import GameView
from games.views import game_view
from matchmaking.start import unkeyed_game_id
from services.actions import solo
from services.actions.play import key_digest
from services.reviews.annotated import annotated_pgn
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routes.rooms import admit_new_game
from services.v1.routing import Routes

routes = Routes()
_IN_PLAY = ("not_a_player", "game_over")
_MOVING = (*_IN_PLAY, "not_your_turn", "stale_ply", "touch_move", *wire.UNPLAYABLE_MOVE_CODES)


class ExportQuery(wire.Request):
    annotated: Annotated[bool, Meta(description="With the game's review, which must be done")] = False


class NewGameRequest(wire.SettingsRequest, kw_only=True):
    """`level` is 1 by default, and in a career the highest that is unlocked."""

    mode: Literal["local", "computer"]
    level: Annotated[int, Meta(ge=1, le=10)] | None = None
    career: bool = False


@routes(
    "POST",
    "/v1/games",
    status=201,
    takes_idempotency_key=True,
    refuses=("level_locked", "not_allowed", "invalid_fen"),
)
async def create_game(call: Call, body: NewGameRequest) -> GameView:
    """Start a game on one device, or against the computer."""
    if body.mode == "local" and (body.level is not None or body.career):
        field = "career" if body.level is None else "level"
        raise Refusal(
            "conflicting_field", "`level` and `career` go only with the mode `computer`.", field=field
        )
    settings, chance = admit_new_game(call, body, "game")
    game_id = unkeyed_game_id(call.node.store.database, call.idempotency_key)
    if body.mode == "local":
        game = await solo.start_local_game(
            call.actions.starter, call.player, settings, chance, game_id=game_id
        )
        return _view(call, game)
    await call.actions.live_positions.require_free_start(call.player_id, settings)
    side = wire.side_named(body.color)
    game = await solo.start_computer_game(
        call.actions.starter,
        call.player,
        settings,
        side,
        chance,
        level=body.level,
        career=body.career,
        game_id=game_id,
    )
    return _view(call, game)


@routes("GET", "/v1/games/{game_id}", token="optional", for_moderators=True)
async def get_game(call: Call) -> GameView:
    """Read a game."""
    return _view(call, await call.game())


@routes(
    "GET",
    "/v1/games/{game_id}/pgn",
    token="optional",
    media_type="application/x-chess-pgn",
    refuses=("not_allowed",),
)
async def export_game(call: Call, query: ExportQuery) -> web.Response:
    """Download a game as PGN, with its clock times."""
    game = await call.game()
    if query.annotated:
        await call.actions.live_positions.require_may_show_review(game, call.viewer_id)
        pgn = await annotated_pgn(
            call.node.store.reviews, game, partial(call.node.limits.heavy_requests.take, call.address)
        )
    else:
        pgn = game_pgn(game)
    headers = {"Content-Disposition": f'attachment; filename="{game.id}.pgn"'}
    return web.Response(text=pgn, content_type="application/x-chess-pgn", headers=headers)


@routes("POST", "/v1/games/{game_id}/moves", takes_idempotency_key=True, is_move=True, refuses=_MOVING)
async def play_move(call: Call, body: wire.MoveRequest) -> MoveEvent:
    """Make a move. The same move at the same ply gets its first answer again."""
    key = key_digest(call.player_id, call.idempotency_key)
    command = commands.Move(call.player_id, body.move, body.ply, key=key, seen=body.seen)
    event = event_of(await call.node.play.move(call.path("game_id"), command, call.now_ms))
    assert isinstance(event, MoveEvent)
    return event


@routes("POST", "/v1/games/{game_id}/draw", refuses=(*_MOVING, "no_offer", "invalid_claim", "not_allowed"))
async def draw(call: Call, body: wire.DrawRequest) -> GameView | wire.QueuedView:
    """Offer, accept, decline or claim a draw."""
    return _answer(
        call, await call.node.play.draw(call.path("game_id"), body.command(call.player_id), call.now_ms)
    )


@routes(
    "POST",
    "/v1/games/{game_id}/takeback",
    takes_idempotency_key=True,
    refuses=(*_IN_PLAY, "stale_ply", "no_offer", "not_allowed"),
)
async def takeback(call: Call, body: wire.TakebackRequest) -> GameView:
    """Offer, accept or decline a takeback, in a game that has `takebacks`.

    The game goes back to the offerer's last turn. On one device, and against the computer, it does so at
    once.
    """
    command = body.command(call.player_id, key_digest(call.player_id, call.idempotency_key))
    return _view(call, await call.node.play.takeback(call.path("game_id"), command, call.now_ms))


@routes("POST", "/v1/games/{game_id}/rematch", refuses=("not_a_player", "no_offer", "not_allowed"))
async def rematch(call: Call, body: wire.RematchRequest) -> GameView | wire.QueuedView:
    """Offer, accept or decline a rematch. The answer is the old game, with `rematch_game` once agreed."""
    return _answer(
        call, await call.node.play.rematch(call.path("game_id"), call.player_id, body.action, call.now_ms)
    )


@routes("POST", "/v1/games/{game_id}/resign", refuses=_IN_PLAY)
async def resign(call: Call, body: wire.SeatRequest) -> GameView | wire.QueuedView:
    """Resign."""
    side = wire.side_named(body.color)
    return _answer(call, await call.node.play.resign(call.path("game_id"), call.player_id, side, call.now_ms))


@routes("POST", "/v1/games/{game_id}/abort", refuses=(*_IN_PLAY, "not_allowed"))
async def abort(call: Call, body: wire.SeatRequest) -> GameView:
    """Abort, before both players have moved."""
    return _view(call, await call.node.play.abort(call.path("game_id"), call.player_id, call.now_ms))


@routes("POST", "/v1/games/{game_id}/claim-win", refuses=(*_IN_PLAY, "not_allowed"))
async def claim_win(call: Call, body: wire.SeatRequest) -> GameView:
    """Claim the win, once the player to move has been away for 60 s, or longer in a slow game."""
    return _view(call, await call.node.play.claim_win(call.path("game_id"), call.player_id, call.now_ms))


@routes(
    "POST", "/v1/games/{game_id}/touch", is_move=True, refuses=(*_IN_PLAY, "not_your_turn", "not_allowed")
)
async def touch(call: Call, body: wire.TouchRequest) -> GameView:
    """Touch a piece, in a game under the touch-move rule."""
    return _view(
        call, await call.node.play.touch(call.path("game_id"), call.player_id, body.square, call.now_ms)
    )


@routes(
    "POST",
    "/v1/games/{game_id}/chat",
    takes_idempotency_key=True,
    refuses=("not_a_player", "not_allowed", "chat_banned"),
)
async def chat(call: Call, body: wire.ChatRequest) -> GameView:
    """Say something. The game's `chat` setting says who can read it."""
    call.node.limits.chat.take(call.player_id)
    game = await call.node.play.chat(
        call.game_id, call.player_id, body.text, call.now_ms, call.idempotency_key
    )
    return _view(call, game)


class ChatRights(Struct):
    """If `may_write` is false, `reason` and `detail` are those with which a line would be refused."""

    may_write: bool
    reason: str | None = None
    detail: str | None = None


@routes("GET", "/v1/games/{game_id}/chat", refuses=("not_a_player",))
async def get_chat_rights(call: Call) -> ChatRights:
    """Ask whether you may write in a game's chat. To read the chat, use the game's `chat_lines`."""
    game = await call.game()
    game.side_of(call.player_id)
    try:
        await call.actions.chatting.require_may_chat(game, call.player_id)
    except Refusal as refusal:
        return ChatRights(False, refusal.grounds.get("reason"), refusal.detail)
    return ChatRights(True)


def _view(call: Call, game: Game) -> GameView:
    return game_view(call.tell(game), call.node.store.time.now_ms(), call.viewer_id)


def _answer(call: Call, game: Game | None) -> GameView | wire.QueuedView:
    return wire.QueuedView("queued") if game is None else _view(call, game)
