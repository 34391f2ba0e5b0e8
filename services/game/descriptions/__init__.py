"""`/openapi.json`, `/asyncapi.json` and `/docs`, generated from the types that the server reads and writes."""

import functools
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from services.game.descriptions import viewer
from services.game.descriptions.asyncapi import asyncapi_document
from services.game.descriptions.openapi import openapi_document
from services.game.descriptions.schemas import Json
from services.packets import encode_json


def add_routes(app: web.Application) -> None:
    app.router.add_get("/openapi.json", _serve(openapi_document))
    app.router.add_get("/asyncapi.json", _serve(asyncapi_document))
    viewer.add_routes(app)


def _serve(build: Callable[[], Json]) -> Handler:
    encoded = functools.cache(lambda: encode_json(build()))  # most processes are never asked

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=encoded(), content_type="application/json")

    return serve
