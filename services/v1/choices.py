"""Lists the values that a field allows, since msgspec's error names only the wrong value."""

import contextlib
import functools
import re
from typing import Any

import msgspec
from msgspec import inspect

_WRONG_CHOICE = re.compile(r"Invalid (?:enum )?value .* - at (?P<key>`key` in )?`\$(?P<path>[^`]*)`", re.S)
_NOT_A_WHOLE_NUMBER = re.compile(r"Expected `int[^`]*`, got `\w+` - at `\$\.(?P<field>\w+)`")
_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")
_type_info = functools.cache(inspect.type_info)


class _Tagged(msgspec.Struct):
    type: Any = None


def list_choices(error: Exception, wire_type: Any, data: bytes | str = "{}") -> str:
    """Returns a sentence that says what is allowed, to append to the error's text, or else "".

    If `wire_type` is a union of messages, the `type` in `data` says which of them was meant.
    """
    if (found := _NOT_A_WHOLE_NUMBER.fullmatch(str(error))) and _is_instant(wire_type, found["field"]):
        return " It must be a whole number of Unix milliseconds."
    if (found := _WRONG_CHOICE.fullmatch(str(error))) is None:
        return ""
    types = _alternatives(_type_info(wire_type))
    with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        tag = msgspec.json.decode(data, type=_Tagged).type
        types = [one for one in types if getattr(one, "tag", None) == tag] or types
    for field, _ in _STEP.findall(found["path"]):
        types = [inner for one in types for inner in _within(one, field)]
    if found["key"]:
        types = [one.key_type for one in types if isinstance(one, inspect.DictType)]
    values = dict.fromkeys(
        value for one in types if isinstance(one, inspect.LiteralType) for value in one.values
    )
    return f" It must be one of: {', '.join(map(str, values))}." if values else ""


def _is_instant(wire_type: Any, field: str) -> bool:
    """Whether the field is described as Unix time. Callers who send seconds often send a fraction."""
    fields = [one for one in getattr(_type_info(wire_type), "fields", ()) if one.encode_name == field]
    types = [member for one in fields for member in getattr(one.type, "types", [one.type])]
    schemas = [one.extra_json_schema or {} for one in types if isinstance(one, inspect.Metadata)]
    return any("Unix" in schema.get("description", "") for schema in schemas)


def _within(outer: inspect.Type, field: str) -> list[inspect.Type]:
    if not isinstance(outer, inspect.StructType):
        inner = getattr(outer, "item_type", None) or getattr(outer, "value_type", None)
        return _alternatives(inner) if inner and not field else []
    if field == outer.tag_field:
        return [inspect.LiteralType((str(outer.tag),))]
    return [
        one for member in outer.fields if member.encode_name == field for one in _alternatives(member.type)
    ]


def _alternatives(described: inspect.Type) -> list[inspect.Type]:
    if isinstance(described, inspect.Metadata):
        return _alternatives(described.type)
    if isinstance(described, inspect.UnionType):
        return [one for member in described.types for one in _alternatives(member)]
    return [described]
