"""The socket's messages, and all that they hold, as TypeScript."""

import json
from collections.abc import Iterator

from games.event_types import Event
from services.v1.descriptions.for_generators import name_in
from services.v1.descriptions.schemas import Json, Schemas
from services.v1.websocket import messages
from tournaments.view_types import TournamentEvent

_PLAIN_TYPES = {"integer": "number"}
# The DOM has types with these names, and an app's code must be able to use both.
_RENAMED = {"Event": "GameEvent", "Error": "ErrorMessage", "Touch": "TouchCommand"}


def message_types() -> str:
    return as_typescript(message_schemas())


def message_schemas() -> Json:
    return Schemas([Event, TournamentEvent, messages.ClientMessage, messages.ServerMessage]).components


def as_typescript(components: Json) -> str:
    return "".join(
        f"\n{_comment(schema)}export type {_RENAMED.get(name, name)} = {_type(schema)};\n"
        for name, schema in components.items()
        if not name.startswith("Unknown")
    )


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return _RENAMED.get(name_in(schema), name_in(schema))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "discriminator" in schema:
        return " | ".join(_type({"$ref": known}) for known in schema["discriminator"]["mapping"].values())
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "properties" in schema:
        return "{\n" + "".join(_fields(schema)) + "}"
    if (kind := schema.get("type", "unknown")) == "array":
        return f"Array<{_type(schema.get('items', {}))}>"
    if kind == "object":
        keys, values = schema.get("propertyNames"), _type(schema.get("additionalProperties", {}))
        return f"Partial<Record<{_type(keys)}, {values}>>" if keys else f"Record<string, {values}>"
    return _PLAIN_TYPES.get(kind, str(kind))


def _fields(schema: Json) -> Iterator[str]:
    for name, field in schema["properties"].items():
        yield f"{_comment(field, '  ')}  {name}{'' if name in schema['required'] else '?'}: {_type(field)};\n"


def _comment(schema: Json, indent: str = "") -> str:
    return f"{indent}/** {' '.join(schema['description'].split())} */\n" if "description" in schema else ""
