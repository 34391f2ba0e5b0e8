"""Admin players."""

import codecs
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from games.errors import Refusal
from runtime.tasks import in_slices
from services.actions.registering import Registering, refusing_row, row_refusal
from services.players.lookup import find_all
from services.routing.calls import Call
from services.v1 import wire
from services.v1.admin.players import AdminPlayerView, UserRequest, admin_player_view
from services.v1.csv_import import MAX_ROWS, BadList, read_players
from services.v1.files import read_file
from services.v1.routing import Routes
from store.players.users import UserChange

MAX_LIST_BYTES = 2 * 1024 * 1024
_ROWS_A_SLICE = 25

routes = Routes()


class ListedPlayer(UserRequest, kw_only=True):
    """One player, as `PUT /v1/admin/players/{id}` takes them."""

    id: Annotated[str, Meta(examples=["user-1"])]


class PlayerList(wire.Request):
    players: Annotated[list[ListedPlayer], Meta(max_length=MAX_ROWS)]


class RegisteredPlayers(Struct):
    players: list[AdminPlayerView]


class _UnreadList(wire.Request):
    """Each row is decoded by itself, so that a refusal can name it."""

    players: list[Raw]


_read_list, _read_row = msgspec.json.Decoder(_UnreadList), msgspec.json.Decoder(ListedPlayer)


@routes("POST", "/v1/admin/players", token="admin", json_or_csv=PlayerList, max_body_bytes=MAX_LIST_BYTES)
async def admin_put_players(call: Call, body: bytes) -> RegisteredPlayers:
    """Register or change up to 1,000 players: all of them, or none if a row is bad. Sending it again is safe.

    The body may also be CSV, with the columns `id`, `name`, `groups`, a speed such as `blitz`, and `metadata.NAME`.
    """
    player_ids = await register_list(call.actions.registering, body, partial(read_file, call, read_players))
    players = await find_all(call.node.store.players, player_ids)
    return RegisteredPlayers(await in_slices(players, admin_player_view, _ROWS_A_SLICE))


async def register_list(
    registering: Registering, body: bytes, read_csv: Callable[[], Awaitable[Mapping[int, object]]]
) -> list[str]:
    """Stores the players of a list in JSON or CSV, and returns their ids. Raises Refusal."""
    rows: list[tuple[int, object]]
    if (text := body.removeprefix(codecs.BOM_UTF8).lstrip()).startswith(b"{"):
        rows = list(enumerate(wire.decode(_read_list, text).players[: MAX_ROWS + 1], 1))
    else:
        try:
            rows = list((await read_csv()).items())
        except BadList as error:
            raise _refusal_of(error) from None
    if len(rows) > MAX_ROWS:
        raise Refusal(
            "too_many_items",
            f"A list may hold at most {MAX_ROWS} players. Send it in parts.",
            field="players",
            limit=MAX_ROWS,
        )
    changes = dict(await in_slices(rows, lambda row: (row[0], _change_in(*row)), _ROWS_A_SLICE))
    await registering.register_all(changes)
    return [change.id for change in changes.values()]


def _change_in(number: int, row: object) -> UserChange:
    with refusing_row(number):
        listed = wire.decode(_read_row, msgspec.json.encode(row))
        return listed.change_of(listed.id)


def _refusal_of(error: BadList) -> Refusal:
    if error.row is None:
        return Refusal("malformed_body", error.sentence)
    return row_refusal(error.row, error.sentence, error.column)
