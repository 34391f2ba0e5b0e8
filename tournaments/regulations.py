"""What an organiser may choose, and what they should be warned of."""

import math

from msgspec.structs import replace

from clocks.time_control import DAY_MS
from games.entries import Settings
from games.errors import Refusal
from games.house_rules import HouseRules
from tournaments.entries import Regulations
from tournaments.pairing.tiebreaks import UNRATED_COUNTS_AS, uses_ratings
from tournaments.systems import SYSTEMS
from tournaments.systems.interface import Caution

MAX_PLAYERS = max(system.most_players for system in SYSTEMS.values())
MAX_PLAYERS_IN_TEAMS = 1_500  # in one event
MAX_TEAM_BOARDS = 12
MAX_RATING = 4_000
MAX_NAME_CHARACTERS = 80
UNTITLED = "Tournament"  # This replaces the name that a deleted organiser typed.
MAX_ROUNDS = 30
MAX_CYCLES = 2
MAX_DURATION_MS = DAY_MS
MAX_WAIT_MS = 14 * DAY_MS  # the longest wait for a first move, and the longest pause between rounds
MAX_NOTICE_MS = 366 * DAY_MS
DEFAULT_PAUSE_MS = 30_000
DEFAULT_FIRST_MOVE_MS = 60_000
_LATE_START_MS = 60_000  # A start may lie this far in the past, since a form takes a while to send.


def most_players(regulations: Regulations) -> int:
    return MAX_PLAYERS_IN_TEAMS if regulations.team_boards else SYSTEMS[regulations.system].most_players


def capacity(regulations: Regulations) -> int:
    return regulations.max_players or most_players(regulations)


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
    system, most, entry = SYSTEMS[regulations.system], most_players(regulations), regulations.entry
    if regulations.team_boards and not system.most_teams:
        raise Refusal("conflicting_field", "This `system` cannot have `team_boards`.", field="team_boards")
    if capacity(regulations) > most:
        raise Refusal(
            "value_too_high",
            f"`max_players` may be at most {most} in this `system`.",
            field="max_players",
            limit=most,
        )
    if regulations.settings.takebacks:
        raise Refusal("invalid_field", "A tournament cannot have `takebacks`.", field="takebacks")
    if (entry.min_rating or 0) > (entry.max_rating or math.inf):
        raise Refusal(
            "conflicting_field", "`entry.min_rating` is above `entry.max_rating`.", field="entry.min_rating"
        )
    system.check(regulations)


def check_start_time(starts_ms: int | None, now_ms: int) -> None:
    if starts_ms is not None and not now_ms - _LATE_START_MS <= starts_ms <= now_ms + MAX_NOTICE_MS:
        raise Refusal(
            "time_out_of_range",
            f"`starts_at` must be within the next year, in Unix milliseconds: now is {now_ms}.",
            field="starts_at",
        )


def cautions(regulations: Regulations, competitors: int | None) -> list[Caution]:
    """Returns the warnings for the organiser. `competitors` is how many are expected, if that is known."""
    system, found = SYSTEMS[regulations.system], []
    most, kind = (
        (system.most_teams, "teams") if regulations.team_boards else (capacity(regulations), "players")
    )
    if competitors is not None and competitors > most:
        found.append(Caution("too_many_players", f"Only {most} {kind} can enter."))
    found += system.cautions(regulations, competitors)
    if not regulations.settings.rated and any(map(uses_ratings, regulations.tiebreaks)):
        detail = f"In tie-breaks, a player without a rating counts as {UNRATED_COUNTS_AS}."
        found.append(Caution("unrated_in_tiebreak", detail))
    control = regulations.settings.time_control
    enough_ms = DAY_MS // 2 if control and control.days else 15_000
    if regulations.first_move_ms < enough_ms and not regulations.bots:
        found.append(Caution("short_first_move", "People may forfeit before they have found their board."))
    return found
