"""What the app's back end is told of a tournament."""

from collections.abc import Iterator, Sequence

from store.app_events.event import AppEvent, EventData
from store.app_events.types import tournaments as types
from store.fleet.formats import Formats, Newest
from tournaments import entries
from tournaments.state import Tournament
from tournaments.upcoming import news_in
from tournaments.views import podium_of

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
    title, at_ms = (amendments[-1] if amendments else tournament).regulations.name, new[-1].at_ms
    for first in range(0, len(player_ids), PLAYERS_AN_EVENT):
        some = player_ids[first : first + PLAYERS_AN_EVENT]
        data = types.TournamentRoundUpcomingData(tournament.id, title, start.round, some, start.at_ms)
        # After a restore, another change may follow the same cursor.
        identity = [tournament.id, tournament.cursor, start.at_ms, some]
        yield AppEvent.of(data, at_ms, identity=identity, player_ids=some)


def _event_of(tournament: Tournament, entry: entries.Entry) -> AppEvent | None:
    regulations, identity = tournament.regulations, [tournament.id]
    if isinstance(entry, entries.Started):
        start = types.TournamentStartedData(
            tournament.id, regulations.name, regulations.system, tournament.player_count
        )
        return AppEvent.of(start, entry.at_ms, identity=identity)
    if isinstance(entry, entries.GamesStarted) and not tournament.is_arena:
        boards = len(tournament.rounds[entry.round - 1].boards)
        news = types.TournamentRoundStartedData(tournament.id, entry.round, boards)
        return AppEvent.of(news, entry.at_ms, identity=[*identity, entry.round])
    if isinstance(entry, entries.Concluded):
        podium, is_cancelled = podium_of(tournament, entry.placings), tournament.status == "cancelled"
        end: EventData
        if not tournament.has_concluded:
            end = types.TournamentFinishedData(
                tournament.id, regulations.name, is_cancelled, tournament.reason, podium
            )
        elif is_cancelled:  # It has no podium to correct.
            return None
        else:  # Only a changed result has a tournament concluded again.
            end = types.TournamentCorrectedData(tournament.id, regulations.name, podium)
        # A restore can undo a tournament's end, and its second end may have other winners.
        identity.append(tournament.cursor)
        return AppEvent.of(end, entry.at_ms, identity=identity, player_ids=[one.player.id for one in podium])
    return None
