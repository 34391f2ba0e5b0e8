"""Declaring a route of the Lichess API, and answering as Lichess does."""

from collections.abc import Awaitable, Callable
from functools import cached_property

import structlog
from aiohttp import web

from games.errors import Refusal, RequestError
from services.edge.auth import Identity
from services.edge.requests import REFUSALS
from services.lichess.forms import BadField, Form
from services.lichess.shapes import Json
from services.node import Node
from services.routing import calls
from services.routing.routes import Route, Token, json_response, request_handler

OK: Json = {"ok": True}
_GAME_ID_LENGTH, _FULL_ID_LENGTH = 8, 12
_OTHER_STREAMS = ("/api/board/seek", "/api/bot/online", "/api/games/user/{username}", "/feed", "/games")
# Any other refusal is a 400. Somebody else's game is a 404.
_STATUS_BY_CODE = {
    "unauthorized": 401,
    "token_expired": 401,
    "banned": 403,
    "chat_banned": 403,
    "guests_disabled": 403,
    "not_found": 404,
    "not_a_player": 404,
    "too_large": 413,
    "rate_limited": 429,
    "needs_database": 501,
    "unavailable": 503,
}


class Call(calls.Call):
    @cached_property
    def form(self) -> Form:
        return Form(self.request.query, self.body)

    @property
    def game_id(self) -> str:
        given = self.path("game_id")
        return given[:_GAME_ID_LENGTH] if len(given) == _FULL_ID_LENGTH else given


Handler = Callable[[Call], Awaitable[object]]


class Routes(list[Route]):
    def __call__(
        self, method: str, path: str, *, token: Token = "required", waits: bool = False, is_move: bool = False
    ) -> Callable[[Handler], Handler]:
        """Returns a decorator that adds a route. `{api}` in the path stands for both `board` and `bot`."""

        def register(handler: Handler) -> Handler:
            for full_path in dict.fromkeys(path.replace("{api}", api) for api in ("board", "bot")):
                self.append(Route(method, full_path, handler, token, waits=waits, is_move=is_move))
            return handler

        return register


def serve(route: Route, node: Node) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    async def respond(call: Call) -> web.StreamResponse:
        if route.path.startswith("/api/bot/game/"):
            _require_bot(call.signed_in)
        answer = await route.handler(call)
        return answer if isinstance(answer, web.StreamResponse) else json_response(answer)

    is_stream = "/stream/" in route.path or route.path.endswith(_OTHER_STREAMS)
    admit_and_respond = request_handler(route, node, Call, respond)

    async def handle(request: web.Request) -> web.StreamResponse:
        try:
            return await admit_and_respond(request)
        except RequestError as error:
            return _error_response(error, is_stream=is_stream)

    if route.is_move:
        node.shares.move_handlers.add(handle)
    return handle


def _error_response(refusal: RequestError, *, is_stream: bool) -> web.Response:
    REFUSALS.labels(refusal.code).inc()
    structlog.contextvars.bind_contextvars(code=refusal.code)
    error: Json = {"error": refusal.detail}
    if isinstance(refusal, BadField):
        complaints = {refusal.field: [refusal.detail]}
        error = {"error": complaints, **complaints}
    response = json_response(error, _STATUS_BY_CODE.get(refusal.code, 400))
    if response.status in (429, 503):
        if is_stream:  # Some bots read any JSON on a stream as an event, whatever the status.
            response = web.Response(status=response.status, text=refusal.detail)
        response.headers["Retry-After"] = str(refusal.retry_after_s or 1)
    elif response.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _require_bot(caller: Identity) -> None:
    if caller.has_record and caller.player.kind != "bot":
        raise Refusal(
            "not_allowed", "This route is for bots. Use /api/board, or POST /api/bot/account/upgrade first."
        )
