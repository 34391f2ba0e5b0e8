"""Python: a `TypedDict` for each shape, and a method for each route, the admin's too."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator

from clients.generate.description import (
    NOTICE,
    Description,
    Field,
    Json,
    Route,
    fields_of,
    public_name,
    referred_name,
    tagged_members,
    words_of,
)

_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_TYPES = '''\
"""The shapes of the server's JSON. A newer server may add fields, values and types of event.

{notice}
"""

from typing import Any, Literal, NotRequired, TypedDict
{definitions}'''
_API = '''\
"""A method for each HTTP route.

{notice}
"""

from typing import Literal, Unpack, cast

from arbiter_client import types
from arbiter_client._http import Http, path_part


class Api:
    """A player's routes: rooms, challenges, the computer, puzzles, tournaments and the rest."""

    def __init__(self, http: Http) -> None:
        self._http = http
{players}

class AdminApi:
    """The routes that only the admin may call."""

    def __init__(self, http: Http) -> None:
        self._http = http
{admins}'''


def files(description: Description) -> dict[str, str]:
    # A name must be defined before it is used, so each type follows those that it holds.
    ordered = sorted(description.known_types, key=lambda name: len(description.reachable_from([_to(name)])))
    definitions = "".join(_definition(name, description.types[name]) for name in ordered)
    players, admins = (
        "".join(_method(route) for route in description.routes if route.is_admins == are_admins)
        for are_admins in (False, True)
    )
    return {
        "python/arbiter_client/types.py": _formatted(_TYPES.format(notice=NOTICE, definitions=definitions)),
        "python/arbiter_client/_api.py": _formatted(
            _API.format(notice=NOTICE, players=players, admins=admins)
        ),
    }


def _to(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _definition(name: str, schema: Json) -> str:
    if "properties" not in schema:
        return f"\n{public_name(name)} = {_type(schema)}\n"
    lines = [f"class {public_name(name)}(TypedDict):", *_docstring(words_of(schema))]
    for field in fields_of(schema):
        annotation = _type(field.schema) if field.is_required else f"NotRequired[{_type(field.schema)}]"
        lines += [f"{field.name}: {annotation}", *_docstring(words_of(field.schema))]
    return "\n" + "\n    ".join(lines) + "\n"


def _type(schema: Json, prefix: str = "") -> str:
    if "$ref" in schema:
        return prefix + public_name(referred_name(schema))
    if "const" in schema or "enum" in schema:
        return f"Literal{schema.get('enum') or [schema['const']]}"
    if "discriminator" in schema:
        return " | ".join(map(public_name, tagged_members(schema).values()))
    if "anyOf" in schema:
        return " | ".join(_type(choice, prefix) for choice in schema["anyOf"])
    if (kind := schema.get("type")) == "array":
        return f"list[{_type(schema.get('items', {}), prefix)}]"
    if kind == "object":
        keys = _type(schema.get("propertyNames", {"type": "string"}))
        return f"dict[{keys}, {_type(schema.get('additionalProperties', {}))}]"
    return _PLAIN.get(str(kind), "Any")


def _method(route: Route) -> str:
    answer = _type(route.answer, "types.")
    path = re.sub(r"{(\w+)}", r"{path_part(\1)}", route.path)
    arguments = [f'"{route.method}"', f'{"f" if route.path_fields else ""}"{path}"']
    if route.body or route.takes_text:
        arguments.append("body" if route.body else "text")
    if route.query:
        arguments.append(
            "query={" + ", ".join(f'"{field.name}": {field.name}' for field in route.query) + "}"
        )
    lines = [
        f"async def {route.name.removeprefix('admin_')}({', '.join(_parameters(route))}) -> {answer}:",
        *_docstring(route.summary),
        f"return cast({answer}, await self._http.request({', '.join(arguments)}))",
    ]
    return "\n    " + "\n        ".join(lines) + "\n"


def _parameters(route: Route) -> Iterator[str]:
    def parameter(field: Field) -> str:
        annotation = _type(field.schema, "types.")
        optional = f"{annotation.removesuffix(' | None')} | None = None"
        return f"{field.name}: {annotation if field.is_required else optional}"

    yield "self"
    yield from map(parameter, route.path_fields)
    if route.takes_text:
        yield "text: str | bytes"
    if route.body and route.path_fields:
        yield "/"  # A field of the body may then share its name with a part of the path.
    if route.query:
        yield from ("*", *map(parameter, route.query))
    if route.body:
        yield f"**body: Unpack[{_type(route.body, 'types.')}]"


def _docstring(words: str) -> list[str]:
    return [f'""{json.dumps(words, ensure_ascii=False)}""'] if words else []


def _formatted(source: str) -> str:
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", __file__]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
