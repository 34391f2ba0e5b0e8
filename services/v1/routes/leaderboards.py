"""Leaderboards, and the groups that they can be narrowed to."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from games.rating_categories import RatingCategory
from services.players.group_ids import no_group
from services.players.lookup import find_all
from services.routing.calls import Call
from services.v1 import wire
from services.v1.paging import Cursor, Limit, bad_cursor, cursor_of, place_in
from services.v1.routing import Routes
from store.players.groups import Group
from store.players.leaderboards import Division, Place, places_below
from store.players.records import Player

_RATING = re.compile(r"-?[0-9]{1,9}\.[0-9]{1,20}")
_DIVISION_TOKENS = 20  # Reading one division counts as this many requests against the caller's address.

routes = Routes()


class LeaderboardQuery(wire.Request):
    speed: RatingCategory = "blitz"
    provisional: Annotated[bool, Meta(description="Whether to list the provisional ratings too")] = False
    group: wire.GroupId | None = None
    limit: Limit = 50
    cursor: Cursor | None = None


class Leader(Struct):
    id: str
    name: str
    bot: bool
    rating: int
    deviation: int
    games: int
    provisional: bool = False


class Leaderboard(Struct):
    speed: RatingCategory
    players: list[Leader]
    next: str | None = None


class OwnGroups(Struct):
    groups: list[wire.GroupView]


@routes("GET", "/v1/me/groups")
async def list_my_groups(call: Call) -> OwnGroups:
    """List the groups that you are in, by id. There are at most 100, and only the operator changes them."""
    groups = await call.node.store.groups.among(sorted(call.player.membership.groups))
    return OwnGroups([wire.GroupView(*astuple(group)) for group in groups])


@routes("GET", "/v1/leaderboard", token="if_good", refuses=("not_found",))
async def get_leaderboard(call: Call, query: LeaderboardQuery) -> Leaderboard:
    """List the highest rated players of one speed. Provisional ratings are left out, unless you ask for them.

    The members of a closed group, and that group's own leaderboard, are shown only with the token of one of them.
    Such a token is shown nobody else.
    """
    store, above = call.node.store, _place_in(query.cursor) if query.cursor else None
    group = await _group_in_sight(call, query.group) if query.group else None
    divisions = _divisions_for(call, group)
    call.node.limits.requests_by_address.take(call.address, _DIVISION_TOKENS * min(len(divisions), 10))
    found: list[tuple[Place, Leader]] = []
    while len(found) <= query.limit:
        places = await places_below(
            store.database,
            query.speed,
            above,
            query.limit + 1,
            provisional=query.provisional,
            divisions=divisions,
        )
        players = {
            one.id: one for one in await find_all(store.players, [player_id for _, player_id in places])
        }
        for above in places:
            if (player := players.get(above[1])) and (leader := _as_leader(call, player, query, group)):
                found.append((above, leader))
        if len(places) <= query.limit:
            break
    page = found[: query.limit]
    cursor = cursor_of("{!r} {}".format(*page[-1][0])) if len(found) > len(page) else None
    return Leaderboard(query.speed, [leader for _, leader in page], cursor)


async def _group_in_sight(call: Call, typed_id: str) -> Group:
    group = await call.actions.grouping.get_group(typed_id)
    if not (call.is_admin or call.node.privacy.shows_group(group, call.viewer)):
        raise no_group(typed_id)
    return group


def _divisions_for(call: Call, group: Group | None) -> list[Division]:
    """Returns the divisions that hold just the players to be listed, so that no hidden crowd is walked."""
    asked = (group.id,) if group else ()
    if group is not None and group.closed:
        return [Division(True, asked)]
    if call.is_admin:
        return [Division(False, asked), Division(True, asked)]
    own = sorted(call.viewer.membership.closed_groups) if call.viewer else []
    return [Division(True, (group_id, *asked)) for group_id in own] or [Division(False, asked)]


def _as_leader(call: Call, player: Player, query: LeaderboardQuery, group: Group | None) -> Leader | None:
    """The player's record decides, since they may have been rated, banned or moved after the board was read."""
    rating = player.ratings.get(query.speed)
    if (
        player.banned
        or player.is_banned_from_rated
        or rating is None
        or (rating.is_provisional and not query.provisional)
    ):
        return None
    if group is not None and group.id not in player.membership.groups:
        return None
    if not (call.is_admin or call.node.privacy.lists(player, call.viewer)):
        return None
    return Leader(player.id, player.name, player.kind == "bot", *astuple(wire.rating_view(rating)))


def _place_in(cursor: str) -> Place:
    rating, _, player_id = place_in(cursor).partition(" ")
    if not _RATING.fullmatch(rating):
        raise bad_cursor()
    return float(rating), player_id
