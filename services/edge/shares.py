"""Who a request's time on the loop is charged to, and with whom it takes turns."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware
from cachetools import LRUCache

from games.errors import Refusal
from runtime.pacing import Pacer, Share
from services.edge.addresses import client_address
from services.edge.limits import Limits
from services.edge.protocol import PacedProtocol
from services.edge.timing import holding_flag
from services.process.aiohttp_adapter import protocol_of

if TYPE_CHECKING:
    from services.node import Node

REFUSAL_DELAY_S = 1.0
_ANSWERING_S = 0.000_1  # aiohttp's own work on a request, which a middleware cannot time
_SENDING_A_BYTE_S = 2e-9
_REMEMBERED_TOKENS = 50_000


class Shares:
    """An address's moves take turns apart from its other work, so that no amount of that holds one up."""

    def __init__(self, limits: Limits, pacer: Pacer) -> None:
        self.move_handlers: set[Handler] = set()
        self._limits, self._pacer = limits, pacer
        # Each player's id, by the hash of an Authorization header that has proved to be theirs.
        self._players: LRUCache[int, str] = LRUCache(_REMEMBERED_TOKENS)

    def of(self, address: str, player_id: str | None) -> Share:
        return Share(f"requests {address}", player_id or "", self._charge(address, player_id))

    def of_moves(self, address: str, player_id: str | None) -> Share | None:
        """None where limits are lifted: a move is never long, so it needs no slicing."""
        if not self._limits.enabled:
            return None
        share = Share(f"moves {address}", player_id or "")
        share.is_limited = True
        return share

    def likely_player(self, request: web.BaseRequest) -> str | None:
        """Who last proved this token. Only for ordering work, never for access. None for an unknown token."""
        return self._players.get(hash(request.headers.get(hdrs.AUTHORIZATION)))

    def note_player(self, request: web.Request, address: str, player_id: str) -> None:
        """The request's token has proved good."""
        self._players[hash(request.headers.get(hdrs.AUTHORIZATION))] = player_id
        self.pass_on(self._pacer.current, address, player_id)

    def pass_on(self, share: Share | None, address: str, player_id: str) -> None:
        """Moves work to the player's lane and budget, once their token has been checked."""
        if share is not None and share.lane != player_id:
            share.lane = player_id
            share.charge = share.charge and self._charge(address, player_id)

    def _charge(self, address: str, player_id: str | None) -> Callable[[float], object] | None:
        if not self._limits.enabled:
            return None
        if player_id is None:
            return partial(self._limits.work_by_address.spend, address)
        return partial(self._limits.work_by_player.spend, player_id)


def pace_requests(node: "Node") -> Middleware:
    """Every request takes turns and is charged, whatever serves it: a new route needs to do nothing."""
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
        with holding_flag(node, request) if is_move and share.group in pacer.queues else nullcontext():
            response = await pacer.run(handler(request), share)
        pacer.spend(share, _ANSWERING_S + _SENDING_A_BYTE_S * (response.content_length or 0))
        if response.status == 429:
            try:
                node.limits.refusals.take(share.lane or address)
            except Refusal:
                await asyncio.sleep(REFUSAL_DELAY_S)  # the connection's next request waits that long too
        return response

    return pace
