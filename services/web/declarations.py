"""`/arbiter.d.ts`: the types of `/arbiter.js`."""

from pathlib import Path

from aiohttp import web


def module_declarations(message_types: str) -> str:
    """Returns the hand-written declarations, followed by the generated types that they refer to."""
    return Path(__file__).with_name("arbiter.d.ts").read_text(encoding="utf-8") + message_types


def add_declarations(app: web.Application, message_types: str) -> None:
    body = module_declarations(message_types).encode()

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type="text/plain", charset="utf-8")

    app.router.add_get("/arbiter.d.ts", serve)
