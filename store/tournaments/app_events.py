"""What the app's back end is told of a tournament."""

from store.app_events.event import AppEvent
from store.app_events.types import tournaments as types
from tournaments import entries
from tournaments.state import Tournament
from tournaments.views import podium_of


def app_event_of(tournament: Tournament, entry: entries.Entry) -> AppEvent | None:
    """Returns the app event, if any, for an entry that is about to be stored."""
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
    if isinstance(entry, entries.Concluded) and not tournament.has_concluded:
        podium = podium_of(tournament, entry.placings)
        end = types.TournamentFinishedData(
            tournament.id, regulations.name, tournament.status == "cancelled", tournament.reason, podium
        )
        # A restore can undo a tournament's end, and its second end may have other winners.
        identity.append(tournament.cursor)
        return AppEvent.of(end, entry.at_ms, identity=identity, player_ids=[one.player.id for one in podium])
    return None
