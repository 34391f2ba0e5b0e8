"""Tournaments: teams."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from games.errors import Refusal
from matchmaking.meeting import is_barred_by_ban
from matchmaking.start import seat_for
from runtime.tasks import in_slices
from services.players.group_ids import checked_group_id, no_group, read_group_id
from services.players.lookup import find_all
from services.players.names import tidy_text
from services.routing import tournament_calls
from services.routing.calls import Call
from services.routing.tournament_calls import get_organised, get_visible
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH, REFUSALS
from store.players.records import Player
from tournaments import teams
from tournaments.card import card_of
from tournaments.standing_views import note_on_standings, podium_views, team_view
from tournaments.state import Tournament
from tournaments.view_types import TeamPodiumPlace, TeamView

_TEAMS_A_SLICE = 10

routes = Routes()


class TeamRequest(wire.Request):
    """`players` are ids in board order, with the reserves last. Those who have not joined are entered.

    A `group` stands for its present members, by rating. What is left out stays as it is.
    """

    name: Annotated[str, Meta(examples=["North School"])] | None = None
    players: Annotated[list[str], Meta(max_length=teams.MAX_TEAM_PLAYERS)] | None = None
    group: str | None = None


class Teams(Struct):
    """The teams, best first. The other fields are as in the standings."""

    teams: list[TeamView]
    final: bool
    note: str | None
    seq: int
    podium: list[TeamPodiumPlace]


@routes("GET", f"{PATH}/teams", token="optional", refuses=("not_allowed",))
async def get_teams(call: Call) -> Teams:
    """Read a team event's standings, with each team's players."""
    return await teams_of(call, await get_visible(call))


@routes("PUT", f"{PATH}/teams/{{team_id}}", token="player_or_admin", refuses=REFUSALS)
async def set_team(call: Call, body: TeamRequest) -> Teams:
    """Make or change a team. A new order counts from the next boards that are paired."""
    tournament, team_id = await get_organised(call), _team_id(call)
    old, name = teams.find_team(tournament, team_id), body.name
    if body.group is not None and body.players is not None:
        raise Refusal("conflicting_field", "Give `players` or a `group`, and not both.", field="group")
    if body.group is not None:
        group_name, players = await _members_of(call, tournament, checked_group_id(body.group, "group"))
        name = group_name[: teams.MAX_TEAM_NAME_CHARACTERS] if name is None and old is None else name
        player_ids = [player.id for player in players]
    else:
        kept = (player.seat.id for player in (old.players if old else ()) if player.seat.is_account)
        player_ids = list(kept if body.players is None else body.players)
        newcomers = (player_id for player_id in player_ids if tournament.find_entrant(player_id) is None)
        players = [await tournament_calls.get_enterable(call, player_id) for player_id in newcomers]
    name = tidy_text(
        (old.name if old else team_id) if name is None else name, "name", teams.MAX_TEAM_NAME_CHARACTERS
    )
    teams.check_team(tournament, team_id, name, player_ids)
    await tournament_calls.enter_all(call, tournament, players)
    tournament = await tournament_calls.organise(
        call, lambda now, now_ms: teams.set_team(now, team_id, name, player_ids, now_ms)
    )
    return await teams_of(call, tournament)


@routes("DELETE", f"{PATH}/teams/{{team_id}}", token="player_or_admin", refuses=REFUSALS)
async def remove_team(call: Call) -> Teams:
    """Remove a team. After the start it stays in the standings, and plays no more."""
    tournament = await tournament_calls.organise(
        call, lambda now, now_ms: teams.remove_team(now, _team_id(call), now_ms)
    )
    return await teams_of(call, tournament)


async def teams_of(call: Call, tournament: Tournament) -> Teams:
    teams.require_teams(tournament)
    card, table = card_of(tournament, call.now_ms), await call.node.standings.of(tournament)
    rows = table.competitors.page(0, len(table.competitors))
    views = await in_slices(rows, partial(team_view, tournament, table), _TEAMS_A_SLICE)
    note, (_, podium) = note_on_standings(tournament, table, card), podium_views(tournament, table)
    return Teams(views, card.is_final, note, card.seq, podium)


def _team_id(call: Call) -> str:
    """A team's id is spelt like a group's, so that a group's own id can serve."""
    if (team_id := read_group_id(call.path("team_id"))) is None:
        raise Refusal(
            "invalid_field", "A team's id is up to 100 letters, digits and _ : . @ -", field="team_id"
        )
    return team_id


async def _members_of(call: Call, tournament: Tournament, group_id: str) -> tuple[str, list[Player]]:
    """Returns the group's name, and its members who are not banned, by rating.

    Only its own members and the admin may learn who is in a group, or that it exists.
    """
    store = call.node.store
    if not (call.is_admin or group_id in call.player.membership.groups):
        raise no_group(group_id)
    group = await store.groups.find(group_id)
    member_ids = await store.memberships.members(group_id, None, teams.MAX_TEAM_PLAYERS + 1)
    if group is None and not member_ids:
        raise no_group(group_id)
    if len(member_ids) > teams.MAX_TEAM_PLAYERS:
        raise Refusal(
            "too_many_items",
            f"A team has at most {teams.MAX_TEAM_PLAYERS} players, and this `group` has more. Name its `players`.",
            field="group",
            limit=teams.MAX_TEAM_PLAYERS,
        )
    found = await find_all(store.players, member_ids)
    settings = tournament.regulations.settings
    members = [one for one in found if not (one.banned or is_barred_by_ban(one, settings))]
    members.sort(key=lambda player: -(seat_for(player, settings).rating or 0))
    return (group and group.name) or group_id, members
