"""What a player's latest games say of their conduct, and what follows from it.

Three patterns matter. Lapses against strangers start a cool-down. A run of short rated games is worth a
moderator's look. Strong results or flat move times are worth the engine time of a screening.
"""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from clocks.time_control import DAY_MS
from fair_play.move_times import are_flat, think_times_ms
from games.errors import Refusal
from games.game import FREE_PLIES, Game
from games.move_list import clocks_left_ms
from games.policy import policy_of
from games.ratings import FULL_GAME_PLIES
from games.timesheet import turns_since

Lapse = Literal["aborted", "left", "stalled"]
Pattern = Literal["boosting", "sandbagging"]

GAMES_KEPT = 10  # of each kind: against strangers, and rated
_LAPSE_WEIGHTS: dict[Lapse, float] = {"aborted": 0.7, "left": 1.0, "stalled": 1.0}
_COOL_DOWN_WEIGHT = 4.0
_FIRST_COOL_DOWN_MS = 600_000
_COOL_DOWN_GROWTH = 3
_LONGEST_COOL_DOWN_MS = 3 * DAY_MS
_FORGIVEN_AFTER_MS = 7 * DAY_MS  # Older lapses, and older cool-downs, no longer count.
_FAIR_WAIT_MS = 10_000  # A player may abort once their opponent has made no first move for this long.
# A stall lasts a third of the time for forty moves, within these bounds, and all but empties the clock.
_SHORTEST_STALL_MS, _LONGEST_THOUGHT_MS = 20_000, 180_000
_STALL_SHARE_OF_CLOCK = 0.9

_PATTERN_GAMES, _PATTERN_SHORT_GAMES = 7, 4
_LOPSIDED_DRAW = 0.25  # A draw this far from the expected score is as good as a thrown game.
_FEWEST_TO_SCREEN = 5
_STRONG_SURPLUS = 0.25  # points a game above what the ratings predict
_HIGHEST_EXPECTED_SCORE = 0.6  # Without this cap, a cheat would stop standing out as their rating rose.


class LobbyGame(Struct, frozen=True, array_like=True):
    """A game against a stranger. A stored format."""

    id: str
    finished_ms: int
    lapse: Lapse | None


class RatedGame(Struct, frozen=True, array_like=True):
    """A stored format."""

    id: str
    score: float
    expected_score: float
    is_short: bool
    has_flat_times: bool

    @property
    def surplus(self) -> float:
        return self.score - self.expected_score


class Conduct(Struct, frozen=True, array_like=True):
    """A player's latest games, oldest first, and their last cool-down. A stored format."""

    lobby_games: tuple[LobbyGame, ...] = ()
    rated_games: tuple[RatedGame, ...] = ()
    cooled_from_ms: int = 0
    cooled_until_ms: int = 0
    unscreened_games: int = 0  # the rated games of full length since a screening was last called for


def is_watched(game: Game) -> bool:
    """Whether the finished game belongs in its players' conduct."""
    return _is_with_stranger(game) or (game.setup.settings.rated and game.was_played)


def after_game(conduct: Conduct, game: Game, side: int) -> Conduct:
    """Returns the conduct with this finished game in it. If it is in it already, nothing changes."""
    if game.id in [one.id for one in conduct.lobby_games] + [one.id for one in conduct.rated_games]:
        return conduct
    assert game.finished_ms is not None
    if _is_with_stranger(game):
        latest = LobbyGame(game.id, game.finished_ms, lapse_of(game, side))
        conduct = replace(conduct, lobby_games=(*conduct.lobby_games, latest)[-GAMES_KEPT:])
        if latest.lapse is not None:
            conduct = _cooled_if_due(conduct, game.finished_ms)
    if game.setup.settings.rated and game.was_played:
        rated = _rated_game(game, side)
        conduct = replace(
            conduct,
            rated_games=(*conduct.rated_games, rated)[-GAMES_KEPT:],
            unscreened_games=conduct.unscreened_games + (not rated.is_short),
        )
    return conduct


def lapse_of(game: Game, side: int) -> Lapse | None:
    """Returns how this side let their opponent down, if they did.

    Nothing counts in a game that an outage touched, and no time counts by which the server delayed a player.
    """
    outcome, is_to_move = game.outcome, game.position.turn == side
    if outcome is None or any(game.free_until_ms) or game.excused:
        return None
    assert game.finished_ms is not None
    if outcome.by == side and game.ply < FREE_PLIES:
        was_kept_waiting = not is_to_move and game.finished_ms - game.turn_began_ms >= _FAIR_WAIT_MS
        return None if was_kept_waiting or game.absent_since_ms[1 - side] is not None else "aborted"
    has_flagged = is_to_move and game.ended_by("timeout", "timeout_vs_insufficient_material")
    if (outcome.by == side and outcome.reason != "resignation") or (
        has_flagged and game.absent_since_ms[side] is not None
    ):
        return "left"
    has_lost = outcome.winner == 1 - side and outcome.ruling is None
    return "stalled" if (has_flagged or has_lost) and _sat_out_the_clock(game, side) else None


def _sat_out_the_clock(game: Game, side: int) -> bool:
    """Whether the side's last turn was a stall, however it ended: by the flag, a resignation or a last move."""
    control, turns = (
        game.setup.settings.time_control,
        [one for one in turns_since(game, 0) if one.side == side],
    )
    if control is None or not turns:
        return False
    had_ms = clocks_left_ms(game)[turns[-1].ply - 3]  # the clock after the side's move before that turn
    spent_ms = min(turns[-1].charged_ms, had_ms)  # A flag may be noticed late.
    least_ms = min(_LONGEST_THOUGHT_MS, max(_SHORTEST_STALL_MS, control.typical_ms // 3))
    return spent_ms >= max(least_ms, _STALL_SHARE_OF_CLOCK * had_ms)


def lapses_that_count(conduct: Conduct, now_ms: int) -> list[Lapse]:
    """Returns the recent lapses for which the player has not had a cool-down yet."""
    since_ms = max(conduct.cooled_from_ms, now_ms - _FORGIVEN_AFTER_MS)
    return [one.lapse for one in conduct.lobby_games if one.lapse and one.finished_ms > since_ms]


def require_cooled_down(conduct: Conduct, now_ms: int) -> None:
    """Raises Refusal while the player must wait before seeking."""
    if (wait_ms := conduct.cooled_until_ms - now_ms) > 0:
        minutes = math.ceil(wait_ms / 60_000)
        length = f"{minutes} min" if minutes < 120 else f"{math.ceil(minutes / 60)} hours"
        raise Refusal(
            "too_many_lapses",
            "You have aborted, left or stalled in too many of your last games against strangers."
            f" You can seek again in {length}, and play friends or the computer meanwhile.",
            retry_after_s=math.ceil(wait_ms / 1000),
            until=conduct.cooled_until_ms,
        )


def patterns_in(conduct: Conduct) -> dict[Pattern, list[str]]:
    """Returns each pattern that the latest rated games show, with the games that show it."""
    short = [one for one in conduct.rated_games[-_PATTERN_GAMES:] if one.is_short]
    found: dict[Pattern, list[str]] = {
        "boosting": [one.id for one in short if one.score == 1 or one.surplus >= _LOPSIDED_DRAW],
        "sandbagging": [one.id for one in short if one.score == 0 or one.surplus <= -_LOPSIDED_DRAW],
    }
    return {pattern: ids for pattern, ids in found.items() if len(ids) >= _PATTERN_SHORT_GAMES}


def calls_for_screening(conduct: Conduct) -> bool:
    """Whether the games since the last screening had results far above the rating, or mostly flat times."""
    if conduct.unscreened_games < _FEWEST_TO_SCREEN:
        return False
    games = [one for one in conduct.rated_games if not one.is_short][-conduct.unscreened_games :]
    surplus = sum(one.score - min(one.expected_score, _HIGHEST_EXPECTED_SCORE) for one in games)
    is_strong = len(games) >= _FEWEST_TO_SCREEN and surplus >= _STRONG_SURPLUS * len(games)
    return is_strong or 2 * sum(one.has_flat_times for one in games) > len(games)


def _is_with_stranger(game: Game) -> bool:
    return policy_of(game.setup).from_the_lobby and game.setup.rematch_of is None


def _cooled_if_due(conduct: Conduct, now_ms: int) -> Conduct:
    if sum(_LAPSE_WEIGHTS[lapse] for lapse in lapses_that_count(conduct, now_ms)) < _COOL_DOWN_WEIGHT:
        return conduct
    is_repeat = now_ms - conduct.cooled_until_ms < _FORGIVEN_AFTER_MS
    last_ms = conduct.cooled_until_ms - conduct.cooled_from_ms if is_repeat else 0
    length_ms = min(_LONGEST_COOL_DOWN_MS, max(_FIRST_COOL_DOWN_MS, _COOL_DOWN_GROWTH * last_ms))
    return replace(conduct, cooled_from_ms=now_ms, cooled_until_ms=now_ms + length_ms)


def _rated_game(game: Game, side: int) -> RatedGame:
    assert game.outcome is not None and game.outcome.score is not None
    own, other = (game.setup.seats[one].strength or (0, 0) for one in (side, 1 - side))
    expected_score = round(1 / (1 + 10 ** ((other[0] - own[0]) / 400)), 2)
    is_short, score = game.ply < FULL_GAME_PLIES, float(game.outcome.score[side])
    return RatedGame(game.id, score, expected_score, is_short, are_flat(think_times_ms(game, side)))
