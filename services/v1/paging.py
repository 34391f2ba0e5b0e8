"""What the lists of `/v1` have in common."""

from typing import Annotated

from msgspec import Meta

from games.errors import Refusal
from services.v1 import wire
from store.players.histories import entry_at, place_of

Limit = Annotated[int, Meta(ge=1, le=100)]
_CURSOR = "The `next` of the page before"
Cursor = Annotated[str, Meta(max_length=2_200, description=_CURSOR)]
# This cursor is for a list that is ordered by `store.players.histories.entry_at`.
AgeCursor = Annotated[str, Meta(pattern=r"^[0-9a-f]{11}[A-Za-z0-9]{1,32}$", description=_CURSOR)]


class PageQuery(wire.Request):
    cursor: Cursor | None = None
    limit: Limit = 50


def cursor_of(place: str) -> str:
    """Cursors sort as their places in the list do, and need no escaping in a URL."""
    return place.encode().hex()


def place_in(cursor: str) -> str:
    try:
        return bytes.fromhex(cursor).decode()
    except ValueError:
        raise bad_cursor() from None


def cursor_past(entry: str) -> str:
    """Returns an `AgeCursor` for what is older than this entry. It does not name the entry, which may be hidden."""
    return entry_at(place_of(entry)[0], "0")


def may_stop_between(last: str, following: str) -> bool:
    """Whether a page may end after `last`. `cursor_past` skips the rest of its millisecond, so none may be left."""
    return place_of(last)[0] != place_of(following)[0]


def bad_cursor() -> Refusal:
    return Refusal("invalid_field", "`cursor` must be the `next` of the page before.", field="cursor")
