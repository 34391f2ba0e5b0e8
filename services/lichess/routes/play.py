"""Playing a game. The Board and Bot APIs differ only in who may call them."""

import contextlib

from games import commands
from games.errors import Refusal, RequestError
from games.game import Game
from games.views import claimable_draw
from services.actions.play import key_digest
from services.lichess import shapes
from services.lichess.forms import parse_flag
from services.lichess.game_stream import stream_game
from services.lichess.routing import OK, Call, Routes
from services.lichess.shapes import Json
from store.fleet.formats import Newest

_GAME = "/api/{api}/game/{game_id}"
_DOUBLE_CLICK_MS = 1_000

routes = Routes()
routes("GET", "/api/{api}/game/stream/{game_id}")(stream_game)


@routes("POST", _GAME + "/move/{move}", is_move=True)
async def move(call: Call) -> Json:
    """Plays a move, and offers a draw with it if `offeringDraw` is set.

    If the opponent has offered a draw, that flag accepts it instead of playing the move, which would decline
    it. Some bots have no other way to accept.
    """
    offers_draw = call.form.flag("offeringDraw")
    command = commands.Move(
        call.player_id,
        call.path("move"),
        key=key_digest(call.player_id, call.idempotency_key),
        chosen_by_ms=call.node.play.chosen_by_ms(call.game_id, call.now_ms),
    )
    if offers_draw and _is_offered_a_draw(call, await _my_game(call)):
        return await _draw(call, "accept")
    step = await call.node.play.move(call.game_id, command, call.now_ms)
    if offers_draw and step.after.outcome is None:
        # The move stands even if the offer is refused, as when it comes too soon after the last offer.
        with contextlib.suppress(RequestError):
            await _draw(call, "offer")
    return OK


@routes("POST", _GAME + "/draw/{answer}")
async def draw(call: Call) -> Json:
    game = await _my_game(call)
    if not parse_flag("accept", call.path("answer")):
        return await _draw(call, "decline")
    if claimable_draw(game) and game.seat_to_move.id == call.player_id:
        await claim_draw(call)
        return OK
    return await _draw(call, "offer")  # If the opponent has offered too, this agrees the draw.


@routes("POST", _GAME + "/takeback/{answer}")
async def takeback(call: Call) -> Json:
    """Lichess clients name no ply, so a `yes` just after a takeback is ignored as a repeat of the first."""
    game, agrees = await _my_game(call), parse_flag("accept", call.path("answer"))
    is_fresh = call.now_ms < game.takebacks.last_ms + _DOUBLE_CLICK_MS and game.takeback_offer is None
    if not (agrees and is_fresh and game.turn_seq == game.takebacks.last_seq):
        command = commands.Takeback(call.player_id, "offer" if agrees else "decline", seen=game.seq)
        await call.node.play.takeback(call.game_id, command, call.now_ms)
    return OK


@routes("POST", _GAME + "/claim-draw")
async def claim_draw(call: Call) -> Json:
    """Claims a draw: by repetition or fifty moves on one's own turn, or else against an absent opponent."""
    game = await _my_game(call)
    if game.seat_to_move.id == call.player_id:
        await call.node.play.draw(call.game_id, commands.ClaimDraw(call.player_id), call.now_ms)
    else:
        await call.node.play.claim_win(call.game_id, call.player_id, call.now_ms, as_draw=True)
    return OK


@routes("POST", _GAME + "/resign")
async def resign(call: Call) -> Json:
    await call.node.play.resign(call.game_id, call.player_id, None, call.now_ms)
    return OK


@routes("POST", _GAME + "/abort")
async def abort(call: Call) -> Json:
    await call.node.play.abort(call.game_id, call.player_id, call.now_ms)
    return OK


@routes("POST", _GAME + "/claim-victory")
@routes("POST", _GAME + "/claim-victory/")
async def claim_victory(call: Call) -> Json:
    await call.node.play.claim_win(call.game_id, call.player_id, call.now_ms)
    return OK


@routes("POST", _GAME + "/chat")
async def chat(call: Call) -> Json:
    """A bot skips its move if its greeting fails, so a line that cannot be posted gets a 200 that says why."""
    is_open = (await _my_game(call)).setup.settings.chat == "everyone"
    room = call.form.choice("room", ["player", "spectator"], "player")
    if room == "spectator" and not is_open:
        return OK | {"dropped": "This game has no spectator room."}
    for_players = is_open and room == "player"
    try:
        if for_players:
            call.node.store.formats.require(Newest.LINES_FOR_PLAYERS)
        call.node.limits.chat.take(call.player_id)
        await call.node.play.chat(
            call.game_id,
            call.player_id,
            call.form.text("text") or "",
            call.now_ms,
            call.idempotency_key,
            for_players=for_players,
        )
    except Refusal as refusal:
        is_droppable = refusal.code in ("rate_limited", "not_allowed", "chat_banned", "unavailable")
        if not (is_droppable and call.request.path.startswith("/api/bot/")):
            raise
        return OK | {"dropped": refusal.detail}
    return OK


@routes("GET", _GAME + "/chat")
async def read_chat(call: Call) -> list[Json]:
    game = await _my_game(call)
    said = (line.entry for line in game.chat_lines)
    return [
        {"text": line.text, "user": shapes.seat_name(game.setup.seats[line.by])} for line in said if line.text
    ]


async def _my_game(call: Call) -> Game:
    game = await call.node.store.games.get(call.game_id)
    game.side_of(call.player_id)  # This raises unless the caller plays in the game.
    return game


def _is_offered_a_draw(call: Call, game: Game) -> bool:
    return game.draw_offer == 1 - game.side_of(call.player_id)


async def _draw(call: Call, answer: commands.OfferAction) -> Json:
    await call.node.play.draw(
        call.game_id, commands.Draw(call.player_id, answer), call.node.store.time.now_ms()
    )
    return OK
