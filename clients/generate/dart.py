"""Dart: a class for each shape that a player can be sent, and a method for each of a player's routes.

A class only reads its JSON, field by field, and an enum is a named string. So nothing fails on what a newer
server adds.
"""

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

_SOCKET_UNIONS = ("Event", "TournamentEvent")
_SOCKET_TYPES = (
    "Synced",
    "Hello",
    "Ok",
    "ResultSet",
    "GameNews",
    "ListChanged",
    "Problem",
    "DrawAction",
    "TakebackAction",
    "RematchAction",
)
# Flutter has classes with these names.
_RENAMED = {"Color": "PieceColor", "Visibility": "GameVisibility"}
_PLAIN = {"string": "String", "integer": "int", "number": "num", "boolean": "bool"}
_RESERVED = {"continue", "final"}
_HEADING = f"// {NOTICE}\n// dart format off\n"
_API = """\
{heading}
import '../http.dart';
import '../json.dart';
import 'types.dart';

/// A method for each HTTP route: rooms, challenges, the computer, puzzles, tournaments and the rest.
final class Api {{
  Api(this._http);

  final Http _http;
{methods}}}
"""


def files(description: Description) -> dict[str, str]:
    routes = [route for route in description.routes if not route.is_admins]
    used = description.reachable_from(
        [{"$ref": f"#/components/schemas/{name}"} for name in (*_SOCKET_UNIONS, *_SOCKET_TYPES)]
        + [route.answer for route in routes]
        + [field.schema for route in routes for field in (*route.query, *description.body_fields(route))]
    )
    dart = _Dart(description)
    types = "".join(dart.definition(name) for name in description.known_types if name in used)
    return {
        "dart/lib/src/generated/types.dart": f"{_HEADING}\nimport '../json.dart';\n{types}",
        "dart/lib/src/generated/api.dart": _API.format(
            heading=_HEADING, methods="".join(map(dart.method, routes))
        ),
    }


class _Dart:
    def __init__(self, description: Description) -> None:
        self._description, self._types = description, description.types
        self._union_of = {
            member: union
            for union in _SOCKET_UNIONS
            for member in tagged_members(self._types[union]).values()
        }
        # On a socket, `synced` comes among a game's events.
        self._union_of["Synced"] = "Event"

    def definition(self, name: str) -> str:
        schema = self._types[name]
        write = self._enum if "enum" in schema else self._union if "oneOf" in schema else self._class
        return f"\n{_comment(words_of(schema))}{write(name)}"

    def method(self, route: Route) -> str:
        body = self._description.body_fields(route)
        parameters = [f"{self._type(field.schema)} {_identifier(field.name)}" for field in route.path_fields]
        if route.takes_text:
            parameters.append("String text")
        if named := [*body, *route.query]:
            parameters.append("{" + ", ".join(map(self._named_parameter, named)) + "}")
        path = re.sub(r"{(\w+)}", lambda part: f"${{pathPart({_identifier(part[1])})}}", route.path)
        arguments = [f"'{route.method}'", f"'{path}'"]
        if body or route.takes_text:
            arguments.append(f"body: {_map_of(body) if body else 'text'}")
        if route.query:
            arguments.append(f"query: {_map_of(route.query)}")
        # A route with two shapes of answer gives the fuller one, unless a parameter asks for less.
        answer = route.answer.get("anyOf", [route.answer])[0]
        call = f"await _http.request({', '.join(arguments)})"
        return (
            f"\n{_comment(route.summary, '  ')}"
            f"  Future<{self._type(answer)}> {camel_case(route.name)}({', '.join(parameters)}) async =>\n"
            f"      {self._read(answer, call)};\n"
        )

    def _enum(self, name: str) -> str:
        schema = self._types[name]
        members = zip(schema.get("x-enum-varnames") or schema["enum"], schema["enum"], strict=True)
        lines = (f"  static const {_identifier(key)} = {_name(name)}('{value}');\n" for key, value in members)
        return f"extension type const {_name(name)}(String value) implements Object {{\n{''.join(lines)}}}\n"

    def _union(self, name: str) -> str:
        members = [member for member, union in self._union_of.items() if union == name]
        cases = "".join(
            f"    '{self._types[member]['properties']['type']['const']}' => {_name(member)}(json),\n"
            for member in members
        )
        union = _name(name)
        return (
            f"sealed class {union} extends JsonView {{\n  const {union}._(super.json);\n\n"
            f"  factory {union}(Json json) => switch (json['type']) {{\n{cases}"
            f"    _ => Unknown{union}(json),\n  }};\n}}\n\n"
            "/// Of a type that a later release has added. Ignore it.\n"
            f"final class Unknown{union} extends {union} {{\n  const Unknown{union}(super.json) : super._();\n}}\n"
        )

    def _class(self, name: str) -> str:
        base, call = (
            (_name(union), " : super._()") if (union := self._union_of.get(name)) else ("JsonView", "")
        )
        return (
            f"final class {_name(name)} extends {base} {{\n  const {_name(name)}(super.json){call};\n\n"
            f"{''.join(self._getters(self._types[name]))}}}\n"
        )

    def _getters(self, schema: Json) -> Iterator[str]:
        for field in fields_of(schema):
            shape = field.schema if field.is_required else _or_null(field.schema)
            value = self._read(shape, f"json['{field.name}']")
            yield _comment(words_of(field.schema), "  ")
            yield f"  {self._type(shape)} get {_identifier(field.name)} => {value};\n"

    def _named_parameter(self, field: Field) -> str:
        if field.is_required:
            return f"required {self._type(field.schema)} {_identifier(field.name)}"
        return f"{self._type(_or_null(field.schema))} {_identifier(field.name)}"

    def _type(self, schema: Json) -> str:
        if "$ref" in schema:
            return _name(referred_name(schema))
        if "anyOf" in schema:
            choices = _not_null(schema)
            return f"{self._type(choices[0]).removesuffix('?')}?" if len(choices) == 1 else "Object?"
        if (kind := schema.get("type")) == "array":
            return f"List<{self._type(schema.get('items', {}))}>"
        if kind == "object":
            return f"Map<String, {self._type(schema.get('additionalProperties', {}))}>"
        return _PLAIN.get(str(kind), "Object?")

    def _read(self, schema: Json, value: str) -> str:
        """Returns the expression that gives a piece of JSON its Dart type."""
        if not self._holds_class(schema) and not re.match(r"(List|Map)<", self._type(schema)):
            return value if self._type(schema) == "Object?" else f"{value} as {self._type(schema)}"
        if "$ref" in schema:
            return f"{self._type(schema)}({value} as Json)"
        if "anyOf" in schema:
            return f"orNull({value}, (it) => {self._read(_not_null(schema)[0], 'it')})"
        if schema["type"] == "array":
            return f"listOf({value}, (it) => {self._read(schema.get('items', {}), 'it')})"
        return f"mapOf({value}, (it) => {self._read(schema['additionalProperties'], 'it')})"

    def _holds_class(self, schema: Json) -> bool:
        return any("enum" not in self._types[name] for name in self._description.reachable_from([schema]))


def _name(name: str) -> str:
    return _RENAMED.get(name, public_name(name))


def _identifier(name: str) -> str:
    return f"{name}_" if name in _RESERVED else camel_case(name)


def _not_null(schema: Json) -> list[Json]:
    return [choice for choice in schema["anyOf"] if choice.get("type") != "null"]


def _or_null(schema: Json) -> Json:
    return schema if "anyOf" in schema else {"anyOf": [schema, {"type": "null"}]}


def _map_of(fields: list[Field]) -> str:
    entries = (
        f"'{field.name}': {'' if field.is_required else '?'}{_identifier(field.name)}" for field in fields
    )
    return "{" + ", ".join(entries) + "}"


def _comment(words: str, indent: str = "") -> str:
    return f"{indent}/// {words}\n" if words else ""
