"""A tournament's entries, as the events that clients see."""

from bisect import bisect_left
from itertools import islice

from tournaments import entries
from tournaments import view_types as types
from tournaments.state import Logged, Tournament, cursor_of
from tournaments.systems import has_rounds
from tournaments.views import entrant_view, pairing_view, state_of

_CHANGES: dict[type[entries.Entry], types.TournamentChange] = {
    entries.Created: "created",
    entries.Amended: "settings",
    entries.Started: "started",
    entries.RoundCalled: "called",
    entries.FieldClosed: "called",
    entries.Paired: "paired",
    entries.Extended: "extended",
    entries.Finished: "finished",
    entries.Concluded: "final",
    entries.Reseated: "renamed",
    entries.Continued: "paired",
    entries.Stalled: "waiting",
    entries.TeamSet: "teams",
    entries.Entered: "organisers",
    entries.LinkIssued: "organisers",
    entries.Appointed: "organisers",
}


def logged_since(tournament: Tournament, since: str | int | None) -> list[Logged] | None:
    """Returns the entries after a cursor or a bare `seq`.

    Returns None if that point is too long ago, or belongs to another history.
    """
    number, _, checksum = str(since).strip().partition("-")
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        return None
    missed, recent = tournament.seq - int(number), tournament.recent
    if not 0 <= missed <= len(recent) - bool(checksum):
        return None
    if checksum and checksum != f"{recent[-missed - 1].checksum:08x}":
        return None
    return list(islice(reversed(recent), missed))[::-1]


def players_concerned(tournament: Tournament, logged: Logged) -> list[str] | None:
    """Returns the ids of the players whom an entry names, or None if it is news for everybody."""
    match event := event_of(tournament, logged):
        case types.TournamentPlayerEvent():
            return [event.player.id]
        case types.TournamentResultEvent():
            return [player.id for player in (event.pairing.white, event.pairing.black) if player]
        case types.TournamentRoundEvent() if not has_rounds(tournament):
            return []  # An arena starts a few games at a time, and their players get `game_started`.
        case types.TournamentChangedEvent(change="paired" | "renamed"):
            return []
    return None


def snapshot_of(view: types.TournamentView) -> types.TournamentSnapshot:
    return types.TournamentSnapshot(view.id, view.seq, view.cursor, view.now, view)


def event_of(tournament: Tournament, logged: Logged) -> types.TournamentEvent:
    """Returns an entry's event. Players get their present names, so that an erased player stays erased."""
    entry = logged.entry
    head = (tournament.id, logged.seq, cursor_of(logged.seq, logged.checksum), entry.at_ms)
    match entry:
        case entries.GameEnded() | entries.ResultSet():
            board = tournament.rounds[entry.round - 1].boards[entry.board - 1]
            return types.TournamentResultEvent(*head, pairing_view(tournament, board, entry.result))
        case entries.Entered(is_entrant=True):
            index = bisect_left(tournament.participants, logged.seq, key=lambda player: player.entered_seq)
            return types.TournamentPlayerEvent(*head, entrant_view(tournament.participants[index]), "waiting")
        case entries.AttendanceChanged() | entries.ByesChanged():
            attendance = entry.attendance if isinstance(entry, entries.AttendanceChanged) else "active"
            player = entrant_view(tournament.participants[entry.player])
            return types.TournamentPlayerEvent(
                *head, player, "waiting" if attendance == "active" else attendance
            )
        case entries.Disqualified():
            concerned = tournament.participants[entry.player]
            state = "disqualified" if entry.is_disqualified else state_of(tournament, concerned)
            return types.TournamentPlayerEvent(*head, entrant_view(concerned), state)
        case entries.GamesStarted():
            return types.TournamentRoundEvent(
                *head, entry.round, entry.boards or len(tournament.rounds[entry.round - 1].boards)
            )
        case entries.Finished() if entry.cancelled:
            return types.TournamentChangedEvent(*head, "cancelled")
        case _:
            return types.TournamentChangedEvent(*head, _CHANGES[type(entry)])
