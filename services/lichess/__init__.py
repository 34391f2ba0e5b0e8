"""The Lichess Board and Bot API, as a translation onto the use cases that /v1 has."""

from aiohttp import web

from games.errors import Refusal
from services.lichess.routes import ROUTES
from services.lichess.routing import Call, serve
from services.lichess.tv import LINE_UP, LineUp
from services.node import Node
from services.routing.routes import Route


def add_routes(app: web.Application, node: Node) -> None:
    app[LINE_UP] = LineUp(node.store.public_games, node.privacy)
    rest = Route("*", "/api/{rest:.*}", _unsupported, "ignored")
    for route in [*ROUTES, rest]:
        app.router.add_route(route.method, route.path, serve(route, node))


async def _unsupported(call: Call) -> None:
    asked = f"{call.request.method} /api/{call.path('rest')[:100]}"
    raise Refusal("not_found", f"This server does not support {asked}. It has a part of the Lichess API.")
