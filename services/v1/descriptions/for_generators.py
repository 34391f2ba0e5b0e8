"""Rewrites msgspec's schemas into the forms from which generators make good clients.

Each rule holds for every type, so a new route needs nothing of its own.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, Struct, structs

from services.v1.descriptions.type_names import TypeNames
from store.app_events.event import EventData

Json = dict[str, Any]

REF_PREFIX = "#/components/schemas/"
# This extension lists a route's other media types. Under `content` they would spoil a generated client.
OTHER_CONTENT = "x-other-content"
_JSON_TYPES = {str: "string", int: "integer", bool: "boolean"}
# A generator would call these VALUE_0, VALUE_1 and so on.
_NAMES_OF_RESULTS = {
    "1-0": "white_wins",
    "0-1": "black_wins",
    "1/2-1/2": "draw",
    "*": "none",
    "0-0": "both_lose",
    "+/-": "white_wins_by_forfeit",
    "-/+": "black_wins_by_forfeit",
    "-/-": "both_forfeit",
}


def name_in(reference: Json) -> str:
    name: str = reference["$ref"].removeprefix(REF_PREFIX)
    return name


def mark_required(component: Json, struct: type[Struct] | None) -> None:
    """Marks as required the fields that an answer always has. msgspec marks only those that it must read."""
    if struct is None:  # a dataclass, of which msgspec writes every field
        component["required"] = list(component["properties"])
    elif not (_is_request(struct) or struct.__struct_config__.omit_defaults):
        # An app event's field that has a default is newer than its type, so the feed's older events lack it.
        is_event = issubclass(struct, EventData)
        fields = structs.fields(struct)
        sometimes = {
            one.encode_name for one in fields if one.default is UNSET or (is_event and not one.required)
        }
        component["required"] = [field for field in component["properties"] if field not in sometimes]
    for name, field in component["properties"].items():
        # openapi-typescript takes a field with a `default` for a required one.
        default = field.pop("default", None)
        if name not in component["required"] and default not in (None, [], {}):
            sentences = [field.get("description", "").rstrip("."), f"By default `{json.dumps(default)}`"]
            field["description"] = ". ".join(filter(None, sentences))


class SharedTypes:
    """Makes each enum and each tagged union one named component, where msgspec repeats it in place."""

    def __init__(self, components: dict[str, Json], names: TypeNames, source_names: dict[str, str]) -> None:
        self._components, self._names, self._source_names = components, names, source_names
        self._shared: dict[frozenset[object], str] = {}

    def share_in_components(self) -> None:
        # Short names go first, so that an enum without an alias is named for `Game`, not `GameSummary`.
        for owner in sorted(self._components, key=lambda name: (len(name), name)):
            stem = owner.removesuffix("Request").removesuffix("Query")
            for field, schema in self._components[owner].get("properties", {}).items():
                self.share(schema, stem + field.title().replace("_", ""))

    def share(self, schema: Json, fallback_name: str) -> None:
        for inner in _schemas_within(schema):
            self.share(inner, fallback_name + ("Key" if inner is schema.get("propertyNames") else ""))
        # Without `additionalProperties`, TypeScript would allow the object no fields.
        if schema.get("type") == "object":
            schema.setdefault("additionalProperties", {})
        if "enum" in schema:
            self._share_enum(schema, fallback_name)
        elif "discriminator" in schema:
            self._share_union(schema, fallback_name)

    def _share_enum(self, schema: Json, fallback_name: str) -> None:
        values = schema.pop("enum")
        if None in values:
            schema["anyOf"] = [{"enum": [value for value in values if value is not None]}, {"type": "null"}]
            self._share_enum(schema["anyOf"][0], fallback_name)
            return
        typed = {"type": _JSON_TYPES[type(values[0])]}
        if len(values) == 1:
            schema |= typed | {"const": values[0]}
        else:
            definition: Json = typed | {"enum": values}
            if any(value in _NAMES_OF_RESULTS for value in values):
                definition["x-enum-varnames"] = [_member_name(value) for value in values]
            schema["$ref"] = REF_PREFIX + self._add(values, definition, fallback_name)

    def _share_union(self, schema: Json, fallback_name: str) -> None:
        union: Json = {"oneOf": schema.pop("anyOf"), "discriminator": schema.pop("discriminator")}
        members = [self._source_names[name_in(member)] for member in union["oneOf"]]
        is_new = frozenset(members) not in self._shared
        name = self._add(members, union, fallback_name)
        if is_new and not _is_request(self._names.structs[members[0]]):
            union["oneOf"].append(self._unknown_member(name, union))
        schema["$ref"] = REF_PREFIX + name

    def _unknown_member(self, name: str, union: Json) -> Json:
        """Adds a member that stands for the types of later releases, and returns a reference to it.

        The discriminator does not map it, so TypeScript gives it its own tag and can tell the rest apart.
        """
        tag, known = union["discriminator"]["propertyName"], list(union["discriminator"]["mapping"])
        members = [self._components[name_in(member)] for member in union["oneOf"]]
        common = {
            field: schema
            for field, schema in members[0]["properties"].items()
            if schema.get("type") in _JSON_TYPES.values()
            and all(field in one["required"] and one["properties"][field] == schema for one in members)
        }
        unknown = f"Unknown{name.removeprefix('Any')}"
        self._components[unknown] = {
            "title": unknown,
            "description": "Of a type that a later release has added. Ignore it.",
            "type": "object",
            "properties": common | {tag: {"type": "string", "not": {"enum": known}}},
            "required": [*common, tag],
        }
        return {"$ref": REF_PREFIX + unknown}

    def _add(self, members: list[Any], definition: Json, fallback_name: str) -> str:
        if (key := frozenset(members)) not in self._shared:
            alias = self._names.alias_of(members)
            name = alias if alias and alias not in self._components else fallback_name
            while name in self._components:
                name += "Value"
            self._shared[key], self._components[name] = name, {"title": name} | definition
        return self._shared[key]


def _member_name(value: str) -> str:
    name = _NAMES_OF_RESULTS.get(value) or re.sub(r"\W", "_", value)
    return name if name[:1].isalpha() else f"value_{name}"


def _is_request(struct: type[Struct]) -> bool:
    return struct.__struct_config__.forbid_unknown_fields


def _schemas_within(schema: Json) -> Iterator[Json]:
    yield from schema.get("anyOf", ())
    yield from schema.get("prefixItems", ())
    for part in ("items", "additionalProperties", "propertyNames"):
        if isinstance(schema.get(part), dict):
            yield schema[part]
