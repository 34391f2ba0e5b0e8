"""What the relay and the textbook server share: just enough of the API for the load generator to sit down."""

import secrets
import sys

import uvloop
from aiohttp import web


def serve(socket_handler, create_game, routes=(), on_startup=()):
    hosts = {}

    async def sign_up(request):
        return web.json_response({"token": secrets.token_hex(8)}, status=201)

    async def open_room(request):
        code = secrets.token_hex(4)
        hosts[code] = token_of(request)
        return web.json_response({"code": code}, status=201)

    async def join(request):
        code = request.match_info["code"]
        await create_game(code, [hosts.pop(code), token_of(request)])
        return web.json_response({"id": code})

    async def resign(request):
        return web.json_response({})

    app = web.Application()
    app.router.add_post("/v1/games/{id}/resign", resign)
    app.router.add_post("/v1/players", sign_up)
    app.router.add_post("/v1/rooms", open_room)
    app.router.add_post("/v1/rooms/{code}/join", join)
    app.router.add_get("/v1/ws", socket_handler)
    app.add_routes(routes)
    app.on_startup.extend(on_startup)
    port = int(sys.argv[1])
    web.run_app(
        app, host="127.0.0.1", port=port, access_log=None, shutdown_timeout=0.1, loop=uvloop.new_event_loop()
    )


def token_of(request):
    return request.headers["Authorization"].split()[1]
