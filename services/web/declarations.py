"""`/arbiter.d.ts`: the types of `/arbiter.js`."""

from pathlib import Path

from aiohttp import web

_OWN_PART = Path(__file__).with_name("client") / "arbiter.d.ts"


def add_declarations(app: web.Application, message_types: str) -> None:
    """`message_types` is generated from the API, and the module's own part refers to it."""
    body = (_OWN_PART.read_text(encoding="utf-8") + message_types).encode()

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type="text/plain", charset="utf-8")

    app.router.add_get("/arbiter.d.ts", serve)
