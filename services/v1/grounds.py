"""The fields that an error has wherever it is told: in a problem, on a socket and in a stream."""

from typing import Annotated, Any, get_type_hints

from msgspec import UNSET, Meta, UnsetType, defstruct

from games.errors import RequestError
from games.refusal_reasons import Values

# This is a string and no enum, since a generated client must accept the reasons of later releases.
_Reason = Annotated[
    str,
    Meta(description="The cause, under a broad `code`. The introduction lists them, and releases add more"),
]
_TYPES: dict[str, Any] = {"reason": _Reason, **get_type_hints(Values, include_extras=True)}

# A struct that derives from this has `reason` and every value, as optional fields after its own.
WithGrounds: Any = defstruct(
    "WithGrounds", [(name, kind | UnsetType, UNSET) for name, kind in _TYPES.items()], kw_only=True
)


def fields_of(error: RequestError) -> dict[str, Any]:
    """A refusal that a later release has relayed may have values that this one cannot write, and loses them."""
    known = {name: value for name, value in error.grounds.items() if name in _TYPES}
    return {"code": error.code, "detail": error.detail, **known}
