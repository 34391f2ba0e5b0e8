"""What a game's setup allows. Other code asks here instead of reading `mode`."""

from dataclasses import dataclass
from functools import lru_cache

from clocks import TimeControl
from clocks.time_control import DAY_MS
from games.entries import Mode, Setup

RANDOM_ABORT_MS = 30_000
ABORT_MS = DAY_MS  # The wait is long because the host of a room is often still in another app.
CLAIM_WIN_MS = 60_000
_MINUTE_OF_ABSENCE_FOR_EACH_MS = 600_000

_random_abort_ms, _claim_win_ms = RANDOM_ABORT_MS, CLAIM_WIN_MS


@dataclass(frozen=True, slots=True)
class Policy:
    # Each side has this long for its first move. After that the game is aborted, or forfeited.
    first_move_ms: int
    # How long the player to move may be away before a win can be claimed, or None if there is no limit.
    absence_ms: int | None
    from_the_lobby: bool  # A player has one such game at a time, and gets each colour in turn.
    on_one_device: bool  # One player holds both seats, so an offer needs no answer.
    against_computer: bool  # The computer declines every draw, and accepts every rematch.
    by_days: bool  # The players are expected to be away, so nobody follows their presence.
    by_minutes: bool  # A clock of minutes keeps each player at the board, against somebody else.
    takebacks: bool
    binding: bool  # Somebody else chose this game, so its players cannot abort it, and forfeit by not moving.
    rematch_mode: Mode | None  # None if there can be no rematch


def policy_of(setup: Setup) -> Policy:
    settings = setup.settings
    takebacks = settings.takebacks and not (settings.rated or settings.career)
    first_move_ms = setup.arrangement.first_move_ms if setup.arrangement else None
    return _policy(setup.mode, settings.time_control, takebacks, first_move_ms)


def set_waits(*, random_abort_ms: int, claim_win_ms: int) -> None:
    """Sets the waits for the whole process, as it starts. Only tests depart from the constants above."""
    global _random_abort_ms, _claim_win_ms
    _random_abort_ms, _claim_win_ms = random_abort_ms, claim_win_ms
    _policy.cache_clear()


@lru_cache(maxsize=1_024)
def _policy(mode: Mode, control: TimeControl | None, takebacks: bool, first_move_ms: int | None) -> Policy:
    has_two_players = mode not in ("local", "computer")
    days_ms = control.days * DAY_MS if control else 0
    return Policy(
        first_move_ms=first_move_ms or days_ms or (_random_abort_ms if mode == "random" else ABORT_MS),
        absence_ms=_absence_ms(control) if has_two_players and control is not None and not days_ms else None,
        from_the_lobby=mode == "random",
        on_one_device=mode == "local",
        against_computer=mode == "computer",
        by_days=days_ms > 0,
        by_minutes=control is not None and not days_ms and mode != "local",
        takebacks=takebacks and mode != "tournament",
        binding=mode in ("arranged", "tournament"),
        rematch_mode=None if mode == "tournament" else "friend" if mode == "arranged" else mode,
    )


def _absence_ms(control: TimeControl) -> int:
    """Returns how long the player to move may be away: a minute up to 10+0, and 11 minutes in 90+30.

    The wait grows with the clock, since in a slow game a phone may well be put away between moves.
    """
    return max(_claim_win_ms, _claim_win_ms * control.typical_ms // _MINUTE_OF_ABSENCE_FOR_EACH_MS)
