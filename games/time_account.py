"""A game's time account, as clients see it: for each turn, the time that passed, was charged or credited."""

from collections import Counter
from collections.abc import Iterator

from clocks import Clock
from clocks.spans import covered_ms
from games.game import FREE_PLIES, Game
from games.log import first_position
from games.timesheet import Timesheet, Turn
from games.view_types import Color, View
from games.views import COLORS


class TimeCredits(View):
    """Time not charged: for the player's network, the server's own delay, and outages with their grace."""

    lag_ms: int
    server_ms: int
    outage_ms: int


class TurnTime(View):
    """One turn's time.

    `elapsed_ms` is `charged_ms` plus the credits. `left_ms` is the clock after the turn, including the
    increment and `added_ms`.

    Time that the admin gave is in the `added_ms` of that side's next row, or until then of their latest.
    With days for each move, `left_ms` after a timed move is the full time, plus any that was added later.
    """

    ply: int
    color: Color
    elapsed_ms: int
    charged_ms: int
    credits: TimeCredits
    left_ms: int
    added_ms: int


class TimeAccount(View):
    """Where a game's time went.

    No clock runs before both sides have moved, so the first two rows charge nothing.

    `last_turn` is the turn in which the game ended, and null while it goes on or if a move ended it.
    `flag` is the same row, where the game's outcome is that time ran out.
    """

    moves: list[TurnTime]
    flag: TurnTime | None
    last_turn: TurnTime | None


def turn_times(game: Game, sheet: Timesheet) -> Iterator[TurnTime]:
    """Yields a row for each move, and one for the turn in which the game ended.

    `sheet` must have been given the game's whole log.
    """
    controls, clock = game.setup.settings.controls, game.clock
    if controls is None or clock is None:
        return
    first_side, left_ms = first_position(game.setup.settings).turn, [one.initial_ms for one in controls]
    turns = [
        Turn(ply + 1, (first_side + ply) % 2, 0, 0, ended_ms=0) for ply in range(min(game.ply, FREE_PLIES))
    ]
    turns += [turn for turn in sheet.turns if turn.ply <= game.ply]
    turns += [sheet.last_turn] if sheet.last_turn else []
    added_ms: Counter[int] = Counter()
    for ply, gift_ms in sheet.gifts:
        added_ms[ply] += gift_ms
    for turn in turns:
        side, charged_ms = turn.side, turn.charged_ms
        # The computer's `lag_ms` is its wait in the server's own queue, so it is shown as the server's delay.
        lag_ms = 0 if game.setup.seats[side].kind == "computer" else turn.lag_ms
        added_since_ms = added_ms[turn.ply + 2] if turn.ply + 2 > len(turns) else 0
        left_ms[side] += added_ms[turn.ply] - charged_ms
        if turn is sheet.last_turn:
            charged_ms, lag_ms = _up_to_zero(clock, turn)
        elif turn.ply > FREE_PLIES:
            left_ms[side] = clock.per_move_ms or left_ms[side] + clock.increment_ms
        left_ms[side] += added_since_ms
        yield _row(turn, charged_ms, lag_ms, max(0, left_ms[side]), added_ms[turn.ply] + added_since_ms)


def account_of(game: Game, rows: list[TurnTime]) -> TimeAccount:
    """Returns the account. `rows` must be all that `turn_times` yields for the game."""
    last_turn = rows[-1] if len(rows) > game.ply else None
    # A claim against an absent player can also end as `timeout_vs_insufficient_material`, with time left.
    may_have_flagged = game.ended_by("timeout", "timeout_vs_insufficient_material")
    flag = last_turn if may_have_flagged and last_turn and not last_turn.left_ms else None
    return TimeAccount(rows[: game.ply], flag, last_turn)


def _up_to_zero(clock: Clock, turn: Turn) -> tuple[int, int]:
    """Returns the last turn's charge and its lag credit.

    Time past zero is not charged. The server spent it waiting first for a move that lag might be holding up,
    which counts as lag credit, and then for the flag to be ruled on.
    """
    overdue_ms = min(turn.charged_ms, max(0, -clock.remaining_ms[turn.side]))
    lag_ms = min(overdue_ms, clock.allowance_ms(turn.side, clock.last_lag_ms[turn.side]))
    return turn.charged_ms - overdue_ms, lag_ms


def _row(turn: Turn, charged_ms: int, lag_ms: int, left_ms: int, added_ms: int) -> TurnTime:
    assert turn.ended_ms is not None
    elapsed_ms = turn.ended_ms - turn.began_ms
    outage_ms = covered_ms(turn.outages, turn.began_ms, turn.ended_ms)
    credits = TimeCredits(lag_ms, elapsed_ms - charged_ms - lag_ms - outage_ms, outage_ms)
    return TurnTime(turn.ply, COLORS[turn.side], elapsed_ms, charged_ms, credits, left_ms, added_ms)
