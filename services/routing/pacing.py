"""The middleware that makes every request take turns, and charges it to its caller."""

import asyncio

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from games.errors import Refusal
from services.edge.addresses import client_address
from services.node import Node
from services.process.aiohttp_adapter import protocol_of, received_bytes
from services.routing.protocol import PacedProtocol
from services.routing.routes import arrival_ms

REFUSAL_DELAY_S = 1.0
_ANSWERING_S = 0.000_1  # aiohttp's own work on a request, which a middleware cannot time
_SENDING_A_BYTE_S = 2e-9
_ONE_MOVE_BYTES = 256
_GAME_ID_CHARACTERS = 8  # A Lichess client may append four more.


def pace_requests(node: Node) -> Middleware:
    """Returns the middleware. It covers every request, so a new route needs to do nothing to be paced."""
    pacer, shares = node.store.pacer, node.shares

    @web.middleware
    async def pace(request: web.Request, handler: Handler) -> web.StreamResponse:
        address = client_address(request, node.settings.proxy_networks)
        player_id = shares.likely_player(request)
        if isinstance(protocol := protocol_of(request), PacedProtocol):
            # The connection's next request probably comes from the same player.
            protocol.share.lane = player_id or ""
        is_move = request.match_info.handler in shares.move_handlers
        share = shares.of_moves(address, player_id) if is_move else shares.of(address, player_id)
        if share is None:
            return await handler(request)
        if is_move and _is_small(request) and pacer.pass_move(share):
            response = await handler(request)
        # No flag falls while a move waits for its turn on the loop. A move whose body has not all arrived
        # gets no such hold, or a slow upload could put the flag off.
        elif is_move and share.tenant in pacer.queues and request.content.is_eof():
            game_id = request.match_info["game_id"][:_GAME_ID_CHARACTERS]
            with node.ledger.hold(game_id, arrival_ms(node, request)):
                response = await pacer.run(handler(request), share)
        else:
            response = await pacer.run(handler(request), share)
        pacer.spend(share, _ANSWERING_S + _SENDING_A_BYTE_S * (response.content_length or 0))
        if response.status == 429:
            try:
                node.limits.refusals.take(share.lane or address)
            except Refusal:
                # This slows a client that ignores its 429s, since the connection's next request waits too.
                await asyncio.sleep(REFUSAL_DELAY_S)
        return response

    return pace


def _is_small(request: web.Request) -> bool:
    """Whether the request has arrived whole, and is too small to cost more than a move does."""
    content, is_plain = request.content, hdrs.CONTENT_ENCODING not in request.headers
    return is_plain and content.is_eof() and received_bytes(content) <= _ONE_MOVE_BYTES
