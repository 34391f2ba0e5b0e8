"""The HTTP API and the webhooks as OpenAPI 3.1."""

import inspect
import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

import msgspec

from services.routing.calls import MAX_IDEMPOTENCY_KEY_CHARACTERS
from services.routing.routes import Route
from services.v1 import wire
from services.v1.descriptions import responses
from services.v1.descriptions.for_generators import OTHER_CONTENT
from services.v1.descriptions.glossary import PATH_PARAMETERS, REASONS_TABLE
from services.v1.descriptions.samples import sample_webhook
from services.v1.descriptions.schemas import Json, Schemas
from services.v1.problems import Problem
from services.v1.routes import ROUTES
from services.version import VERSION
from services.webhooks.payloads import RELEASED_TYPES, WebhookType
from services.webhooks.union import ENVELOPES, Webhook

_INTRODUCTION = """\
A chess server behind your own app. Any of its processes can answer any request. The WebSocket at `/v1/ws` \
is described by `/asyncapi.json`.

- Bodies are JSON. Durations and instants are integer milliseconds, and instants are Unix time.
- `POST /v1/players` gives a guest's token. The operator's own JWT is a token too. On a server without guests, \
every route that names a player needs one.
- An unknown field in a request is a 400 that names it. Ignore the fields and event types that you don't know.
- Errors are RFC 9457 problems, with a stable `code` and a `detail` that names the cause.
- A 503 or a lost answer leaves open whether a command took effect, so send it again. One that is already \
in effect answers 200. Give a move its `ply`, and a new room or game an `Idempotency-Key`.
- A move is read as UCI or SAN, as people type it, and is written as both.
"""
TOKEN_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": "A token of Arbiter's, or the operator's JWT",
}
_ADMIN_SCHEME = {"type": "http", "scheme": "bearer", "description": "One of `--admin-key`"}
_MODERATOR_SCHEME = {"type": "http", "scheme": "bearer", "description": "The key of one `--moderator-key`"}
_SECURITY: dict[str, list[Json]] = {
    "required": [{"token": []}],
    "optional": [{}, {"token": []}, {"admin_key": []}],
    "if_good": [{}, {"token": []}, {"admin_key": []}],
    "admin": [{"admin_key": []}],
    "player_or_admin": [{"token": []}, {"admin_key": []}],
    "ignored": [],
}
_WEBHOOK_HEADERS = {
    "webhook-id": "The same in every attempt, so that a repeat can be dropped",
    "webhook-timestamp": "Of this attempt, in Unix seconds",
    "webhook-signature": "As Standard Webhooks defines it, with `--webhook-secret`",
}


def openapi_document(routes: Sequence[Route] = ROUTES) -> Json:
    schemas = Schemas(
        [
            Problem,
            Webhook,
            *ENVELOPES.values(),
            *(wire_type for route in routes for wire_type in _types_of(route)),
        ]
    )
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    queries = {schemas.definition(route.query)["title"] for route in routes if route.query}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Arbiter", "version": VERSION, "description": _INTRODUCTION + REASONS_TABLE},
        "servers": [{"url": "/"}],
        "tags": [{"name": name} for name in dict.fromkeys(map(_tag, routes))],
        "paths": paths,
        "webhooks": {kind: {"post": _webhook(kind, schemas)} for kind in ENVELOPES},
        "components": {
            "schemas": {name: schema for name, schema in schemas.components.items() if name not in queries},
            "headers": responses.HEADERS,
            "securitySchemes": {
                "token": TOKEN_SCHEME,
                "admin_key": _ADMIN_SCHEME,
                "moderator_key": _MODERATOR_SCHEME,
            },
        },
    }


def _types_of(route: Route) -> list[Any]:
    return [
        *responses.json_answers(route),
        *(read for read in (route.body, route.query) if read not in (None, bytes)),
    ]


def _tag(route: Route) -> str:
    """Returns the heading of the file that declares the route."""
    heading = inspect.getdoc(inspect.getmodule(route.handler)) or "Other"
    return re.split(r"[.:,\n]", heading)[0]


def _operation(route: Route, schemas: Schemas) -> Json:
    text = inspect.getdoc(route.handler) or route.handler.__name__
    operation: Json = {
        "operationId": route.handler.__name__,
        "tags": [_tag(route)],
        "summary": re.split(r"[.:](?:\s|$)", text)[0].replace("`", ""),
        "description": text,
        "security": _SECURITY[route.token] + [{"moderator_key": []}] * route.for_moderators,
        "parameters": [
            *_path_parameters(route),
            *_query_parameters(route, schemas),
            *_header_parameters(route),
        ],
        "responses": responses.describe(route, schemas),
    }
    if route.body is bytes:
        content = {"schema": {"type": "string"}, "example": responses.SAMPLE_TEXTS[responses.PGN_TYPE]}
        # Generated clients can upload only this form.
        file = content | {"schema": {"type": "string", "format": "binary"}}
        operation["requestBody"] = {
            "content": {"application/octet-stream": file},
            OTHER_CONTENT: {"text/plain": content},
        }
    elif route.body not in (None, wire.Nothing):
        required = bool(schemas.definition(route.body)["required"])  # A missing body is read as `{}`.
        operation["requestBody"] = {"required": required, "content": responses.as_json(route.body, schemas)}
    if route.takes_csv:
        csv = {"schema": {"type": "string"}, "example": "id,name,groups\nuser-1,Player one,school:north\n"}
        operation["requestBody"][OTHER_CONTENT] = {"text/csv": csv}
    return operation


def _path_parameters(route: Route) -> Iterator[Json]:
    for name in re.findall(r"{(\w+)}", route.path):
        description, example = PATH_PARAMETERS.get(name, (f"The {name.replace('_', ' ')}", "q7ZvsdUF"))
        yield _parameter(name, "path", description, required=True) | {"example": example}


def _query_parameters(route: Route, schemas: Schemas) -> Iterator[Json]:
    query = schemas.definition(route.query) if route.query else {"properties": {}}
    for name, field in query["properties"].items():
        described: Json = next(
            (part for part in (*field.get("anyOf", ()), field) if "description" in part), {}
        )
        parameter = _parameter(
            name, "query", described.get("description", ""), required=name in query["required"]
        )
        # An empty value is read as if the parameter were left out.
        yield parameter | {"schema": field, "allowEmptyValue": True}


def _header_parameters(route: Route) -> Iterator[Json]:
    if route.takes_idempotency_key:
        description = (
            "Any text that is new for each command. Sent again with it, the command takes effect once"
        )
        schema = {"type": "string", "maxLength": MAX_IDEMPOTENCY_KEY_CHARACTERS}
        yield _parameter("Idempotency-Key", "header", description) | {"schema": schema}
    if route.media_type == responses.STREAM_TYPE:
        yield _parameter("Last-Event-ID", "header", "In a stream it replaces `since`. EventSource sends it")


def _parameter(name: str, place: str, description: str, *, required: bool = False) -> Json:
    return {
        "name": name,
        "in": place,
        "required": required,
        "description": description,
        "schema": {"type": "string"},
    }


def _webhook(kind: str, schemas: Schemas) -> Json:
    content = {"schema": schemas.of(ENVELOPES[kind]), "example": schemas.example(ENVELOPES[kind])}
    if kind in RELEASED_TYPES:  # Generated clients know these bodies by the name `Webhook`.
        example = msgspec.to_builtins(sample_webhook(cast(WebhookType, kind)))
        content = {"schema": schemas.of(Webhook), "example": example}
    return {
        "operationId": kind.replace(".", "_"),
        "summary": kind,
        "description": f"{ENVELOPES[kind].__doc__} If it is among `--webhook-events`, it is sent at least once,"
        " in no certain order. Every body is an `AnyAppEvent`.",
        "security": [],
        "parameters": [
            _parameter(name, "header", text, required=True) for name, text in _WEBHOOK_HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": content}},
        "responses": {
            "2XX": {"description": "Delivered. Any other answer, or none, brings another attempt."}
        },
    }
