"""What the source calls the types of a document. msgspec's schemas keep only the names of structs."""

import sys
from collections.abc import Iterator, Sequence
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct, inspect

_TOO_GENERAL = ("Status", "Kind", "Type")  # These aliases say too little without their module's name.


class TypeNames:
    """Finds the aliases of enums and unions, in the modules that declare the structs."""

    def __init__(self, types: Sequence[Any]) -> None:
        found: dict[type[Struct], None] = {}
        for described in inspect.multi_type_info(types):
            _collect_structs(described, found)
        self.structs = {struct.__name__: struct for struct in found}
        self._aliases: dict[frozenset[object], str] = {}
        bases = (base for struct in found for base in struct.__mro__)
        for module in sorted({base.__module__ for base in bases}):
            for name, value in vars(sys.modules[module]).items():
                if not name.startswith("_") and name not in _TOO_GENERAL and (members := _members_of(value)):
                    self._aliases.setdefault(members, name)

    def alias_of(self, members: Sequence[object]) -> str | None:
        """Returns the alias of the `Literal` with these values, or of the union of the structs so named."""
        return self._aliases.get(frozenset(members))


def _members_of(value: object) -> frozenset[object]:
    if get_origin(value) is Literal:
        return frozenset(get_args(value))
    if isinstance(value, UnionType):
        return frozenset(getattr(member, "__name__", None) for member in get_args(value))
    return frozenset()


def _collect_structs(described: inspect.Type, found: dict[type[Struct], None]) -> None:
    if isinstance(described, inspect.StructType):
        if described.cls in found:
            return
        found[described.cls] = None
    for inner in _types_within(described):
        _collect_structs(inner, found)


def _types_within(described: inspect.Type) -> Iterator[inspect.Type]:
    yield from (field.type for field in getattr(described, "fields", ()))
    yield from getattr(described, "types", ())
    yield from (
        getattr(described, part) for part in ("type", "item_type", "value_type") if hasattr(described, part)
    )
