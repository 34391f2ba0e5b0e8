"""Finds the reason and the field for input that does not fit its type. msgspec tells them only in words."""

import re

from games.errors import Refusal

_MAX_FIELD_CHARACTERS = 100  # The name of an unknown field is the caller's own, and may be of any length.
_PLACE = re.compile(r" - at (?:`key` in )?`\$\.?([\w.\[\]]*)`\Z")
_NAMED = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.S)


def refusal_of_misfit(error: Exception, detail: str) -> Refusal:
    complaint, path, *_ = [*_PLACE.split(str(error)), ""]
    path = path.replace("[...]", "")  # msgspec does not name the key of a dict.
    if named := _NAMED.fullmatch(complaint):
        field = (f"{path}.{named[2]}" if path else named[2])[:_MAX_FIELD_CHARACTERS]
        return Refusal(
            "missing_field" if named[1] == "missing required" else "unknown_field", detail, field=field
        )
    return Refusal("invalid_field", detail, field=path) if path else Refusal("malformed_body", detail)
