"""Keeps the time that a request about a game spends in this service off its player's clock."""

import contextlib
from collections.abc import Awaitable, Iterator

from aiohttp import web

from runtime.errors import Unavailable
from services.edge.auth import bearer_token
from services.node import Node
from services.process.aiohttp_adapter import is_first_on_connection
from services.routing.calls import Call

_GAME_ID_CHARACTERS = 8  # A Lichess client may append four more.


def arrival_ms(node: Node, request: web.Request) -> int:
    return node.arrivals.of_request(request.transport, is_first=is_first_on_connection(request))


@contextlib.contextmanager
def holding_flag(node: Node, request: web.Request) -> Iterator[None]:
    """Keeps the game's flag from falling while a move waits for its turn on the loop.

    A move whose body has not all arrived gets no such hold, or a slow upload could put the flag off.
    """
    if not request.content.is_eof():
        yield
        return
    game_id, arrived_ms = request.match_info["game_id"][:_GAME_ID_CHARACTERS], arrival_ms(node, request)
    node.fair_time.begin(game_id, arrived_ms)
    try:
        yield
    finally:
        node.fair_time.end(game_id, arrived_ms)


async def admit_in_time(call: Call, admitting: Awaitable[None], *, is_move: bool) -> None:
    """Holds back the game's flag while the token is checked, which needs Redis and so can be slow.

    If the check fails for a move, its player is given time to send the move again.
    """
    fair_time, game_id = call.node.fair_time, call.game_id
    fair_time.begin(game_id, call.now_ms)
    try:
        await admitting
    except Unavailable:
        if is_move and (player_id := call.node.auth.last_known(bearer_token(call.request) or "")):
            fair_time.turned_away(game_id, player_id, call.now_ms)
        raise
    finally:
        fair_time.end(game_id, call.now_ms)


async def carry_out(call: Call, command: Awaitable[web.StreamResponse]) -> web.StreamResponse:
    """Holds back the game's flag until the command is done. The client's wait is credited."""
    node, game_id = call.node, call.game_id
    node.fair_time.begin(game_id, call.now_ms)
    try:
        return await command
    finally:
        node.fair_time.end(game_id, call.now_ms)
        call.note_wait()
        if (player_id := call.viewer_id) is not None:
            node.store.presence.note_caller(player_id)
