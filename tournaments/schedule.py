"""What the passing of time does to a tournament: its start, its rounds and its end."""

from clocks.time_control import DAY_MS
from tournaments import entries
from tournaments.entries import Entry
from tournaments.state import Tournament
from tournaments.systems import has_rounds, system_of

IDLE_MS = 30 * DAY_MS  # A tournament that has waited this long for its organiser or its players ends.
# A Swiss whose players are mostly away waits this many times `first_move_ms`. It must not wait for ever, since
# most of those who sign up for an open event may never come.
_FIRST_MOVES_FOR_MOST = 10


def next_round_ms(tournament: Tournament) -> int | None:
    """Returns when the next round is due.

    Returns None while the round waits for games, players or the organiser, and if no round follows.
    """
    regulations, system = tournament.regulations, system_of(tournament)
    if (
        not is_between_rounds(tournament)
        or system.reason_to_end(tournament)
        or system.reason_to_wait(tournament)
    ):
        return None
    if tournament.is_round_called or tournament.is_field_closed:
        return tournament.quiet_since_ms
    if regulations.held:
        return None
    earliest_ms = tournament.quiet_since_ms
    # Players who were cut off together come back one by one, and the first two must not have the round alone.
    if tournament.gathering_until_ms and any(player.is_paused for player in tournament.participants):
        earliest_ms = max(earliest_ms, tournament.gathering_until_ms)
    if regulations.pause_ms is None and tournament.scheduled_round_ms is not None:
        return max(earliest_ms, tournament.scheduled_round_ms)
    # A round that has stalled was due already.
    pause_ms = regulations.pause_ms if tournament.round and not tournament.has_stalled else 0
    return None if pause_ms is None else max(earliest_ms, tournament.quiet_since_ms + pause_ms)


def is_between_rounds(tournament: Tournament) -> bool:
    """Whether the tournament is running, and its latest round has no game in play or to come."""
    if tournament.status != "running" or not has_rounds(tournament) or tournament.in_play:
        return False
    return not (tournament.unstarted_rounds or system_of(tournament).is_pairing(tournament, tournament.at_ms))


def is_round_due(tournament: Tournament, now_ms: int) -> bool:
    due_ms = next_round_ms(tournament)
    return due_ms is not None and due_ms <= now_ms


def are_games_due(tournament: Tournament, now_ms: int) -> bool:
    """Returns whether games may be paired now that wait for no round: an arena's, or a match's next."""
    is_running = tournament.status == "running" and not tournament.regulations.held
    return is_running and system_of(tournament).is_pairing(tournament, now_ms)


def deadline_ms(tournament: Tournament) -> int | None:
    """Returns when `expire` will next have something to do, if nothing else happens."""
    regulations, system = tournament.regulations, system_of(tournament)
    if tournament.is_over:
        return None
    if tournament.ends_ms is not None:
        is_full = system.reason_to_end(tournament) == "game_limit"
        return tournament.rounds[-1].at_ms if is_full else tournament.ends_ms
    if tournament.status == "created" and regulations.starts_ms is not None and not regulations.held:
        return regulations.starts_ms
    if tournament.in_play:
        return None
    if is_between_rounds(tournament) and system.reason_to_end(tournament) is not None:
        return tournament.at_ms
    if _goes_on_after_a_while(tournament):
        patience_ms = (regulations.pause_ms or 0) + _FIRST_MOVES_FOR_MOST * regulations.first_move_ms
        return max(tournament.quiet_since_ms + patience_ms, tournament.gathering_until_ms)
    return max(tournament.at_ms, regulations.starts_ms or 0, tournament.scheduled_round_ms or 0) + IDLE_MS


def expire(tournament: Tournament, now_ms: int) -> list[Entry]:
    due_ms = deadline_ms(tournament)
    if due_ms is None or now_ms < due_ms:
        return []
    if _goes_on_after_a_while(tournament):
        return [entries.RoundCalled(now_ms)]
    if tournament.status == "running":
        return [entries.Finished(now_ms, system_of(tournament).reason_to_end(tournament) or "idle")]
    if due_ms != tournament.regulations.starts_ms:
        return [entries.Finished(now_ms, "idle", cancelled=True)]
    if not has_enough_to_start(tournament):
        return [entries.Finished(now_ms, "too_few_players", cancelled=True)]
    return [entries.Started(now_ms)]


def has_enough_to_start(tournament: Tournament) -> bool:
    return tournament.competitor_count >= 2 or not has_rounds(tournament)


def awaits_no_result(tournament: Tournament) -> bool:
    """A game that is in play at the end of a timed event does not count, so nothing waits for it."""
    return tournament.is_over and not (has_rounds(tournament) and tournament.in_play)


def awaits_conclusion(tournament: Tournament) -> bool:
    """Returns whether the final placings are due."""
    return tournament.placings is None and awaits_no_result(tournament)


def _goes_on_after_a_while(tournament: Tournament) -> bool:
    return tournament.stall == "most_away" and not tournament.regulations.held
