"""TypeScript: a type for each shape, and a method for each of a player's routes."""

import json
import re
from collections.abc import Iterator

from clients.generate.description import (
    NOTICE,
    Description,
    Field,
    Json,
    Route,
    camel_case,
    fields_of,
    public_name,
    referred_name,
    tagged_members,
    words_of,
)

_API = """\
// {notice}

import type {{ Http }} from "../http.js";
import type * as Wire from "./types.js";

export class Api {{
  #http: Http;

  constructor(http: Http) {{
    this.#http = http;
  }}
{methods}}}
"""


def files(description: Description) -> dict[str, str]:
    types = "".join(
        f"\n{_comment(words_of(schema))}export type {public_name(name)} = {_type(schema)};\n"
        for name, schema in description.known_types.items()
    )
    methods = "".join(_method(description, route) for route in description.routes if not route.is_admins)
    return {
        "typescript/src/generated/types.ts": f"// {NOTICE}\n{types}",
        "typescript/src/generated/api.ts": _API.format(notice=NOTICE, methods=methods),
    }


def _type(schema: Json, prefix: str = "") -> str:
    if "$ref" in schema:
        return prefix + public_name(referred_name(schema))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "discriminator" in schema:
        return " | ".join(map(public_name, tagged_members(schema).values()))
    if "anyOf" in schema:
        return " | ".join(_type(choice, prefix) for choice in schema["anyOf"])
    if "properties" in schema:
        lines = (f"{_comment(words_of(one.schema), '  ')}  {_field(one)};\n" for one in fields_of(schema))
        return "{\n" + "".join(lines) + "}"
    if (kind := schema.get("type", "unknown")) == "array":
        return f"Array<{_type(schema.get('items', {}), prefix)}>"
    if kind == "object":
        keys, values = schema.get("propertyNames"), _type(schema.get("additionalProperties", {}))
        return f"Partial<Record<{_type(keys)}, {values}>>" if keys else f"Record<string, {values}>"
    return "number" if kind == "integer" else str(kind)


def _field(field: Field, prefix: str = "") -> str:
    return f"{field.name}{'' if field.is_required else '?'}: {_type(field.schema, prefix)}"


def _method(description: Description, route: Route) -> str:
    path = re.sub(r"{(\w+)}", lambda part: f"${{encodeURIComponent({camel_case(part[1])})}}", route.path)
    arguments = [f'"{route.method}"', f"`{path}`"]
    if route.body or route.takes_text or route.query:
        arguments.append("body" if route.body else "text" if route.takes_text else "undefined")
    if route.query:
        arguments.append("{ query }")
    return (
        f"\n{_comment(route.summary, '  ')}"
        f"  {camel_case(route.name)}({', '.join(_parameters(description, route))}) {{\n"
        f"    return this.#http.request<{_type(route.answer, 'Wire.')}>({', '.join(arguments)});\n  }}\n"
    )


def _parameters(description: Description, route: Route) -> Iterator[str]:
    def default(fields: list[Field]) -> str:
        return "" if any(field.is_required for field in fields) else " = {}"

    yield from (f"{camel_case(field.name)}: {_type(field.schema)}" for field in route.path_fields)
    if route.takes_text:
        yield "text: string"
    if route.body:
        yield f"body: {_type(route.body, 'Wire.')}{default(description.body_fields(route))}"
    if route.query:
        yield f"query: {{ {'; '.join(_field(one, 'Wire.') for one in route.query)} }}{default(route.query)}"


def _comment(words: str, indent: str = "") -> str:
    return f"{indent}/** {words} */\n" if words else ""
