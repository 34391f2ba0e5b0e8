"""Puts together everything that a game service offers on its public port."""

from aiohttp import web

from services import lichess
from services import web as browser_client
from services.edge.cors import allow_origins
from services.edge.requests import add_headers, record_request
from services.node import Node
from services.process.listening import PROTOCOL
from services.process.ops import Health
from services.routing.pacing import pace_requests
from services.routing.protocol import Connections
from services.v1 import descriptions
from services.v1.downloads import label_as_accepted
from services.v1.problems import answer_with_problems, problem_response
from services.v1.routes import ROUTES
from services.v1.routing import serve
from services.v1.websocket.endpoint import Sockets


def public_app(node: Node, sockets: Sockets, health: Health) -> web.Application:
    app = web.Application(middlewares=[pace_requests(node), record_request, answer_with_problems])
    app[PROTOCOL] = Connections(node, problem_response).set_up
    app.on_response_prepare.extend([add_headers, label_as_accepted])
    # Moves are added first, since the router tries the routes in order.
    for route in sorted(ROUTES, key=lambda route: not route.is_move):
        # By default aiohttp matches no braces, but a player's id may hold them, as a GUID does.
        path = route.path.replace("{player_id}", "{player_id:[^/]+}")
        app.router.add_route(route.method, path, serve(route, node))
    app.router.add_get("/v1/ws", sockets.serve, allow_head=False)
    descriptions.add_routes(app)
    lichess.add_routes(app, node)
    health.add_routes(app)
    browser_client.add_routes(app)
    allow_origins(app, node.settings.cors_origins)
    return app
