"""Lets the pages of other origins call the API. Tokens travel in a header, so cookies play no part.

The headers go on every answer, even one that no route gave, so that a page can read why it was refused.
"""

import re
from collections.abc import Sequence

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from games.errors import Refusal

_EXPOSED = "Retry-After, X-Request-Id, Content-Disposition"
_DEFAULT_PORT = re.compile(r"^(http://.+):80$|^(https://.+):443$")  # A browser's `Origin` leaves it out.
_HEADER_NAMES = re.compile(r"[\w, -]*", re.ASCII)


def allow_origins(app: web.Application, origins: Sequence[str]) -> None:
    allowed = {_DEFAULT_PORT.sub(r"\1\2", origin) for origin in origins}

    def permission_for(request: web.Request) -> str | None:
        origin = request.headers.get(hdrs.ORIGIN)
        return "*" if "*" in allowed else origin if origin in allowed else None

    @web.middleware
    async def answer_preflights(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.method != hdrs.METH_OPTIONS or hdrs.ACCESS_CONTROL_REQUEST_METHOD not in request.headers:
            return await handler(request)
        if permission_for(request) is None:
            raise Refusal("origin_not_allowed", "This origin is not among the server's --cors-origin.")
        asked = request.headers.get(hdrs.ACCESS_CONTROL_REQUEST_HEADERS, "")
        headers = {
            hdrs.ACCESS_CONTROL_ALLOW_METHODS: "GET, POST, PUT, PATCH, DELETE",
            # The headers are allowed by name, because `*` does not cover Authorization.
            hdrs.ACCESS_CONTROL_ALLOW_HEADERS: asked if _HEADER_NAMES.fullmatch(asked) else "",
            hdrs.ACCESS_CONTROL_MAX_AGE: "3600",
        }
        return web.Response(status=204, headers=headers)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.add(hdrs.VARY, "Origin")
        if permission := permission_for(request):
            response.headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = permission
            response.headers[hdrs.ACCESS_CONTROL_EXPOSE_HEADERS] = _EXPOSED

    if allowed:
        app.middlewares.append(answer_preflights)
        app.on_response_prepare.append(add_headers)
