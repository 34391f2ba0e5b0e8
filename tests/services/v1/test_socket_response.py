import asyncio
import gc
import weakref

from aiohttp import web
from aiohttp.test_utils import TestServer

from services.v1.websocket.endpoint import SocketResponse
from tests.support.clients import eventually


async def test_a_closed_socket_is_freed_without_the_garbage_collector(http):
    sockets = []

    async def serve(request):
        socket = SocketResponse(autoclose=False)
        sockets.append(weakref.ref(socket))
        await socket.prepare(request)
        await socket.receive()
        request.transport.close()
        return socket

    async def is_freed():
        await asyncio.sleep(0)
        return sockets[0]() is None

    app = web.Application()
    app.router.add_get("/", serve)
    gc.disable()
    try:
        async with TestServer(app) as server:
            await (await http.ws_connect(server.make_url("/"))).close()
            assert await eventually(is_freed)
    finally:
        gc.enable()
