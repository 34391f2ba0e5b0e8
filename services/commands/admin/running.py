"""What the verbs share: reading what was typed, running on the stores, and printing the API's JSON."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from datetime import UTC, datetime
from typing import Annotated, TypeVar

import msgspec
from cyclopts import Parameter

from games.errors import Refusal
from services.commands.stores import store_of
from services.edge.instants import EARLIEST_MS
from services.errors import CannotStart
from services.settings import Phrases, Storage
from store.store import Store

T = TypeVar("T")
Flag = Annotated[bool, Parameter(negative=())]
Repeated = Annotated[Phrases, Parameter(negative=())]
Limit = Annotated[int | None, Parameter(help="The most to print. By default all.")]
Page = tuple[Iterable[object], str | None]  # a page's items, and the cursor of the next
_UNIX_TIME = re.compile(r"[0-9]{9,}(?:\.[0-9]*)?")


def run(
    storage: Storage | None, act: Callable[[Store], Awaitable[object]], *, keeps_format: bool = False
) -> None:
    """Runs `act` on the stores, and prints what it returns."""

    async def once(store: Store) -> AsyncIterator[object]:
        yield await act(store)

    run_listing(storage, once, keeps_format=keeps_format)


def run_listing(
    storage: Storage | None,
    items_in: Callable[[Store], AsyncIterator[object]],
    limit: int | None = None,
    *,
    keeps_format: bool = True,
) -> None:
    """Prints each item: bytes as they are, text as a line, and anything else as a line of JSON."""
    if limit is not None and limit < 1:
        raise CannotStart("--limit must be 1 or more")

    async def print_all() -> None:
        async with store_of(storage, keeps_format=keeps_format) as store:
            printed = 0
            async for item in items_in(store):
                sys.stdout.buffer.write(_as_bytes(item))
                sys.stdout.buffer.flush()
                if (printed := printed + 1) == limit:
                    return

    try:
        asyncio.run(print_all())
    except Refusal as refusal:
        raise CannotStart(refusal.detail) from None


async def each_of(
    page_after: Callable[[T | None], Awaitable[tuple[Iterable[object], T | None]]],
) -> AsyncIterator[object]:
    """Yields the items of all pages. `page_after` returns a page's items and the next cursor."""
    cursor = None
    while True:
        items, cursor = await page_after(cursor)
        for item in items:
            yield item
        if cursor is None:
            return


def typed(text: str) -> str:
    """Cleans up a pasted id: strips it, and replaces what the terminal's encoding could not decode."""
    return text.strip().encode(errors="replace").decode()


def request(kind: type[T], **fields: object) -> T:
    """Builds the API's request type, so that a command has the same limits. A field of None is left out."""
    try:
        return msgspec.convert({name: value for name, value in fields.items() if value is not None}, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise CannotStart(str(error).replace("$.", "")) from None


def pairs_in(texts: Iterable[str], option: str) -> dict[str, str]:
    pairs = [text.partition("=") for text in texts]
    if not all(sign for _, sign, _ in pairs):
        raise CannotStart(f"{option} needs NAME=VALUE")
    return {name.strip(): value for name, _, value in pairs}


def json_in(text: str | None, option: str) -> object:
    try:
        return None if text is None else msgspec.json.decode(typed(text))
    except (msgspec.DecodeError, RecursionError) as error:
        raise CannotStart(f"{option} needs a JSON object: {error}") from None


def instant_ms(text: str | None, option: str) -> int | None:
    """Converts a typed date or time to Unix milliseconds.

    A date before `EARLIEST_MS` becomes 0: no game is that old, and the API would take the number for seconds.
    """
    if text is None:
        return None
    needs = f"{option} needs a date or a time, as in 2026-12-25 or 2026-12-25T18:30"
    if _UNIX_TIME.fullmatch(text.strip()):  # Python would read some of these as a date in the 18th century.
        raise CannotStart(f"{needs}, and not Unix seconds or milliseconds")
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise CannotStart(f"{needs}: not {text!r}") from None
    at_ms = round((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() * 1000)
    return at_ms if at_ms >= EARLIEST_MS else 0


def _as_bytes(item: object) -> bytes:
    if isinstance(item, bytes):
        return item
    return (item.encode() if isinstance(item, str) else msgspec.json.encode(item)) + b"\n"
