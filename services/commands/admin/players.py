"""The verbs for players and their tokens."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from rules.pgn import UnknownEncoding
from services.actions import searches
from services.commands.admin.running import (
    Flag,
    Limit,
    Repeated,
    each_of,
    json_in,
    pairs_in,
    request,
    run,
    run_listing,
    typed,
)
from services.durations import parse_duration_ms
from services.errors import CannotStart
from services.players.lookup import find_all, get_player
from services.settings import Storage
from services.v1.admin.player_lists import register_list
from services.v1.admin.players import (
    AdminPlayerView,
    IssuedToken,
    TokenRequest,
    UserRequest,
    admin_player_view,
)
from services.v1.csv_import import read_players
from services.wiring import Actions
from store.players.records import Player
from store.players.search import Position
from store.store import Store


def player(player_id: str, /, *, storage: Storage | None = None) -> None:
    """Print a player.

    Parameters
    ----------
    player_id
        The player's id, as a game shows it. For your own JWTs it is their `sub`.
    """
    _print_player(storage, lambda store: get_player(store.players, typed(player_id)), keeps_format=True)


def players(
    text: str = "", /, *, group: str | None = None, limit: Limit = None, storage: Storage | None = None
) -> None:
    """Find players, and print one on each line.

    Parameters
    ----------
    text
        A part of a name or an id, in any case.
    group
        A group's id: only its members.
    """

    async def members(store: Store, after_id: str | None) -> tuple[list[AdminPlayerView], str | None]:
        group_id = (await Actions(store).grouping.get_group(typed(group or ""))).id
        found, last_id = await searches.page_of_members(
            store.database, store.players, store.memberships, group_id, typed(text), after_id, 100
        )
        return [*map(admin_player_view, found)], last_id

    async def page(store: Store, start: Position | None) -> tuple[list[AdminPlayerView], Position | None]:
        found, position = await searches.page_of_players(
            store.database, store.players, typed(text), start, 100
        )
        return [*map(admin_player_view, found)], position

    if group is None:
        run_listing(storage, lambda store: each_of(partial(page, store)), limit)
    else:
        run_listing(storage, lambda store: each_of(partial(members, store)), limit)


def register(
    player_id: str,
    /,
    *,
    name: str | None = None,
    rating: Repeated = (),
    group: Repeated = (),
    no_groups: Flag = False,
    metadata: str | None = None,
    storage: Storage | None = None,
) -> None:
    """Register a user of your app, or change them. What is left out stays as it is.

    Parameters
    ----------
    player_id
        Your own id for them. With JWTs it is their `sub`.
    name
        What other players see.
    rating
        As in blitz=1800. Repeat it for other speeds.
    group
        A group's id. Repeat it for each of the player's groups, since they leave all others.
    no_groups
        Takes the player out of every group.
    metadata
        A JSON object, which no player is shown.
    """
    if group and no_groups:
        raise CannotStart("--group and --no-groups cannot go together")
    try:
        ratings = {speed.lower(): int(points) for speed, points in pairs_in(rating, "--rating").items()}
    except ValueError:
        raise CannotStart("--rating needs a speed and a whole number, as in blitz=1800") from None
    body = request(
        UserRequest,
        name=name,
        ratings=ratings,
        groups=[*map(typed, group)] if group or no_groups else None,
        metadata=json_in(metadata, "--metadata"),
    )
    _print_player(
        storage,
        lambda store: Actions(store).registering.register_user(body.change_of(typed(player_id))),
    )


def import_list(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    encoding: str | None = None,
    storage: Storage | None = None,
) -> None:
    """Register or change a list of up to 1,000 players: all of them, or none if a row is bad.

    Parameters
    ----------
    file
        CSV with the columns id, name, groups, a speed such as blitz, and metadata.NAME, or else the API's JSON.
        For standard input, give -.
    encoding
        The encoding of the CSV, such as windows-1251. Without it, the file must be UTF-8 or UTF-16.
    """
    try:
        data = sys.stdin.buffer.read() if file == Path("-") else file.read_bytes()
    except OSError as error:
        raise CannotStart(f"{file} cannot be read: {error.strerror}") from None

    async def read_csv() -> dict[int, dict[str, Any]]:
        try:
            return read_players(data, encoding)
        except UnknownEncoding as error:
            raise CannotStart(f"--encoding: {error}") from None

    async def stored(store: Store) -> AsyncIterator[AdminPlayerView]:
        player_ids = await register_list(Actions(store).registering, data, read_csv)
        for one in await find_all(store.players, player_ids):
            yield admin_player_view(one)

    run_listing(storage, stored, keeps_format=False)


def export(player_id: str, /, *, storage: Storage | None = None) -> None:
    """Print all that is stored about a player, banned or not, as JSON to hand to them."""
    run_listing(storage, lambda store: Actions(store).app_users.export_user(typed(player_id)))


def delete(player_id: str, /, *, storage: Storage | None = None) -> None:
    """Delete a player for good, banned or not. Live games are resigned, and past ones become anonymous."""
    _print_player(storage, lambda store: Actions(store).app_users.delete_user(typed(player_id)))


def token(player_id: str, /, *, ttl: str = "30d", storage: Storage | None = None) -> None:
    """Make a further token for a player.

    Parameters
    ----------
    ttl
        How long it lasts.
    """
    ttl_ms = parse_duration_ms(ttl, "--ttl")
    request(TokenRequest, ttl_ms=ttl_ms)

    async def issue(store: Store) -> IssuedToken:
        return IssuedToken(*await Actions(store).app_users.issue_token(typed(player_id), ttl_ms))

    run(storage, issue)


def revoke(player_id: str, /, *, storage: Storage | None = None) -> None:
    """End all of a player's tokens and JWTs so far, and their connections. No game ends."""
    _print_player(storage, lambda store: Actions(store).app_users.revoke_tokens(typed(player_id)))


def _print_player(
    storage: Storage | None, act: Callable[[Store], Awaitable[Player]], *, keeps_format: bool = False
) -> None:
    async def view(store: Store) -> AdminPlayerView:
        return admin_player_view(await act(store))

    run(storage, view, keeps_format=keeps_format)


VERBS: tuple[Callable[..., None], ...] = (
    player,
    players,
    register,
    import_list,
    export,
    delete,
    token,
    revoke,
)
