"""Look-ups."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.errors import Refusal
from games.game import Game
from games.rating_categories import RatingCategory
from games.view_types import Instant
from services.actions import lookups
from services.players.lookup import no_player
from services.routing.calls import Call
from services.v1 import wire
from services.v1.game_pages import SummariesPage, summaries_of
from services.v1.paging import AgeCursor, Limit, cursor_past, may_stop_between
from services.v1.routing import Routes
from store.players.histories import entry_of
from store.players.records import Player

MAX_IDS = 100
_LIST_TOKENS = 20  # One page counts as this many requests against the caller's rate limit.

routes = Routes()


class PlayerGamesQuery(wire.Request):
    cursor: AgeCursor | None = None
    limit: Limit = 20


class PublicGamesQuery(PlayerGamesQuery):
    status: Literal["active"] = "active"


class PlayersQuery(wire.Request):
    ids: Annotated[str, Meta(description="Up to 100, with commas between them", examples=["mybot"])]


class RatingsQuery(wire.Request):
    speed: RatingCategory = "blitz"
    # The cursor is a time, and how many points at that time have been listed. It names no game, since that
    # game might be unlisted.
    cursor: Annotated[str, Meta(pattern=r"^[0-9]{1,14}-[0-9]{1,3}$")] | None = None
    limit: Limit = 100


class Profile(wire.PlayerView):
    """A player as others see them. `online`: they hold a connection, or made a request in the last 10 s."""

    guest: bool
    online: bool
    created_at: Instant


class Profiles(Struct):
    players: list[Profile]


class RatingPointView(Struct):
    """`rating` is as it stood after a game or a day, which moved it by `change`. A day starts at `at`."""

    at: Instant
    rating: int
    change: int


class RatingsPage(Struct):
    speed: RatingCategory
    ratings: list[RatingPointView]
    next: str | None


@routes("GET", "/v1/games", token="optional")
async def list_public_games(call: Call, query: PublicGamesQuery) -> SummariesPage:
    """List the public games that are being played, newest first. A page may be short, or empty."""
    _charge(call, _LIST_TOKENS)
    games = call.node.store.public_games.newest(query.cursor, query.limit + 1)
    return await _page_of_listed(call, games, query.limit)


@routes("GET", "/v1/players", token="player_or_admin")
async def list_players(call: Call, query: PlayersQuery) -> Profiles:
    """Read several players, in the order asked. Those who do not exist are left out."""
    typed_ids = dict.fromkeys(filter(None, map(str.strip, query.ids.split(","))))
    if len(typed_ids) > MAX_IDS:
        raise Refusal(
            "too_many_items", f"`ids` may name at most {MAX_IDS} players.", field="ids", limit=MAX_IDS
        )
    _charge(call, len(typed_ids))
    found = {player.id: player for typed_id in typed_ids if (player := await _find(call, typed_id))}
    return Profiles([await _profile(call, player) for player in found.values()])


@routes("GET", "/v1/players/{player_id}", token="player_or_admin")
async def get_player(call: Call) -> Profile:
    """Read a player's name and ratings, and whether they are online."""
    return await _profile(call, await _named_in_path(call))


@routes("GET", "/v1/players/{player_id}/games", token="optional", refuses=("needs_database",))
async def list_player_games(call: Call, query: PlayerGamesQuery) -> SummariesPage:
    """List a player's public games, newest first. That player and the admin get all their games.

    A page may be short, or empty.
    """
    _charge(call, _LIST_TOKENS)
    player = await _named_in_path(call)
    public_only = not (call.is_admin or call.viewer_id == player.id)
    games = call.node.store.finished.of_player(player.id, query.cursor, public_only=public_only)
    return await (_page_of_listed if public_only else summaries_of)(call, games, query.limit)


@routes("GET", "/v1/players/{player_id}/ratings", token="optional", refuses=("needs_database",))
async def list_player_ratings(call: Call, query: RatingsQuery) -> RatingsPage:
    """List a player's rating in one speed, newest first.

    That player and the admin get the rating after each game. Anybody else gets it after each day.
    """
    _charge(call, _LIST_TOKENS)
    player = await _named_in_path(call)
    last_ms, listed = map(int, query.cursor.split("-")) if query.cursor else (None, 0)
    if not (call.is_admin or call.viewer_id == player.id):
        # Others see only days, since exact times would show who played and won a private game.
        days = await call.node.store.rating_history.days(player.id, query.speed, last_ms, query.limit + 1)
        views = [RatingPointView(*day) for day in days[: query.limit]]
        return RatingsPage(query.speed, views, f"{views[-1].at}-1" if len(days) > len(views) else None)
    end = listed + query.limit
    points = await call.node.store.rating_history.page(
        player.id, query.speed, None if last_ms is None else last_ms + 1, end + 1
    )
    views = [RatingPointView(point.at_ms, point.rating, point.change) for point in points[listed:end]]
    if len(points) <= end:
        return RatingsPage(query.speed, views, None)
    ties = sum(point.at_ms == views[-1].at for point in points[:end])
    return RatingsPage(query.speed, views, f"{views[-1].at}-{ties}")


def _charge(call: Call, tokens: int) -> None:
    limits = call.node.limits
    if call.viewer_id is not None:
        limits.requests_by_player.take(call.viewer_id, tokens)
    elif not call.is_admin:
        limits.requests_by_address.take(call.address, tokens)


async def _find(call: Call, typed_id: str) -> Player | None:
    player = await call.find_player(typed_id)
    return None if player is None or (player.banned and not call.is_admin) else player


async def _named_in_path(call: Call) -> Player:
    typed_id = call.path("player_id")
    if (player := await _find(call, typed_id)) is None:
        raise no_player(typed_id)
    return player


async def _profile(call: Call, player: Player) -> Profile:
    view, store = wire.player_view(player), call.node.store
    online = await lookups.is_online(store.time, store.presence, player.id)
    return Profile(view.id, view.name, view.bot, view.ratings, player.is_guest, online, player.created_ms)


async def _page_of_listed(call: Call, games: AsyncIterator[Game], limit: int) -> SummariesPage:
    """Returns a page of those games that the caller may be shown. It ends early after many hidden ones."""
    stopped_at = None

    async def listed() -> AsyncIterator[Game]:
        nonlocal stopped_at
        hidden, last = 0, ""
        async for game in games:
            if hidden >= lookups.MOST_HIDDEN_GAMES and may_stop_between(last, entry_of(game)):
                stopped_at = cursor_past(last)
                return
            last = entry_of(game)
            if call.is_admin or await call.node.privacy.is_listed(game, call.viewer_id):
                yield game
            else:
                hidden += 1

    page = await summaries_of(call, listed(), limit)
    return SummariesPage(page.games, page.next or stopped_at)
