"""Declaring a route of the Lichess API, and answering as Lichess does."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property

import structlog
from aiohttp import web

from games.refusal import Refusal
from services.edge.addresses import client_address, public_origin
from services.edge.admission import admit, read_body
from services.edge.auth import Identity
from services.edge.limits import MAX_BODY_BYTES
from services.edge.requests import REFUSALS
from services.lichess.forms import BadField, Form
from services.lichess.shapes import Json
from services.node import Node
from services.packets import encode_json
from store.players import Player

OK: Json = {"ok": True}
_GAME_ID_LENGTH, _FULL_ID_LENGTH = 8, 12
# Any other refusal is a 400. Somebody else's game is a 404.
_STATUS_BY_CODE = {
    "unauthorized": 401,
    "token_expired": 401,
    "banned": 403,
    "not_found": 404,
    "not_a_player": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}


@dataclass
class Call:
    request: web.Request
    node: Node
    address: str
    body: bytes
    now_ms: int  # when the whole request had arrived
    caller: Identity | None = None

    @cached_property
    def form(self) -> Form:
        return Form(self.request.query, self.body)

    @property
    def identity(self) -> Identity:
        assert self.caller is not None
        return self.caller

    @property
    def player(self) -> Player:
        return self.identity.require_record()

    @property
    def player_id(self) -> str:
        return self.identity.player.id

    @property
    def game_id(self) -> str:
        given = self.path("game_id")
        return given[:_GAME_ID_LENGTH] if len(given) == _FULL_ID_LENGTH else given

    @property
    def origin(self) -> str:
        return public_origin(self.request, self.node.settings.proxy_networks)

    def path(self, name: str) -> str:
        return self.request.match_info[name].encode(errors="replace").decode()


Handler = Callable[[Call], Awaitable[object]]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Handler
    needs_token: bool
    waits: bool  # and so is cancelled when its client hangs up, while a command is carried through
    is_move: bool


class Routes(list[Route]):
    def __call__(
        self, method: str, path: str, *, needs_token: bool = True, waits: bool = False, is_move: bool = False
    ) -> Callable[[Handler], Handler]:
        """`{api}` in a path stands for both `board` and `bot`."""

        def register(handler: Handler) -> Handler:
            for full_path in dict.fromkeys(path.replace("{api}", api) for api in ("board", "bot")):
                self.append(Route(method, full_path, handler, needs_token, waits or method == "GET", is_move))
            return handler

        return register


def serve(route: Route, node: Node) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    async def handle(request: web.Request) -> web.StreamResponse:
        try:
            address = client_address(request, node.settings.proxy_networks)
            body = await read_body(request, MAX_BODY_BYTES)
            call = Call(request, node, address, body, node.store.time.now_ms())
            await _check_caller(call, route)
            answer = await (route.handler(call) if route.waits else asyncio.shield(route.handler(call)))
        except Refusal as refusal:
            return _error_response(refusal)
        return answer if isinstance(answer, web.StreamResponse) else json_response(answer)

    return handle


def json_response(answer: object, status: int = 200) -> web.Response:
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    return web.Response(status=status, body=encode_json(answer), headers=headers)


def _error_response(refusal: Refusal) -> web.Response:
    REFUSALS.labels(refusal.code).inc()
    structlog.contextvars.bind_contextvars(code=refusal.code)
    error: Json = {"error": refusal.detail}
    if isinstance(refusal, BadField):
        complaints = {refusal.field: [refusal.detail]}
        error = {"error": complaints, **complaints}
    response = json_response(error, _STATUS_BY_CODE.get(refusal.code, 400))
    if response.status in (429, 503):
        response.headers["Retry-After"] = str(refusal.retry_after_s or 1)
    elif response.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _check_caller(call: Call, route: Route) -> None:
    node = call.node
    if not route.needs_token:
        node.limits.requests_by_address.take(call.address)
        return
    call.caller = caller = await admit(
        call.request, node.auth, node.limits, call.address, is_move=route.is_move
    )
    if caller is None:
        raise Refusal("unauthorized", "Send a token as `Authorization: Bearer TOKEN`.")
    if route.path.startswith("/api/bot/game/") and caller.has_record and caller.player.kind != "bot":
        raise Refusal(
            "not_allowed", "This route is for bots. Use /api/board, or POST /api/bot/account/upgrade first."
        )
