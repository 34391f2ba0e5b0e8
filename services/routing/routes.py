"""A route of either HTTP API, and the way from a request to its handler."""

import contextlib
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, cast

import msgspec
import structlog
from aiohttp import web

from games.errors import Refusal
from services.edge.addresses import client_address
from services.edge.admission import admit
from services.edge.auth import bearer_token
from services.edge.bodies import read_body
from services.edge.privacy import needs_token, no_token
from services.limits import MAX_BODY_BYTES
from services.node import Node
from services.process.aiohttp_adapter import protocol_of
from services.routing import timing
from services.routing.calls import Call
from services.routing.protocol import PacedProtocol

C = TypeVar("C", bound=Call)
# Any other move is dropped if its client hangs up first, since it could land in a later position.
_NAMES_ITS_PLY = re.compile(rb'"ply"\s*:\s*[0-9]')
# Who may call. The admin key also passes "optional", but it is no player's token, as "required" wants.
Token = Literal["required", "optional", "ignored", "admin", "player_or_admin"]
# What the admin's requests are charged to, in place of a player's id. No download uses up what sign-ins need.
_ADMIN_ACCOUNT, _ADMIN_DOWNLOADS = "\0admin", "\0admin downloads"


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    token: Token
    status: int = 200
    body: Any = None  # a wire type, `bytes`, or None
    query: Any = None
    answer: Any = None
    media_type: str | None = None  # of an answer that the handler writes itself
    takes_idempotency_key: bool = False
    max_body_bytes: int = MAX_BODY_BYTES
    is_move: bool = False
    refuses: Sequence[str] = ()  # its error codes, besides those that follow from the fields above
    waits: bool = False  # it may hold its request for long, as any GET may
    needs_only_id: bool = False  # of its caller, as a move does. So a token that is known needs no look-up


def request_handler(
    route: Route, node: Node, call_type: type[C], respond: Callable[[C], Awaitable[web.StreamResponse]]
) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    """Reads the body, checks the token and charges the limits. `respond` then speaks the route's own API."""
    # A command is carried through even if its client hangs up. What only reads or waits is cancelled.
    is_command = not (route.waits or route.method == "GET")
    is_in_a_game = "{game_id}" in route.path
    if route.token in ("optional", "ignored") and needs_token(node.settings, route.method, route.path):
        route = _with_token(route, "player_or_admin")
    if is_in_a_game:
        respond = _only_for_those_who_see_the_game(route, respond)

    async def handle(request: web.Request) -> web.StreamResponse:
        if is_in_a_game:
            structlog.contextvars.bind_contextvars(game_id=request.match_info["game_id"][:16])
        address = client_address(request, node.settings.proxy_networks)
        if route.token == "ignored":
            node.limits.admit(address, None)
        body = await read_body(request, route.max_body_bytes, node.limits.uploads, address)
        call = call_type(request, node, address, now_ms=node.store.time.now_ms(), body=body)
        if is_in_a_game:
            call.now_ms = timing.arrival_of(call)
        # Its client may give up on this service and send it elsewhere. The wait here must still be credited.
        names_its_ply = route.is_move and _NAMES_ITS_PLY.search(body) is not None
        protocol = cast(PacedProtocol, protocol_of(request))
        protocol.has_command = names_its_ply
        try:
            admitting = _admit(call, route)
            await (
                timing.admit_in_time(call, admitting, is_move=route.is_move) if is_in_a_game else admitting
            )
            protocol.has_command = is_command
            return await (
                timing.carry_out(call, respond(call)) if is_command and is_in_a_game else respond(call)
            )
        finally:
            protocol.has_command = False

    if route.is_move:
        node.shares.move_handlers.add(handle)
    return handle


def _with_token(route: Route, token: Token) -> Route:
    fields: dict[str, Any] = {**vars(route), "token": token}
    return Route(**fields)  # `replace` would call the constructor of a subclass, which takes other arguments


def _only_for_those_who_see_the_game(
    route: Route, respond: Callable[[C], Awaitable[web.StreamResponse]]
) -> Callable[[C], Awaitable[web.StreamResponse]]:
    async def check(call: C) -> None:
        if not call.is_admin:
            await call.node.privacy.require_sight(call.game_id, call.viewer_id)

    async def check_first(call: C) -> web.StreamResponse:
        if route.token == "ignored" and not await call.node.privacy.is_in_sight(call.game_id, None):
            with contextlib.suppress(Refusal):  # the route needs no token, but a private game does
                await _admit(call, _with_token(route, "optional"))
        await check(call)
        return await respond(call)

    async def check_if_refused(call: C) -> web.StreamResponse:
        """Only a player's move is ever played, so only one that is refused need pay for the check."""
        try:
            return await respond(call)
        except Refusal:
            await check(call)
            raise

    return check_if_refused if route.is_move else check_first


def json_response(answer: object, status: int = 200) -> web.Response:
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    return web.Response(status=status, body=msgspec.json.encode(answer), headers=headers)


async def _admit(call: Call, route: Route) -> None:
    node = call.node
    if route.token == "ignored":
        return
    if route.token != "required" and (node.admin_keys or route.token == "admin"):
        token = bearer_token(call.request)
        if token is not None and node.admin_keys.matches(token, call.address):
            call.is_admin = True
            structlog.contextvars.bind_contextvars(admin=True)
            account = (
                _ADMIN_DOWNLOADS if route.media_type or route.path.endswith("/export") else _ADMIN_ACCOUNT
            )
            node.shares.note_player(call.request, call.address, account)
            node.limits.admit_admin(account)
            return
        if route.token == "admin":
            node.limits.admit(call.address, None)
            raise node.admin_keys.refusal_of(token)
    auth = node.known_tokens if route.is_move or route.needs_only_id else node.auth
    call.identity = await admit(call.request, auth, node.limits, call.address, is_move=route.is_move)
    if call.identity is not None:
        node.shares.note_player(call.request, call.address, call.player_id)
    elif route.token != "optional":
        raise no_token(node.settings)
