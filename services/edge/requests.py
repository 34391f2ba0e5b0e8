"""What every request gets: an id, a line in the log, and a count."""

import random
import re
from functools import cache

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import Counter

REQUESTS = Counter("arbiter_http_requests_total", "HTTP requests answered", ["route", "status"])
REFUSALS = Counter("arbiter_refusals_total", "Requests and socket messages refused, by code", ["code"])
_REQUEST_ID = web.RequestKey("request_id", str)
_USABLE_ID = re.compile(r"[A-Za-z0-9_.-]{1,64}")
log = structlog.get_logger()


def id_for(request: web.BaseRequest) -> str:
    given = request.headers.get("X-Request-Id", "")
    return given if given and _USABLE_ID.fullmatch(given) else random.randbytes(8).hex()


@cache
def _count_of(route: str, status: int) -> Counter:
    return REQUESTS.labels(route, status)


@web.middleware
async def record_request(request: web.Request, handler: Handler) -> web.StreamResponse:
    request[_REQUEST_ID] = request_id = id_for(request)
    structlog.contextvars.bind_contextvars(request_id=request_id)
    response = await handler(request)
    # The label is the route's pattern. Unlike the path, that has few values and cannot hold a token.
    resource = request.match_info.route.resource
    route = resource.canonical if resource else "unknown"
    _count_of(route, response.status).inc()
    # Reads and moves are too many to log by default, and so are the refusals of a flood or an outage.
    routine = response.status < 400 and (request.method == "GET" or "/move" in route)
    write = log.debug if routine or response.status in (429, 503) else log.info
    write("request", method=request.method, route=route, status=response.status)
    return response


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Server"] = "Arbiter"
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    if _REQUEST_ID in request:
        response.headers["X-Request-Id"] = request[_REQUEST_ID]
