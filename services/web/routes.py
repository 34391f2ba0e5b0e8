"""Serves the client's files from memory, so that no request names a path on disk."""

import gzip
import hashlib
import re
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

_STATIC = Path(__file__).with_name("static")
# `make clients` builds these two from `clients/typescript`. They are committed, so that serving needs no Node.
_CLIENT_FILES = ("arbiter.js", "arbiter.d.ts")

# The page's router, in `js/main.js`, knows the same paths.
_PAGE_PATHS = (
    "/",
    "/join/{code}",
    "/game/{id}",
    "/challenge/{id}",
    "/player/{id}",
    "/tournaments",
    "/tournaments/new",
    "/t/{code}",
    "/t/{code}/projector",
    "/computer",
    "/puzzle",
    "/watch",
    "/games",
    "/leaderboard",
    "/settings",
    "/learn",
)
# The router of the operator's page, in `js/admin/main.js`, knows these paths.
_ADMIN_PATHS = (
    "/admin",
    "/admin/players",
    "/admin/players/{id}",
    "/admin/groups",
    "/admin/groups/{id}",
    "/admin/games",
    "/admin/games/{id}",
    "/admin/reports",
    "/admin/cases",
    "/admin/cases/{id}",
    "/admin/bans",
    "/admin/events",
)
# Other sites may frame these two, which use no token. `js/embed/main.js` knows the same paths.
_EMBED_PATHS = ("/embed/game/{id}", "/embed/t/{code}")
_ANY_ADMIN_PATH = "/{page:(?i:admin)(?:/.*)?}"
# The excluded prefixes serve programs, so an unknown path there gets a problem document and not the page.
_ANY_OTHER_PATH = "/{page:(?!(?:v1|api|static|game/export|metrics)(?:/|$)).*}"

_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ts": "text/plain",
}

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

_HEADERS = {
    # Browsers revalidate every file, so that an upgrade never mixes old and new modules.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


def add_routes(app: web.Application) -> None:
    """Serves the page, `/arbiter.js` with its types, and `/static/`."""
    app.router.add_get(_ANY_ADMIN_PATH, _page_handler("admin.html", _ADMIN_PATHS))
    framable = _CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'; ", "")
    embed = _handler((_STATIC / "embed.html").read_bytes(), _CONTENT_TYPES[".html"], framable)
    for embed_path in _EMBED_PATHS:
        app.router.add_get(f"{embed_path}{{slash:/?}}", embed)
    page = _page_handler("index.html", _PAGE_PATHS)
    for page_path in (*_PAGE_PATHS, _ANY_OTHER_PATH):
        app.router.add_get(page_path.replace("/game/{id}", "/game/{id:(?!export$)[^/]+}"), page)
    for name in _CLIENT_FILES:
        app.router.add_get(f"/{name}", _file_handler(Path(__file__).with_name(name)))
    for file in sorted(_STATIC.glob("*/**/*")):
        if file.suffix in _CONTENT_TYPES:
            app.router.add_get(f"/static/{file.relative_to(_STATIC).as_posix()}", _file_handler(file))


def _page_handler(name: str, paths: tuple[str, ...]) -> Handler:
    """Serves the same HTML at every address, with status 404 at an address that is not among `paths`."""
    html = (_STATIC / name).read_bytes()
    known = re.compile("|".join(re.sub(r"{\w+}", "[^/]+", path) for path in paths), re.IGNORECASE)
    serve_page = _handler(html, _CONTENT_TYPES[".html"])

    async def serve(request: web.Request) -> web.StreamResponse:
        # The path is matched while it is still escaped, since a player's id may hold a slash.
        if known.fullmatch("/" + "/".join(filter(None, request.rel_url.raw_path.split("/")))):
            return await serve_page(request)
        return web.Response(
            status=404, body=html, headers=_HEADERS, content_type="text/html", charset="utf-8"
        )

    return serve


def _file_handler(file: Path) -> Handler:
    return _handler(file.read_bytes(), _CONTENT_TYPES[file.suffix])


def _handler(plain: bytes, content_type: str, policy: str = _CONTENT_SECURITY_POLICY) -> Handler:
    zipped = gzip.compress(plain, mtime=0)
    # The tag comes from the content, so that all servers agree. It is weak, because it covers both encodings.
    digest = hashlib.sha256(plain).hexdigest()[:20]
    headers = {**_HEADERS, "Content-Security-Policy": policy, "ETag": f'W/"{digest}"'}

    async def serve(request: web.Request) -> web.Response:
        if any(tag.value in (digest, "*") for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        response = web.Response(body=plain, headers=headers, content_type=content_type, charset="utf-8")
        if _accepts_gzip(request.headers.get(hdrs.ACCEPT_ENCODING, "")):
            response.body = zipped
            response.headers[hdrs.CONTENT_ENCODING] = "gzip"
        return response

    return serve


def _accepts_gzip(accept_encoding: str) -> bool:
    # Browsers list gzip without a weight. A client that gives one, perhaps zero, gets the plain file.
    return "gzip" in (coding.strip() for coding in accept_encoding.lower().split(","))
