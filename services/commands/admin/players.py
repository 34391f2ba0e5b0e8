"""The verbs for players and their tokens."""

from collections.abc import Awaitable, Callable
from functools import partial

from services.actions import searches
from services.commands.admin.running import (
    Limit,
    Repeated,
    each_of,
    pairs_in,
    request,
    run,
    run_listing,
    typed,
)
from services.durations import parse_duration_ms
from services.errors import CannotStart
from services.players.lookup import get_player
from services.settings import Storage
from services.v1.admin.players import (
    AdminPlayerView,
    IssuedToken,
    TokenRequest,
    UserRequest,
    admin_player_view,
)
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


def players(text: str = "", /, *, limit: Limit = None, storage: Storage | None = None) -> None:
    """Find players, and print one on each line.

    Parameters
    ----------
    text
        A part of a name or an id, in any case.
    """

    async def page(store: Store, start: Position | None) -> tuple[list[AdminPlayerView], Position | None]:
        found, position = await searches.page_of_players(
            store.database, store.players, typed(text), start, 100
        )
        return [*map(admin_player_view, found)], position

    run_listing(storage, lambda store: each_of(partial(page, store)), limit)


def register(
    player_id: str, /, *, name: str | None = None, rating: Repeated = (), storage: Storage | None = None
) -> None:
    """Register a user of your app, or change their name or ratings.

    Parameters
    ----------
    player_id
        Your own id for them. With JWTs it is their `sub`.
    name
        What other players see.
    rating
        As in blitz=1800. Repeat it for other speeds.
    """
    try:
        ratings = {speed.lower(): int(points) for speed, points in pairs_in(rating, "--rating").items()}
    except ValueError:
        raise CannotStart("--rating needs a speed and a whole number, as in blitz=1800") from None
    body = request(UserRequest, name=name, ratings=ratings)
    _print_player(
        storage,
        lambda store: Actions(store).app_users.register_user(body.change_of(typed(player_id))),
    )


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


VERBS: tuple[Callable[..., None], ...] = (player, players, register, export, delete, token, revoke)
