"""A route of either HTTP API, and the way from a request to its handler."""

import contextlib
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar, cast

import msgspec
import structlog
from aiohttp import hdrs, web

from games.errors import Refusal
from matchmaking.challenges import no_challenge
from runtime.errors import Unavailable
from services.edge.addresses import client_address
from services.edge.admin_keys import not_for_moderators
from services.edge.admission import admit
from services.edge.auth import bearer_token
from services.edge.bodies import read_body
from services.edge.privacy import needs_token, no_token
from services.fair_time.transports import RequestTiming
from services.limits import MAX_BODY_BYTES
from services.node import Node
from services.process.aiohttp_adapter import is_first_on_connection, protocol_of
from services.routing.calls import Call
from services.routing.protocol import PacedProtocol
from store.fleet.formats import Newest

C = TypeVar("C", bound=Call)
# A move that names its ply is carried through even if its client hangs up while the token is checked. Any
# other move is dropped then, since it could be played in a later position.
_NAMES_ITS_PLY = re.compile(rb'"ply"\s*:\s*[0-9]')
# Who may call a route. The admin key passes "optional" too, but not "required", which needs a player's token.
# "if_good" uses a valid token and ignores any other, so that a stale token does not close a public list.
Token = Literal["required", "optional", "if_good", "ignored", "admin", "player_or_admin"]
# The admin's requests are charged to these accounts, in place of a player's id. Downloads have their own, so
# that they cannot use up the budget that the back end needs to sign its users in.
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
    media_type: str | None = None  # set if the handler writes the answer itself
    takes_idempotency_key: bool = False
    max_body_bytes: int = MAX_BODY_BYTES
    is_move: bool = False
    refuses: Sequence[str] = ()  # the error codes, besides those that follow from the fields above
    waits: bool = False  # The handler may hold the request for long. Every GET is treated so.
    # The handler needs only the caller's id, as a move does, so a known token is not looked up again.
    needs_only_id: bool = False
    for_moderators: bool = False  # A moderator's key does here what the admin key does.
    takes_csv: bool = False  # The body may be CSV too, so the handler decodes it itself.


def request_handler(
    route: Route, node: Node, call_type: type[C], respond: Callable[[C], Awaitable[web.StreamResponse]]
) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    """Returns a handler that reads the body, checks the token, charges the limits and calls `respond`.

    `respond` does the part that differs between the two APIs.
    """
    # A command is carried through even if its client hangs up. A read or a wait is cancelled.
    is_command = not (route.waits or route.method == "GET")
    is_in_a_game = "{game_id}" in route.path
    if route.token in ("optional", "if_good", "ignored") and needs_token(
        node.settings, route.method, route.path
    ):
        route = replace(route, token="player_or_admin")
    if is_in_a_game:
        respond = _only_for_those_who_see_the_game(route, respond)
    if "{challenge_id}" in route.path:
        respond = _only_for_those_who_see_the_challenge(respond)

    async def handle(request: web.Request) -> web.StreamResponse:
        if is_in_a_game:
            structlog.contextvars.bind_contextvars(game_id=request.match_info["game_id"][:16])
        address = client_address(request, node.settings.proxy_networks)
        if route.token in ("ignored", "if_good"):
            node.limits.admit(address, None)
        body = await read_body(request, route.max_body_bytes, node.limits.uploads, address)
        arrived_ms = arrival_ms(node, request) if is_in_a_game else node.store.time.now_ms()
        protocol = cast(PacedProtocol, protocol_of(request))
        timing = RequestTiming(node.ledger, protocol.connection, arrived_ms)
        call = call_type(request, node, address, arrived_ms, timing, body=body)
        # The client may give up on this service and send its move to another. The move must still be handled
        # here, so that its wait here is credited.
        protocol.has_command = route.is_move and _NAMES_ITS_PLY.search(body) is not None
        try:
            if not is_in_a_game:
                await _admit(call, route)
                protocol.has_command = is_command
                return await respond(call)
            # Checking the token needs Redis, and so can be slow. No flag falls meanwhile.
            with timing.arrived(game_id := call.game_id):
                try:
                    await _admit(call, route)
                except Unavailable:
                    if route.is_move and (player_id := node.auth.last_known(bearer_token(request) or "")):
                        timing.turned_away(game_id, player_id)
                    raise
                protocol.has_command = is_command
                if is_command:
                    try:
                        return await respond(call)
                    finally:
                        _note_command(call, game_id)
            return await respond(call)
        finally:
            protocol.has_command = False

    if route.is_move:
        node.shares.move_handlers.add(handle)
    return handle


def arrival_ms(node: Node, request: web.Request) -> int:
    connection = cast(PacedProtocol, protocol_of(request)).connection
    return node.arrivals.of_request(connection, is_first=is_first_on_connection(request))


def _note_command(call: Call, game_id: str) -> None:
    if (player_id := call.viewer_id) is not None:
        store = call.node.store
        call.timing.kept_waiting(store.records.cached(game_id), player_id)
        store.presence.note_caller(player_id)


def _only_for_those_who_see_the_game(
    route: Route, respond: Callable[[C], Awaitable[web.StreamResponse]]
) -> Callable[[C], Awaitable[web.StreamResponse]]:
    async def check(call: C) -> None:
        if not call.is_admin:
            call.sight = await call.node.privacy.require_sight(call.game_id, call.viewer_id)

    async def check_first(call: C) -> web.StreamResponse:
        # The route needs no token, but one is read if the game is hidden or delayed for a caller without one.
        if route.token == "ignored" and (await call.node.privacy.find_sight(call.game_id, None)).is_delayed:
            await _admit_if_good(call, route)
        await check(call)
        return await respond(call)

    async def check_if_refused(call: C) -> web.StreamResponse:
        """Only a player's move can be played, so only a refused move needs to pay for the check."""
        try:
            return await respond(call)
        except Refusal:
            await check(call)
            raise

    return check_if_refused if route.is_move else check_first


def _only_for_those_who_see_the_challenge(
    respond: Callable[[C], Awaitable[web.StreamResponse]],
) -> Callable[[C], Awaitable[web.StreamResponse]]:
    """An open challenge is for whoever has its id, unless it names a player who is hidden from them."""

    async def check_first(call: C) -> web.StreamResponse:
        node, challenge_id = call.node, call.path("challenge_id")
        if node.store.groups.may_be_in_use and not call.is_admin:
            challenge = await node.store.challenges.find(challenge_id)
            if challenge and not await node.privacy.may_see_invitation(challenge.party_ids, call.viewer_id):
                raise no_challenge(challenge_id)
        return await respond(call)

    return check_first


def json_response(answer: object, status: int = 200) -> web.Response:
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    return web.Response(status=status, body=msgspec.json.encode(answer), headers=headers)


async def _admit_if_good(call: Call, route: Route) -> None:
    with contextlib.suppress(Refusal):
        await _admit(call, replace(route, token="optional"))


def _admit_operator(call: Call, route: Route, moderator: str | None) -> None:
    node = call.node
    is_download = route.media_type or route.path.endswith("/export")
    account = _ADMIN_DOWNLOADS if is_download else _ADMIN_ACCOUNT
    if moderator is None:
        structlog.contextvars.bind_contextvars(admin=True)
    else:
        structlog.contextvars.bind_contextvars(moderator=moderator)
        account = f"\0moderator {moderator}"
    node.shares.note_player(call.request, call.address, account)
    node.limits.admit_admin(account)
    if moderator is not None:
        if not route.for_moderators:
            raise not_for_moderators()
        node.store.formats.require(Newest.MODERATORS)
    call.is_admin, call.moderator = True, moderator


async def _admit(call: Call, route: Route) -> None:
    node = call.node
    if route.token == "ignored":
        return
    if route.token == "if_good":  # Only groups make the answer depend on who asks.
        if node.store.groups.may_be_in_use and hdrs.AUTHORIZATION in call.request.headers:
            await _admit_if_good(call, route)
        return
    if route.token != "required" and (node.admin_keys or route.token == "admin"):
        token = bearer_token(call.request)
        if token is not None and (holder := node.admin_keys.holder_of(token, call.address)) is not None:
            _admit_operator(call, route, holder.moderator)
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
