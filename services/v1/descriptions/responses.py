"""What a route may answer, as OpenAPI responses."""

from http import HTTPStatus
from typing import Any, get_args

from aiohttp import web

from services.routing.routes import Route
from services.v1 import wire
from services.v1.descriptions.for_generators import OTHER_CONTENT
from services.v1.descriptions.glossary import ERROR_CODES
from services.v1.descriptions.schemas import Json, Schemas
from services.v1.downloads import media_types_of
from services.v1.problems import CODES_BY_STATUS, PROBLEM_TYPE, Problem

PGN_TYPE, STREAM_TYPE = "application/x-chess-pgn", "text/event-stream"
SAMPLE_TEXTS = {
    PGN_TYPE: '[White "Player one"]\n[Black "Player two"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n',
    STREAM_TYPE: 'id: CURSOR\ndata: {"type":"started","game_id":"q7ZvsdUF","seq":1,"cursor":"CURSOR"}\n\n',
}
HEADERS = {
    name: {"description": description, "required": True, "schema": {"type": kind}}
    for name, kind, description in (
        ("X-Request-Id", "string", "Names the request in the server's log. The request's own, if it had one"),
        ("Retry-After", "integer", "Seconds to wait before sending the request again"),
        ("WWW-Authenticate", "string", "`Bearer`"),
    )
}
_HEADERS_BY_STATUS = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}


def json_answers(route: Route) -> list[Any]:
    answers = get_args(route.answer) or [route.answer]
    return [answer for answer in answers if not issubclass(answer, web.StreamResponse)]


def as_json(wire_type: Any, schemas: Schemas) -> Json:
    return {"application/json": {"schema": schemas.of(wire_type), "example": schemas.example(wire_type)}}


def as_text(media_type: str) -> Json:
    text = {"schema": {"type": "string"}, "example": SAMPLE_TEXTS.get(media_type, "")}
    return dict.fromkeys(media_types_of(media_type), text)


def describe(route: Route, schemas: Schemas) -> Json:
    contents: dict[int, Json] = {route.status: {}}
    for answer in json_answers(route):
        status = 202 if answer is wire.QueuedView else route.status
        # The query chooses between two answers with one status.
        if first := contents.get(status, {}).get("application/json"):
            first["schema"] = {"anyOf": [first["schema"], schemas.of(answer)]}
        else:
            contents[status] = as_json(answer, schemas)
    is_stream_on_request = route.media_type == STREAM_TYPE and bool(contents[route.status])
    if route.media_type and not is_stream_on_request:
        contents[route.status] |= as_text(route.media_type)
    responses = {
        str(status): _response(status, HTTPStatus(status).phrase, content)
        for status, content in contents.items()
    }
    if is_stream_on_request:
        # Under `content`, generators would mix the stream into the JSON's type, and a viewer would
        # wait for the stream to end.
        responses[str(route.status)][OTHER_CONTENT] = as_text(STREAM_TYPE)
    possible = _error_codes(route)
    for status, codes in CODES_BY_STATUS.items():
        if found := [code for code in codes if code in possible]:
            responses[str(status)] = _refusal(status, found, schemas)
    return responses


def _error_codes(route: Route) -> set[str]:
    codes = {"invalid_request", "rate_limited", "unavailable", "internal_error", *route.refuses}
    if route.token == "admin":
        codes |= {"unauthorized", "not_admin", "not_found"}
    elif route.token not in ("ignored", "if_good"):
        codes |= {"unauthorized", "token_expired", "banned", "guests_disabled"}
    if "{" in route.path:
        codes.add("not_found")
    if route.body is not None:
        codes.add("too_large")
    return codes


def _refusal(status: int, codes: list[str], schemas: Schemas) -> Json:
    description = "\n".join(f"- `{code}`: {ERROR_CODES.get(code, '')}" for code in codes)
    example = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "code": codes[0]}
    example["detail"] = ERROR_CODES.get(codes[0], "")
    return _response(status, description, {PROBLEM_TYPE: {"schema": schemas.of(Problem), "example": example}})


def _response(status: int, description: str, content: Json) -> Json:
    names = ["X-Request-Id", *_HEADERS_BY_STATUS.get(status, [])]
    headers = {name: {"$ref": f"#/components/headers/{name}"} for name in names}
    return {"description": description, "headers": headers, "content": content}
