"""What the app's back end is told of a tournament."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from store.app_events.event import AppEvent
from store.app_events.types import tournaments as types
from store.fleet.formats import Formats, Newest
from tournaments import entries
from tournaments.organising import get_board
from tournaments.standing_views import podium_views
from tournaments.state import Tournament
from tournaments.systems import has_rounds
from tournaments.table import Table
from tournaments.upcoming import news_in
from tournaments.views import metadata_of, pairing_view

# Erasing a player rewrites each event that names them, on the event loop, so an event must stay small.
PLAYERS_AN_EVENT = 100


def app_events_of(tournament: Tournament, new: Sequence[entries.Entry], formats: Formats) -> list[AppEvent]:
    """Returns the app events for entries that are about to be stored."""
    events = [event for entry in new if (event := _event_of(tournament, entry))]
    return [*events, *_upcoming(tournament, new)] if formats.allows(Newest.UPCOMING_ROUNDS) else events


def _upcoming(tournament: Tournament, new: Sequence[entries.Entry]) -> Iterator[AppEvent]:
    if (news := news_in(tournament, new)) is None:
        return
    start, player_ids = news
    amendments = [entry for entry in new if isinstance(entry, entries.Amended)]
    regulations, at_ms = (amendments[-1] if amendments else tournament).regulations, new[-1].at_ms
    for first in range(0, len(player_ids), PLAYERS_AN_EVENT):
        some = player_ids[first : first + PLAYERS_AN_EVENT]
        data = types.TournamentRoundUpcomingData(
            tournament.id, regulations.name, start.round, some, start.at_ms, metadata=metadata_of(regulations)
        )
        # After a restore, another change may follow the same cursor.
        identity = [tournament.id, tournament.cursor, start.at_ms, some]
        yield AppEvent.of(data, at_ms, identity=identity, player_ids=some)


def _event_of(tournament: Tournament, entry: entries.Entry) -> AppEvent | None:
    title, identity, named = tournament.regulations.name, list[object]([tournament.id]), list[str]()
    data: types.TournamentData
    match entry:
        case entries.Started():
            system = tournament.regulations.system
            data = types.TournamentStartedData(tournament.id, title, system, tournament.player_count)
        case entries.GamesStarted() if (
            has_rounds(tournament) and not tournament.rounds[entry.round - 1].started_boards
        ):
            boards = len(tournament.rounds[entry.round - 1].boards)
            data = types.TournamentRoundStartedData(tournament.id, entry.round, boards)
            identity.append(entry.round)
        case entries.ResultSet():
            board = get_board(tournament, entry.round, entry.board)
            pairing = replace(pairing_view(tournament, board, entry.result), corrected=True)
            data, named = (
                types.TournamentResultSetData(tournament.id, pairing),
                [one.seat.id for one in board.players],
            )
            identity.append(tournament.cursor)
        case entries.Concluded() if not (tournament.has_concluded and tournament.status == "cancelled"):
            podium, team_podium = podium_views(tournament, Table.of_placings(tournament, entry.placings))
            data = types.TournamentCorrectedData(tournament.id, title, podium, team_podium)
            if not tournament.has_concluded:
                is_cancelled = tournament.status == "cancelled"
                data = types.TournamentFinishedData(
                    tournament.id, title, is_cancelled, tournament.reason, podium, team_podium
                )
            # A restore can undo a tournament's end, and its second end may have other winners.
            identity.append(tournament.cursor)
            named = [one.player.id for one in podium]
        case _:
            return None
    data.metadata = metadata_of(tournament.regulations)
    return AppEvent.of(data, entry.at_ms, identity=identity, player_ids=named)
