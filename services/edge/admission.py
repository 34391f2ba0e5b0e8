"""What both HTTP APIs do before a handler runs: check the token and charge the limits."""

import structlog
from aiohttp import web

from services.edge.auth import Auth, Identity, bearer_token
from services.edge.known_tokens import KnownTokens
from services.limits import Limits


async def admit(
    request: web.Request, auth: Auth | KnownTokens, limits: Limits, address: str, *, is_move: bool
) -> Identity | None:
    """Returns the caller's identity, or None if there is no token.

    The request is charged to the player, or to the address if the token is missing or bad.
    """
    identity = None
    try:
        if (token := bearer_token(request)) is not None:
            identity = await auth.identify(token)
    finally:
        if identity is None:
            limits.admit(address, None)
    if identity is not None:
        structlog.contextvars.bind_contextvars(player_id=identity.player.id)
        limits.admit(address, identity.player.id, is_move=is_move)
    return identity
