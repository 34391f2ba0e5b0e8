"""Declaring an HTTP route. A handler's annotations say how its request is read, and describe it too."""

import asyncio
import codecs
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec
import structlog
from aiohttp import web

from games.refusal import Refusal
from services.edge.addresses import client_address
from services.edge.admission import admit, read_body
from services.edge.auth import Identity
from services.edge.limits import MAX_BODY_BYTES
from services.game import wire
from services.node import Node
from services.packets import encode_json
from store.players import Player

MAX_IDEMPOTENCY_KEY_CHARACTERS = 255

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
Token = Literal["required", "optional", "ignored"]


@dataclass(slots=True)
class Call:
    request: web.Request
    node: Node
    address: str
    now_ms: int  # when the whole request had arrived
    identity: Identity | None = None

    @property
    def player(self) -> Player:
        assert self.identity is not None
        return self.identity.require_record()

    @property
    def player_id(self) -> str:
        assert self.identity is not None
        return self.identity.player.id

    @property
    def viewer_id(self) -> str | None:
        return self.identity.player.id if self.identity else None

    @property
    def idempotency_key(self) -> str | None:
        key = self.request.headers.get("Idempotency-Key") or None
        if key and len(key) > MAX_IDEMPOTENCY_KEY_CHARACTERS:
            raise Refusal(
                "invalid_request",
                f"Idempotency-Key may be at most {MAX_IDEMPOTENCY_KEY_CHARACTERS} characters.",
            )
        return key

    def path(self, name: str) -> str:
        return self.request.match_info[name].encode(errors="replace").decode()


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    token: Token
    status: int
    body: Any  # a wire type, `bytes`, or None
    query: Any
    answer: Any
    media_type: str | None  # of an answer that the handler writes itself
    takes_idempotency_key: bool
    max_body_bytes: int
    is_move: bool
    refuses: Sequence[str]  # its error codes, besides those that follow from the fields above


class Routes(list[Route]):
    def __call__(
        self,
        method: str,
        path: str,
        *,
        token: Token = "required",
        status: int = 200,
        media_type: str | None = None,
        takes_idempotency_key: bool = False,
        max_body_bytes: int = MAX_BODY_BYTES,
        is_move: bool = False,
        refuses: Sequence[str] = (),
        answer: Any = None,  # the type of JSON that the handler writes itself
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            hints = get_type_hints(handler, include_extras=True)
            route = Route(
                method,
                path,
                handler,
                token,
                status,
                body=hints.get("body"),
                query=hints.get("query"),
                answer=answer or hints["return"],
                media_type=media_type,
                takes_idempotency_key=takes_idempotency_key,
                max_body_bytes=max_body_bytes,
                is_move=is_move,
                refuses=refuses,
            )
            self.append(route)
            return handler

        return register


def serve(route: Route, node: Node) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    decoder = msgspec.json.Decoder(route.body or wire.Nothing) if route.body is not bytes else None
    # A command is carried through even if its client hangs up. What only waits is cancelled.
    shielded = route.method != "GET" and route.query is not wire.Waiting and route.body is not bytes

    async def handle(request: web.Request) -> web.StreamResponse:
        if "game_id" in request.match_info:
            structlog.contextvars.bind_contextvars(game_id=request.match_info["game_id"][:16])
        raw = await read_body(request, route.max_body_bytes)
        call = Call(
            request, node, client_address(request, node.settings.proxy_networks), node.store.time.now_ms()
        )
        await _admit(call, route)
        query = _read_query(request, route.query or wire.Nothing)
        body = wire.decode(decoder, raw.removeprefix(codecs.BOM_UTF8).strip() or b"{}") if decoder else raw
        arguments = {
            name: value for name, value in (("body", body), ("query", query)) if getattr(route, name)
        }
        work = route.handler(call, **arguments)
        answer = await (asyncio.shield(work) if shielded else work)
        if isinstance(answer, web.StreamResponse):
            return answer
        status = 202 if isinstance(answer, wire.QueuedView) else route.status
        headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
        return web.Response(status=status, body=encode_json(answer), headers=headers)

    return handle


async def _admit(call: Call, route: Route) -> None:
    node = call.node
    if route.token == "ignored":
        node.limits.requests_by_address.take(call.address)
        return
    call.identity = await admit(call.request, node.auth, node.limits, call.address, is_move=route.is_move)
    if call.identity is None and route.token == "required":
        raise Refusal(
            "unauthorized", "Send a token as `Authorization: Bearer TOKEN`. POST /v1/players gives one."
        )


def _read_query(request: web.Request, query_type: Any) -> Any:
    # An empty value is one left out, and a name that starts with `_` is a client's way round a cache.
    given = {name: value for name, value in request.query.items() if value and not name.startswith("_")}
    try:
        return msgspec.convert(given, query_type, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("invalid_request", f"In the query: {str(error)[:300]}.") from None
