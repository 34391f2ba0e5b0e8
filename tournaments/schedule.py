"""What the passing of time does to a tournament: its start, its rounds and its end."""

from clocks.time_control import DAY_MS
from tournaments import entries
from tournaments.entries import EndReason, Entry
from tournaments.state import Tournament

IDLE_MS = 30 * DAY_MS  # A tournament that has waited this long for its organiser ends.
MAX_ARENA_GAMES = 250_000


def next_round_ms(tournament: Tournament) -> int | None:
    """Returns when the next round of a Swiss or a round robin is due.

    Returns None while the round waits for games or for the organiser, and if no round follows.
    """
    regulations = tournament.regulations
    if tournament.status != "running" or tournament.is_arena or tournament.in_play:
        return None
    if _reason_to_end(tournament) is not None:
        return None
    if tournament.is_round_called or tournament.is_field_closed:
        return tournament.quiet_since_ms
    if regulations.held:
        return None
    if regulations.pause_ms is None and tournament.scheduled_round_ms is not None:
        return max(tournament.quiet_since_ms, tournament.scheduled_round_ms)
    pause_ms = regulations.pause_ms if tournament.round else 0
    return None if pause_ms is None else tournament.quiet_since_ms + pause_ms


def is_round_due(tournament: Tournament, now_ms: int) -> bool:
    due_ms = next_round_ms(tournament)
    return due_ms is not None and due_ms <= now_ms


def arena_is_open(tournament: Tournament, now_ms: int) -> bool:
    """Returns whether the arena still pairs its free players."""
    is_running = tournament.status == "running" and not tournament.regulations.held
    return is_running and now_ms < (tournament.ends_ms or 0) and tournament.board_count < MAX_ARENA_GAMES


def deadline_ms(tournament: Tournament) -> int | None:
    """Returns when `expire` will next have something to do, if nothing else happens."""
    regulations = tournament.regulations
    if tournament.is_over:
        return None
    if tournament.ends_ms is not None:
        return tournament.ends_ms if tournament.board_count < MAX_ARENA_GAMES else tournament.rounds[-1].at_ms
    if tournament.status == "created" and regulations.starts_ms is not None and not regulations.held:
        return regulations.starts_ms
    if tournament.in_play:
        return None
    if tournament.status == "running" and _reason_to_end(tournament) is not None:
        return tournament.at_ms
    return max(tournament.at_ms, regulations.starts_ms or 0, tournament.scheduled_round_ms or 0) + IDLE_MS


def expire(tournament: Tournament, now_ms: int) -> list[Entry]:
    due_ms = deadline_ms(tournament)
    if due_ms is None or now_ms < due_ms:
        return []
    if tournament.status == "running":
        return [entries.Finished(now_ms, _reason_to_end(tournament) or "idle")]
    if due_ms != tournament.regulations.starts_ms:
        return [entries.Finished(now_ms, "idle", cancelled=True)]
    if tournament.player_count < 2 and not tournament.is_arena:
        return [entries.Finished(now_ms, "too_few_players", cancelled=True)]
    return [entries.Started(now_ms)]


def awaits_conclusion(tournament: Tournament) -> bool:
    """Returns whether the final placings are due. An arena's last games do not count, so it does not wait."""
    return (
        tournament.is_over and tournament.placings is None and (tournament.is_arena or not tournament.in_play)
    )


def _reason_to_end(tournament: Tournament) -> EndReason | None:
    if tournament.is_arena:
        return "time_up" if tournament.board_count < MAX_ARENA_GAMES else "game_limit"
    if tournament.round >= (tournament.planned_rounds or 0):
        return "completed"
    # Players who are only paused have until the next round to come back.
    staying = (player for player in tournament.participants if player.attendance in ("active", "paused"))
    return None if next(staying, None) and next(staying, None) else "too_few_players"
