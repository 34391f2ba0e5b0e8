"""`/openapi.json`, `/asyncapi.json` and `/docs`, generated from the types that the server reads and writes."""

from collections.abc import Callable

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from services.v1.descriptions import viewer
from services.v1.descriptions.asyncapi import asyncapi_document
from services.v1.descriptions.openapi import openapi_document
from services.v1.descriptions.schemas import Json


def add_routes(app: web.Application) -> None:
    app.router.add_get("/openapi.json", _serve(openapi_document))
    app.router.add_get("/asyncapi.json", _serve(asyncapi_document))
    viewer.add_routes(app)


def _serve(build: Callable[[], Json]) -> Handler:
    # The document is built at start, since building it would hold up moves for tens of milliseconds.
    encoded = msgspec.json.encode(build())

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=encoded, content_type="application/json")

    return serve
