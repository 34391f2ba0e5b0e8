"""JSON Schemas of wire types, under the names that a generated client gives its classes."""

from collections.abc import Iterable
from typing import Any

import msgspec

from services.v1.descriptions.for_generators import REF_PREFIX, SharedTypes, mark_required, name_in
from services.v1.descriptions.glossary import describe_field
from services.v1.descriptions.samples import SAMPLE_FIELDS, sample_objects
from services.v1.descriptions.type_names import TypeNames

Json = dict[str, Any]

_RENAMED = {"MoveView": "PlayedMove"}  # `Move` is the socket's command
_PLAIN_EXAMPLES = {"string": "text", "integer": 1, "number": 1, "boolean": False, "null": None}


class Schemas:
    """The types of one document. A type that several others hold is described once, as a component."""

    def __init__(self, types: Iterable[Any]) -> None:
        types = list(dict.fromkeys(types))
        schemas, components = msgspec.json.schema_components(types, ref_template=REF_PREFIX + "{name}")
        self._names = {name: _public_name(name, components) for name in components}
        self._schemas = dict(zip(types, self._with_public_names(list(schemas)), strict=True))
        self._samples = sample_objects()
        self.components: dict[str, Json] = {}
        names = TypeNames(types)
        for name, component in components.items():
            self.components[self._names[name]] = self._with_public_names(component)
            self._explain(self._names[name], names.structs.get(name))
        shared = SharedTypes(self.components, names, {public: name for name, public in self._names.items()})
        shared.share_in_components()
        for schema in self._schemas.values():
            shared.share(schema, "Answer")
        self.components = dict(sorted(self.components.items()))

    def of(self, wire_type: Any) -> Json:
        schema: Json = self._schemas[wire_type]
        return schema

    def definition(self, wire_type: Any) -> Json:
        return self.components[name_in(self.of(wire_type))]

    def example(self, wire_type: Any) -> Any:
        return self._example(self.of(wire_type))

    def _explain(self, name: str, struct: type[msgspec.Struct] | None) -> None:
        component = self.components[name]
        component["title"] = name
        for field, schema in component.get("properties", {}).items():
            if description := describe_field(name, field):
                schema.setdefault("description", description)
        if "properties" in component:
            mark_required(component, struct)

    def _example(self, schema: Json, field: str = "") -> Any:
        """Returns an example from the sample game if that has one, or else builds it field by field."""
        if "$ref" in schema:
            name = name_in(schema)
            if (sample := self._samples.get(name)) is None:
                return self._example(self.components[name], field)
            fields, required = self.components[name]["properties"], self.components[name]["required"]
            return sample | {one: self._example(fields[one], one) for one in required if one not in sample}
        if choices := schema.get("examples") or schema.get("enum"):
            return choices[0]
        if "const" in schema:
            return schema["const"]
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return self._example(next(one for one in choices if one.get("type") != "null"), field)
        if "properties" in schema:
            return {
                name: self._example(member, name)
                for name, member in schema["properties"].items()
                if name in schema["required"] or name in ("name", "time_control", "ply", "ref")
            }
        if field in SAMPLE_FIELDS and isinstance(SAMPLE_FIELDS[field], list) == (schema["type"] == "array"):
            return SAMPLE_FIELDS[field]
        if schema["type"] == "array":
            return [self._example(schema["items"])]
        return {} if schema["type"] == "object" else _PLAIN_EXAMPLES[schema["type"]]

    def _with_public_names(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self._with_public_names(item) for item in node]
        if isinstance(node, dict):
            return {key: self._with_public_names(value) for key, value in node.items()}
        if isinstance(node, str) and node.startswith(REF_PREFIX):
            return REF_PREFIX + self._names[node.removeprefix(REF_PREFIX)]
        return node


def _public_name(name: str, taken: Json) -> str:
    short = _RENAMED.get(name, name.removesuffix("View"))
    return name if short in taken else short
