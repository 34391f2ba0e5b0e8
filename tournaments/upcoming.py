"""Works out when the next round starts, and which players must be told of it after a change."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tournaments import entries
from tournaments.entries import Entry
from tournaments.parts import Participant, Team
from tournaments.schedule import next_round_ms
from tournaments.state import Tournament
from tournaments.systems import has_rounds, system_of
from tournaments.transitions import gathering_until_ms

_NO_START = entries.Paired | entries.Continued | entries.Stalled | entries.Finished


class Start(NamedTuple):
    round: int
    at_ms: int


def next_start(tournament: Tournament, now_ms: int) -> Start | None:
    """Returns the next round's start, if it is known. An arena's own start is its round 1.

    A start that is due counts as now, so a round that begins a moment late has not been moved.
    """
    if tournament.status == "created":
        at_ms = None if tournament.regulations.held else tournament.regulations.starts_ms
    else:
        at_ms = next_round_ms(tournament)
    return None if at_ms is None else Start(tournament.round + 1, max(at_ms, now_ms))


def is_expected(tournament: Tournament, player: Participant) -> bool:
    competitor = player.team if tournament.has_teams else player
    if competitor is None or not player.is_present or player not in competitor.players:
        return False
    return tournament.round + 1 not in player.byes and not system_of(tournament).is_eliminated(
        tournament, competitor
    )


def news_in(tournament: Tournament, new: Sequence[Entry]) -> tuple[Start, list[str]] | None:
    """Returns the start that is known after the entries, and the ids of the players who have yet to hear it.

    The entries are about to be stored, and have not been applied.
    """
    # Each entry ends at most one game, so with more games than entries the round goes on.
    if (
        tournament.is_over
        or len(tournament.in_play) > len(new)
        or any(isinstance(one, _NO_START) for one in new)
    ):
        return None
    if tournament.status == "running" and not has_rounds(tournament):
        return None
    now_ms, count = new[-1].at_ms, len(tournament.participants)
    before, named = (
        next_start(tournament, now_ms),
        {one for entry in new for one in _concerned(tournament, entry)},
    )
    have_heard = tournament.forewarned.union(
        index for entry in new for index in forewarned_of(tournament, entry)
    )
    with _previewing(tournament, new):
        has_begun = tournament.status == "running" and not has_rounds(tournament)
        if (start := Start(1, now_ms) if has_begun else next_start(tournament, now_ms)) is None:
            return None
        players = tournament.participants
        if start == before:
            # Whoever comes after the field was closed plays only from the round after.
            newcomers = () if tournament.is_field_closed else [*sorted(named), *range(count, len(players))]
            players = [players[index] for index in newcomers if index not in have_heard]
        return start, [player.seat.id for player in players if is_expected(tournament, player)]


def forewarned_of(tournament: Tournament, entry: Entry) -> list[int]:
    """Returns those who are expected in the next round, and whom the entry may take out of it."""
    concerned = (tournament.participants[index] for index in _concerned(tournament, entry))
    return [player.index for player in concerned if is_expected(tournament, player)]


def _concerned(tournament: Tournament, entry: Entry) -> Iterable[int]:
    """Returns the indices of the players whom the entry may put into the next round, or take out of it."""
    match entry:
        case entries.ResultSet() | entries.GameEnded() | entries.Disqualified() if (
            not tournament.in_play and system_of(tournament).has_bracket
        ):
            return range(len(tournament.participants))  # In a bracket, somebody else may go through.
        case entries.AttendanceChanged() | entries.ByesChanged() | entries.Disqualified():
            return [entry.player]
        case entries.TeamSet():
            old = [player.index for team in tournament.teams[entry.team :][:1] for player in team.players]
            return [*old, *entry.players]
    return ()


@contextlib.contextmanager
def _previewing(tournament: Tournament, new: Sequence[Entry]) -> Iterator[None]:
    """Lets the entries do what bears on the next start, and undoes that before anybody else can look.

    The tournament is shared, and keeps only stored entries. A copy of it would cost too much.
    """
    with contextlib.ExitStack() as undoing:

        def put(part: object, **values: object) -> None:
            for name, value in values.items():
                undoing.callback(setattr, part, name, getattr(part, name))
                setattr(part, name, value)

        put(tournament, stall=None, derived={}, in_play={**tournament.in_play}, at_ms=new[-1].at_ms)
        for entry in new:
            _preview(tournament, entry, put)
        yield


def _preview(tournament: Tournament, entry: Entry, put: Callable[..., None]) -> None:
    players = tournament.participants
    match entry:
        case entries.Amended():
            put(tournament, regulations=entry.regulations)
            if entry.regulations.pause_ms is not None:
                put(tournament, scheduled_round_ms=None)
        case entries.Entered():
            attendance: entries.Attendance | None = "active" if entry.is_entrant else None
            player = Participant(
                len(players), entry.seat, 0, attendance=attendance, is_listed=entry.is_entrant
            )
            put(tournament, participants=[*players, player])
        case entries.AttendanceChanged():
            put(tournament, gathering_until_ms=gathering_until_ms(tournament, entry))
            put(players[entry.player], attendance=entry.attendance)
        case entries.ByesChanged():
            put(players[entry.player], byes=entry.rounds)
        case entries.Disqualified():
            put(players[entry.player], is_disqualified=entry.is_disqualified)
        case entries.TeamSet():
            is_new = entry.team == len(tournament.teams)
            put(tournament, teams=[*tournament.teams, *([Team(entry.team, entry.id)] if is_new else [])])
            team = tournament.teams[entry.team]
            put(team, players=tuple(players[index] for index in entry.players), is_removed=entry.is_removed)
            for player in team.players:
                put(player, team=team)
        case entries.Started():
            put(tournament, status="running", quiet_since_ms=entry.at_ms)
        case entries.RoundCalled(due_ms=None):
            put(tournament, is_round_called=True)
        case entries.RoundCalled():
            put(tournament, scheduled_round_ms=entry.due_ms)
        case entries.GamesStarted():
            put(
                tournament,
                unstarted_rounds=[one for one in tournament.unstarted_rounds if one != entry.round],
            )
        case entries.ResultSet():
            put(tournament.find_board(entry.round, entry.board), result=entry.result, is_corrected=True)
        case entries.GameEnded():
            put(tournament.find_board(entry.round, entry.board), result=entry.result, is_in_play=False)
            if tournament.in_play.pop((entry.round, entry.board), None):
                put(tournament, quiet_since_ms=entry.at_ms)
            if entry.no_show is not None:
                put(players[entry.no_show], attendance="paused")
