"""What an organiser may choose, and what they should be warned of."""

from dataclasses import dataclass

from msgspec.structs import replace

from clocks.time_control import DAY_MS
from games.entries import Settings
from games.errors import Refusal
from games.house_rules import HouseRules
from tournaments.entries import Regulations, System
from tournaments.systems import arena, round_robin, swiss

MAX_PLAYERS: dict[System, int] = {
    "swiss": swiss.MAX_PLAYERS,
    "round_robin": round_robin.MAX_PLAYERS,
    "arena": arena.MAX_PLAYERS,
}
MAX_NAME_CHARACTERS = 80
UNTITLED = "Tournament"  # This replaces the name that a deleted organiser typed.
MAX_ROUNDS = 30
MAX_CYCLES = 2
MAX_DURATION_MS = DAY_MS
MAX_WAIT_MS = 14 * DAY_MS  # the longest wait for a first move, and the longest pause between rounds
MAX_NOTICE_MS = 366 * DAY_MS
DEFAULT_ROUNDS = 5
DEFAULT_DURATION_MS = 3_600_000
DEFAULT_PAUSE_MS = 30_000
DEFAULT_FIRST_MOVE_MS = 60_000
_LATE_START_MS = 60_000  # A start may lie this far in the past, since a form takes a while to send.


@dataclass(frozen=True)
class Caution:
    code: str
    detail: str


def capacity(regulations: Regulations) -> int:
    return regulations.max_players or MAX_PLAYERS[regulations.system]


def default_first_move_ms(settings: Settings) -> int:
    control = settings.time_control
    return DAY_MS * control.days if control and control.days else DEFAULT_FIRST_MOVE_MS


def settings_of_games(regulations: Regulations, house_rules: HouseRules) -> Settings:
    """Returns the settings for the next games.

    If an earlier release opened their chat only by default, it is limited to the players.
    """
    settings = regulations.settings
    may_be_open = regulations.opens_chat or house_rules.default_chat == "everyone"
    return replace(settings, chat="players") if settings.chat == "everyone" and not may_be_open else settings


def check(regulations: Regulations) -> None:
    """Raises Refusal if choices that are each valid do not fit together."""
    most, control = MAX_PLAYERS[regulations.system], regulations.settings.time_control
    if capacity(regulations) > most:
        raise Refusal(
            "value_too_high",
            f"`max_players` may be at most {most} in this `system`.",
            field="max_players",
            limit=most,
        )
    if regulations.settings.takebacks:
        raise Refusal("invalid_field", "A tournament cannot have `takebacks`.", field="takebacks")
    if regulations.system == "arena" and control is not None and control.days:
        raise Refusal(
            "conflicting_field", "An arena needs a `time_control` of minutes.", field="time_control"
        )


def check_start_time(starts_ms: int | None, now_ms: int) -> None:
    if starts_ms is not None and not now_ms - _LATE_START_MS <= starts_ms <= now_ms + MAX_NOTICE_MS:
        raise Refusal(
            "time_out_of_range",
            f"`starts_at` must be within the next year, in Unix milliseconds: now is {now_ms}.",
            field="starts_at",
        )


def cautions(regulations: Regulations, players: int | None) -> list[Caution]:
    """Returns the warnings for the organiser. `players` is how many are expected, if that is known."""
    found, rounds = [], regulations.rounds
    if players is not None and players > capacity(regulations):
        found.append(Caution("too_many_players", f"Only {capacity(regulations)} players can enter."))
    if rounds is not None and players is not None and players >= 2:
        everybody = round_robin.round_count(players, 1)
        if rounds >= everybody:
            detail = (
                f"With {players} players, everybody has met after {everybody} of {rounds} rounds: this is a round"
                " robin. A Swiss may run out of pairings before that, and end early."
            )
            found.append(Caution("is_round_robin", detail))
        elif rounds > players // 2 + 1:
            detail = f"With {players} players, a Swiss may run out of pairings before round {rounds}."
            found.append(Caution("may_end_early", detail))
        elif 2**rounds < players:
            detail = f"With {players} players and {rounds} rounds, several may win every game."
            found.append(Caution("few_rounds", detail))
    control = regulations.settings.time_control
    enough_ms = DAY_MS // 2 if control and control.days else 15_000
    if regulations.first_move_ms < enough_ms and not regulations.bots:
        found.append(Caution("short_first_move", "People may forfeit before they have found their board."))
    return found
