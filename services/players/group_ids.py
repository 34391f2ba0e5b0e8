"""What a group's id may be."""

import re
import unicodedata
from collections.abc import Iterable

from games.errors import Refusal

MAX_ID_CHARACTERS = 100
MAX_GROUPS_OF_A_PLAYER = 100

# An id holds no separator, so that one cell of a list can name several groups.
_ID = re.compile(rf"\w[\w:.@-]{{0,{MAX_ID_CHARACTERS - 1}}}")


def read_group_id(typed: str) -> str | None:
    """Returns the id in its stored form, or None if no group could have it."""
    group_id = unicodedata.normalize("NFC", typed.strip()[: 4 * MAX_ID_CHARACTERS])
    return group_id if _ID.fullmatch(group_id) else None


def checked_group_id(typed: str, field: str) -> str:
    if (group_id := read_group_id(typed)) is None:
        raise Refusal(
            "invalid_field",
            f"A group's id is up to {MAX_ID_CHARACTERS} letters, digits and _ : . @ -, as in school:north:"
            f" not {typed[:MAX_ID_CHARACTERS]!r}.",
            field=field,
        )
    return group_id


def checked_group_ids(typed: Iterable[str]) -> frozenset[str]:
    group_ids = frozenset(checked_group_id(one, "groups") for one in typed)
    if len(group_ids) > MAX_GROUPS_OF_A_PLAYER:
        raise Refusal(
            "too_many_items",
            f"A player may be in at most {MAX_GROUPS_OF_A_PLAYER} `groups`.",
            field="groups",
            limit=MAX_GROUPS_OF_A_PLAYER,
        )
    return group_ids


def no_group(typed: str) -> Refusal:
    return Refusal("no_such_group", f"There is no group {typed[:MAX_ID_CHARACTERS]!r}.")
