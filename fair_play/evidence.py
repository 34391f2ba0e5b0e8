"""What a screening rests on: one side's games as they were played, and as an engine has judged them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from clocks import TimeControl
from clocks.time_control import DAY_MS
from fair_play.move_times import think_times_ms, variation_of
from games.game import Game
from games.log import first_position
from games.move_list import uci_moves
from games.policy import policy_of
from games.ratings import CENTRE, FULL_GAME_PLIES, PROVISIONAL_DEVIATION
from rules import STARTING_FEN
from rules.pgn import PgnGame

# A screening takes the latest games, since the best run of games in a long history looks guilty.
WINDOW_GAMES = 10
_PGN_DEVIATION = 50  # A file gives no deviation, and this is usual for somebody who plays regularly.
_PGN_RATING = re.compile("[4-9][0-9]{2}|[1-3][0-9]{3}")  # A lower number is a grade on some other scale.
_SHORTEST_IN_SECONDS_MS = 180_000
# This matches the first period of a TimeControl tag: 300, 300+2, or 40/5400+30.
_PGN_PERIOD = re.compile(r"(?:[0-9]{1,3}/)?([0-9]{1,8})(?:\+([0-9]{1,4}))?(?::|$)")


class Circumstances(Struct, frozen=True, array_like=True):
    """All that is known of one side of a game without an engine. A stored format."""

    strength: tuple[int, int] | None  # the player's rating and its deviation, if it was established
    control: TimeControl | None
    time_variation: float | None


class PlayedGame(Struct, frozen=True):
    id: str
    fen: str
    chess960: bool
    moves: tuple[str, ...]  # both sides', in UCI
    side: int
    circumstances: Circumstances


class JudgedMove(Struct, frozen=True, array_like=True):
    """A stored format."""

    ply: int
    san: str
    is_hard: bool  # The engine needed more than a glance to find its first choice.
    is_top: bool  # The move is the engine's first choice.
    loss_permille: int  # the winning chances that the move lost, in thousandths
    position_key: int


class JudgedGame(Struct, frozen=True, array_like=True):
    """A stored format."""

    id: str
    circumstances: Circumstances
    moves: tuple[JudgedMove, ...]


def without_repeats(games: Sequence[JudgedGame]) -> list[JudgedGame]:
    """Keeps only the first move in each position, or a line that a player knows by heart would count ten times."""
    firsts: dict[int, JudgedMove] = {}
    return [
        replace(
            game, moves=tuple(one for one in game.moves if firsts.setdefault(one.position_key, one) is one)
        )
        for game in games
    ]


def played_game(game: Game, player_id: str) -> PlayedGame | None:
    """Returns the player's side of a game against somebody else, or None if it cannot be judged."""
    policy = policy_of(game.setup)
    if game.outcome is None or policy.on_one_device or policy.against_computer:
        return None
    side, start = game.side_of(player_id), first_position(game.setup.settings)
    strength, control = game.setup.seats[side].strength, game.setup.settings.time_control
    established = strength if strength and strength[1] <= PROVISIONAL_DEVIATION else None
    circumstances = Circumstances(established, control, variation_of(think_times_ms(game, side)))
    played = PlayedGame(game.id, start.fen(), start.chess960, tuple(uci_moves(game)), side, circumstances)
    return played if _is_comparable(played) else None


def played_in_pgn(game: PgnGame, game_id: str, side: int) -> PlayedGame | None:
    """Returns one side of a game from a file, or None if it cannot be judged."""
    if game.error is not None or game.start is None:
        return None
    written = game.tags.get(("WhiteElo", "BlackElo")[side], "").strip()
    # Servers write the rating that every new player starts with, and it says nothing.
    rating = int(written) if _PGN_RATING.fullmatch(written) and int(written) != CENTRE else 0
    control = _control_in_pgn(game)
    variation = variation_of(_think_times_in_pgn_ms(game, side, control)) if control else None
    circumstances = Circumstances((rating, _PGN_DEVIATION) if rating else None, control, variation)
    moves = tuple(uci for uci, _ in game.moves)
    played = PlayedGame(game_id, game.start.fen(), game.start.chess960, moves, side, circumstances)
    return played if _is_comparable(played) else None


def _is_comparable(game: PlayedGame) -> bool:
    """Whether the game is like those of the norms, none of which was set up or gave days for a move."""
    control = game.circumstances.control
    is_by_days = control is not None and control.initial_ms >= DAY_MS
    return (
        len(game.moves) >= FULL_GAME_PLIES and (game.chess960 or game.fen == STARTING_FEN) and not is_by_days
    )


def _control_in_pgn(game: PgnGame) -> TimeControl | None:
    """The tag counts seconds, but people write 90+30 in minutes. So a short one holds only if the clocks agree."""
    if not (period := _PGN_PERIOD.match(game.tags.get("TimeControl", "").replace(" ", ""))):
        return None
    control = TimeControl(1000 * int(period[1]), 1000 * int(period[2] or 0))
    is_confirmed = 1 in game.clocks_ms and game.clocks_ms[1] <= control.initial_ms + control.increment_ms
    may_be_minutes = 0 < control.initial_ms < _SHORTEST_IN_SECONDS_MS
    return None if may_be_minutes and not is_confirmed else control


def _think_times_in_pgn_ms(game: PgnGame, side: int, control: TimeControl) -> list[int]:
    clocks_ms = [game.clocks_ms.get(ply) for ply in range(side + 1, len(game.moves) + 1, 2)]
    return [
        max(0, before + control.increment_ms - after)
        for before, after in pairwise(clocks_ms)
        if before is not None and after is not None
    ]
