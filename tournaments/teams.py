"""Making, changing and removing the teams of a team event."""

from collections.abc import Sequence

from games.errors import Refusal
from tournaments import entries
from tournaments.entries import Entry
from tournaments.organising import require_room
from tournaments.parts import Team
from tournaments.state import Tournament
from tournaments.systems import system_of

MAX_TEAM_PLAYERS = 40
MAX_TEAM_NAME_CHARACTERS = 60


def find_team(tournament: Tournament, team_id: str) -> Team | None:
    return next((team for team in tournament.teams if team.id == team_id), None)


def check_team(tournament: Tournament, team_id: str, name: str, player_ids: Sequence[str]) -> None:
    """Raises Refusal unless the team may be set like this. Its players need not have entered yet."""
    require_teams(tournament)
    tournament.require_not_over()
    require_room(tournament)
    team, system = find_team(tournament, team_id), system_of(tournament)
    if team is None or not team.is_listed:
        system.require_open(tournament)
        if tournament.competitor_count >= system.most_teams:
            raise Refusal(
                "too_many_teams", f"This tournament takes {system.most_teams} teams.", limit=system.most_teams
            )
    if any(one is not team and one.name.casefold() == name.casefold() for one in tournament.competitors):
        raise Refusal("invalid_field", f"Another team has the `name` {name!r}.", field="name")
    if len(set(player_ids)) < len(player_ids):
        raise Refusal("invalid_field", "`players` names somebody twice.", field="players")
    for player in filter(None, map(tournament.by_id.get, player_ids)):
        if player.team not in (None, team):
            raise Refusal(
                "in_another_team",
                f"{player.name} is in the team {player.team.name!r}, or has played for it.",
                player_id=player.seat.id,
            )


def set_team(
    tournament: Tournament, team_id: str, name: str, player_ids: Sequence[str], now_ms: int
) -> list[Entry]:
    """The order counts from the next boards that are paired."""
    check_team(tournament, team_id, name, player_ids)
    team, players = find_team(tournament, team_id), tuple(map(tournament.get_entrant, player_ids))
    if team is not None and (team.name, team.players, team.is_removed) == (name, players, False):
        return []
    index = len(tournament.teams) if team is None else team.index
    return [entries.TeamSet(now_ms, index, team_id, name, tuple(player.index for player in players))]


def remove_team(tournament: Tournament, team_id: str, now_ms: int) -> list[Entry]:
    """After the start the team stays in the standings, and fields nobody. Its players stay entered."""
    require_teams(tournament)
    if (team := find_team(tournament, team_id)) is None:
        raise Refusal("no_such_team", f"There is no team {team_id[:40]!r} in this tournament.")
    if team.is_removed:
        return []
    tournament.require_not_over()
    return [entries.TeamSet(now_ms, team.index, team.id, team.name, (), is_removed=True)]


def require_teams(tournament: Tournament) -> None:
    if not tournament.has_teams:
        raise Refusal("not_a_team_event", "This tournament has no teams: it was made without `team_boards`.")
