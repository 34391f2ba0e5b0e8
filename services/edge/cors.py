"""Lets the pages of other origins call the API. Tokens travel in a header, so cookies play no part."""

from collections.abc import Sequence

import aiohttp_cors
from aiohttp import web


def allow_origins(app: web.Application, origins: Sequence[str]) -> None:
    """Covers the routes that the application has so far."""
    if not origins:
        return
    options = aiohttp_cors.ResourceOptions(  # type: ignore[no-untyped-call]
        allow_headers="*", expose_headers=("Retry-After", "X-Request-Id", "Content-Disposition"), max_age=3600
    )
    cors = aiohttp_cors.setup(app, defaults=dict.fromkeys(origins, options))
    for route in list(app.router.routes()):
        if route.method not in ("*", "OPTIONS"):
            cors.add(route)
