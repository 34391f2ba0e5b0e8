"""Refusals as RFC 9457 problem details."""

from http import HTTPStatus

import msgspec
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from games.errors import Refusal, RequestError
from services.edge.requests import REFUSALS
from services.v1.grounds import WithGrounds, fields_of

PROBLEM_TYPE = "application/problem+json"
CODES_BY_STATUS = {
    400: ("invalid_request",),
    401: ("unauthorized", "token_expired"),
    403: (
        "not_a_player",
        "not_admin",
        "not_organiser",
        "level_locked",
        "guests_disabled",
        "banned",
        "chat_banned",
        "account_required",
    ),
    404: ("not_found",),
    405: ("method_not_allowed",),
    409: (
        "not_your_turn",
        "stale_ply",
        "game_over",
        "no_offer",
        "invalid_claim",
        "room_taken",
        "own_room",
        "not_allowed",
        "cooling_down",
    ),
    410: ("feed_expired", "feed_rewound"),
    413: ("too_large",),
    422: (
        "invalid_move",
        "illegal_move",
        "ambiguous_move",
        "promotion_required",
        "touch_move",
        "invalid_fen",
    ),
    429: ("rate_limited",),
    500: ("internal_error",),
    501: ("needs_database",),
    503: ("unavailable",),
}
STATUS_BY_CODE = {code: status for status, codes in CODES_BY_STATUS.items() for code in codes}
_EVENT_STREAM = "text/event-stream"
_CLIENT_HUNG_UP = 499  # as proxies commonly log it
log = structlog.get_logger()

for _code in STATUS_BY_CODE:
    # Every series starts at zero, since Prometheus's rate() misses the first count of a new series.
    REFUSALS.labels(_code)


class Problem(WithGrounds):  # type: ignore[misc]
    """`code`, `reason` and the reason's values are stable, for programs. `detail` names the cause, for people."""

    type: str
    title: str
    status: int
    code: str
    detail: str


def refusal_for(error: Exception) -> RequestError:
    """Returns what the client is told about a failure, and counts it. An unexpected error is logged."""
    if not isinstance(error, RequestError):
        log.error("request_failed", exc_info=error)
        error = Refusal("internal_error", "The server failed. The fault is in its log.")
    REFUSALS.labels(error.code).inc()
    return error


def problem_response(error: Exception) -> web.Response:
    refusal = refusal_for(error)
    status = STATUS_BY_CODE[refusal.code]
    structlog.contextvars.bind_contextvars(code=refusal.code)
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, **fields_of(refusal))
    response = web.Response(status=status, body=msgspec.json.encode(problem), content_type=PROBLEM_TYPE)
    if status in (429, 503):
        response.headers["Retry-After"] = str(refusal.retry_after_s or 1)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


@web.middleware
async def answer_with_problems(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPMethodNotAllowed as error:
        allowed = ", ".join(sorted(error.allowed_methods))
        response = problem_response(Refusal("method_not_allowed", f"This path takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    except web.HTTPNotFound:
        return problem_response(Refusal("no_such_route", "There is no such route. /docs lists them."))
    except web.HTTPClientError as error:
        detail = ascii((error.text or error.reason)[:200]).strip("'\"")
        return problem_response(
            Refusal("path_forbidden" if error.status == 403 else "malformed_request", detail)
        )
    except web.HTTPException:
        raise
    except Exception as error:
        if isinstance(error, ConnectionError) and (
            request.transport is None or request.transport.is_closing()
        ):
            return web.Response(status=_CLIENT_HUNG_UP)  # Only the log and the metrics see this status.
        response = problem_response(error)
        if (
            response.status == 503
            and request.path.endswith("/events")
            and _EVENT_STREAM in request.headers.get("Accept", "")
        ):
            # An EventSource gives up for good on any status but 200, so it gets a 200 that asks it to retry.
            retry = f"retry: {response.headers['Retry-After']}000\n\n"
            return web.Response(text=retry, content_type=_EVENT_STREAM, headers={"Cache-Control": "no-store"})
        return response
