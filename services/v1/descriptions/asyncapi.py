"""The WebSocket as AsyncAPI 3. In that standard, `send` and `receive` say what the server does."""

from typing import Any, get_args

from games.event_types import Event
from services.v1.descriptions.glossary import ERROR_CODES, REASONS_TABLE
from services.v1.descriptions.openapi import TOKEN_SCHEME
from services.v1.descriptions.schemas import Json, Schemas
from services.v1.websocket import messages
from services.version import VERSION
from tournaments.view_types import TournamentEvent

_INTRODUCTION = """\
One socket carries everything, as JSON in text frames. The token comes in an `auth` message or in the \
`Authorization` header, and never in the URL. A socket without one may only watch.

A command with a `ref` gets exactly one `ok` or `error`, and only `ok` acknowledges it. Ignore the fields and \
message types that you don't know.

| Close code | Meaning |
|---|---|
| 1012 | The service is restarting. Reconnect, and `watch` with `since` |
| 1013 | The client read too slowly or answered no pings, or the service is overloaded. The same |
| 1008 | The token has expired, or its player is deleted or banned. Don't retry with it |
| 1009 | A frame was far too large |

| Error code | Meaning |
|---|---|
"""
_CHANNEL = "#/channels/socket"
_CLIENT, _SERVER, _EVENTS = (
    get_args(union) for union in (messages.ClientMessage, messages.ServerMessage, Event | TournamentEvent)
)


def asyncapi_document() -> Json:
    everything = (*_CLIENT, *_SERVER, *_EVENTS)
    schemas = Schemas(everything)
    codes = "".join(f"| `{code}` | {meaning} |\n" for code, meaning in ERROR_CODES.items())
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Arbiter's WebSocket",
            "version": VERSION,
            "description": _INTRODUCTION + codes + REASONS_TABLE,
        },
        "defaultContentType": "application/json",
        "servers": {
            "arbiter": {
                "host": "{host}",
                "protocol": "ws",
                "description": "`wss` behind a proxy that ends TLS",
                "variables": {"host": {"default": "127.0.0.1:8080"}},
                "security": [{"$ref": "#/components/securitySchemes/token"}],
            }
        },
        "channels": {
            "socket": {
                "address": "/v1/ws",
                "messages": {_name(message): _message(message, schemas) for message in everything},
            }
        },
        "operations": {
            "commands": _operation("receive", "What a client asks for", _CLIENT)
            | {"reply": {"channel": {"$ref": _CHANNEL}, "messages": _refs((messages.Ok, messages.Error))}},
            "answers": _operation("send", "Answers, and news for the socket's player", _SERVER),
            "events": _operation(
                "send", "The events of the watched games and tournaments, in order and without a gap", _EVENTS
            ),
        },
        "components": {"schemas": schemas.components, "securitySchemes": {"token": TOKEN_SCHEME}},
    }


def _name(message: Any) -> str:
    """`move` and `chat` go both ways, so the direction is part of the name."""
    return f"{'client' if message in _CLIENT else 'server'}_{message.__struct_config__.tag}"


def _message(message: Any, schemas: Schemas) -> Json:
    definition = schemas.definition(message)
    described = {
        "name": message.__struct_config__.tag,
        "payload": schemas.of(message),
        "examples": [{"payload": schemas.example(message)}],
    }
    if "description" in definition:
        described["description"] = definition["description"]
    if "ref" in definition["properties"]:
        described["correlationId"] = {"location": "$message.payload#/ref"}
    return described


def _operation(action: str, summary: str, carried: tuple[Any, ...]) -> Json:
    return {"action": action, "summary": summary, "channel": {"$ref": _CHANNEL}, "messages": _refs(carried)}


def _refs(carried: tuple[Any, ...]) -> list[Json]:
    return [{"$ref": f"{_CHANNEL}/messages/{_name(message)}"} for message in carried]
