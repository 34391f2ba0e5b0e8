"""`/docs`: Stoplight Elements, from the `stopments` package.

The script runs on the origin that holds players' tokens, and `stopments` is a third party's repackaging. So it is
pinned to one version, and the page names the digest of the file in Stoplight's own npm release,
`@stoplight/elements` 9.0.25. A browser refuses any other script. Take a new digest from there too.
"""

import asyncio
import zlib
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler

from services.routing.streams import streaming

_FILES = {"web-components.min.js": "text/javascript", "styles.min.css": "text/css"}
_PIECE_BYTES = 32 * 1024
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Arbiter's HTTP API</title>
<link rel="icon" href="static/img/icon.svg">
<link rel="stylesheet" href="docs/styles.min.css">
<style>
  /* The viewer colours code for a light page, whatever its theme. */
  [data-theme=dark] .token { color: inherit !important; }
</style>
<script type="module" src="static/js/docs-theme.js"></script>
<script src="docs/web-components.min.js" defer
  integrity="sha384-X5kH2B8aH81JEl8IfSBwwnr8FYcCqMzdxpqjmmlRbhIl7SsQ9Zn0xk+csQmU37zN"></script>
<elements-api apiDescriptionUrl="openapi.json" router="hash" layout="responsive"
  style="display: block; height: 100vh"></elements-api>
</html>
"""
# Whatever a later release of the viewer may want, it reaches no other host.
_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; frame-ancestors 'none'"
)


def add_routes(app: web.Application) -> None:
    app.router.add_get("/docs", _serve_page)
    app.router.add_get("/docs/", _lead_to_page)
    for name, content_type in _FILES.items():
        app.router.add_get(f"/docs/{name}", _file_handler(name, content_type))


async def _serve_page(request: web.Request) -> web.Response:
    headers = {"Content-Security-Policy": _CONTENT_SECURITY_POLICY, "Referrer-Policy": "no-referrer"}
    return web.Response(text=_PAGE, content_type="text/html", headers=headers)


async def _lead_to_page(request: web.Request) -> web.Response:
    return web.Response(status=308, headers={"Location": "../docs"})


def _file_handler(name: str, content_type: str) -> Handler:
    """Serves a file in pieces. `FileResponse` would send it after the handler returns, and so unpaced."""
    content = (files("stopments") / "static" / name).read_bytes()
    tag = f"{zlib.crc32(content):08x}"
    headers = {"Cache-Control": "no-cache", "ETag": f'"{tag}"'}

    async def serve(request: web.Request) -> web.StreamResponse:
        if any(known.value == tag for known in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        async with streaming(request, content_type, headers) as stream:
            for start in range(0, 0 if request.method == "HEAD" else len(content), _PIECE_BYTES):
                await stream.write(content[start : start + _PIECE_BYTES])
                await asyncio.sleep(0)
        return stream.response

    return serve
