"""Giving back the time that an outage, or the server's own delay, took. No instant is given back twice."""

from collections.abc import Sequence

from clocks import GRACE_MS, Outage
from clocks.spans import Span
from games import commands, deadlines
from games.entries import DelayCredited, OutageCredited
from games.game import Game, Step
from games.log import advance
from games.timesheet import charged_within_ms, turns_since

# Where no clock runs, a delay shorter than this is booked only if the turn's timer runs out.
BOOKED_WITHOUT_A_CLOCK_MS = 500
_NEAR_MS = 3_600_000


def has_pending(game: Game, outages: Sequence[Outage], now_ms: int) -> bool:
    return bool(outages) and _touches(game, outages[-1], (0, 1)) and not _is_in_no_hurry(game, now_ms)


def pending(game: Game, outages: Sequence[Outage], now_ms: int) -> list[Step]:
    """Returns a step for each outage that the game is still owed a credit for. Pass the oldest first."""
    if not has_pending(game, outages, now_ms):
        return []
    steps: list[Step] = []
    for outage in outages:
        if _touches(game, outage, (0, 1)):
            steps.append(_credit(game, outage, (0, 1), now_ms))
            game = steps[-1].after
    return steps


def credit_outage(game: Game, command: commands.CreditOutage, now_ms: int) -> list[Step]:
    """Credits an outage that only one player had."""
    sides = [
        side for side, seat in enumerate(game.setup.seats) if seat.id == command.player and seat.is_account
    ]
    if game.outcome is not None:
        until_ms = min(command.outage.free_until_ms, game.finished_ms or 0)
        white_ms, black_ms = (
            _late_refund_ms(game, side, max(command.outage.start_ms, game.free_until_ms[side]), until_ms)
            or None
            if side in sides
            else None
            for side in (0, 1)
        )
        entry = OutageCredited(max(0, now_ms - game.at_ms), command.outage, until_ms, (white_ms, black_ms))
        return [advance(game, entry)] if white_ms or black_ms else []
    if _is_in_no_hurry(game, now_ms) or not _touches(game, command.outage, sides):
        return []
    return [_credit(game, command.outage, sides, now_ms)]


def credit_return(game: Game, side: int, outage: Outage, back_ms: int, now_ms: int) -> list[Step]:
    """Lengthens the grace of a side whom the outage cut off, until they were back.

    A side that has moved since the outage was back sooner, perhaps at another service, and gets nothing.
    """
    if game.clock is not None and game.turn_began_ms > outage.end_ms:
        own_turns = (turn for turn in turns_since(game, outage.end_ms) if turn.side == side)
        if any(outage.end_ms < (turn.ended_ms or 0) < back_ms for turn in own_turns):
            return []
    lengthened = Outage(outage.start_ms, max(outage.end_ms, back_ms - GRACE_MS))
    return credit_outage(game, commands.CreditOutage(game.setup.seats[side].id, lengthened), now_ms)


def credit_delay(game: Game, player_id: str, span: Span, now_ms: int) -> list[Step]:
    """Credits a span in which the server kept a player waiting. The span may end in the future."""
    (start_ms, end_ms), side, clock = span, game.find_side(player_id), game.clock
    after_ms = max(0, now_ms - game.at_ms)
    if side is not None and game.outcome is not None:
        end_ms = min(end_ms, game.finished_ms or 0)
        refund_ms = _late_refund_ms(game, side, start_ms, end_ms)
        return (
            [advance(game, DelayCredited(after_ms, side, start_ms, end_ms, refund_ms))] if refund_ms else []
        )
    if side is None:
        return []
    if clock is None or (flag_at_ms := clock.flag_at_ms()) is None:
        # No clock is running, so the span puts off the timer for a first move or for an idle game. A timer
        # that had run out before the span began is not put off.
        step = advance(game, DelayCredited(after_ms, side, start_ms, end_ms))
        puts_off = step.after.waiting_since_ms > game.waiting_since_ms
        return [step] if puts_off and (deadlines.deadline_ms(game) or 0) > start_ms else []
    refund_ms = charged_within_ms(game, side, start_ms, end_ms)
    # A flag that had fallen before the wait began stands.
    pauses = clock.running == side and end_ms > clock.at_ms and flag_at_ms > start_ms
    if not (refund_ms or pauses):
        return []
    return [advance(game, DelayCredited(after_ms, side, start_ms, end_ms, refund_ms))]


def _late_refund_ms(game: Game, side: int, start_ms: int, end_ms: int) -> int:
    """Returns the refund for a span of a game that has already ended.

    Such a refund only corrects the time account: a player whose flag fell gets none.
    """
    clock = game.clock
    if clock is None or clock.per_move_ms or clock.remaining_ms[side] <= 0 or end_ms <= start_ms:
        return 0
    return charged_within_ms(game, side, start_ms, end_ms)


def _is_in_no_hurry(game: Game, now_ms: int) -> bool:
    """With no clock or forfeit at stake, an outage needs no entry until the game's timer is nearly up."""
    if game.clock is not None or deadlines.awaits_forfeit(game):
        return False
    return now_ms < (deadlines.deadline_ms(game) or 0) - _NEAR_MS


def _touches(game: Game, outage: Outage, sides: Sequence[int]) -> bool:
    """Returns whether any of these sides is still owed a credit for the outage."""
    if outage.end_ms <= game.setup.created_ms:
        return False
    if all(game.free_until_ms[side] >= outage.free_until_ms for side in sides):
        return False
    deadline_ms = deadlines.deadline_ms(game)
    # A flag that fell while the service was still up stands.
    return deadline_ms is not None and deadline_ms > outage.start_ms


def _credit(game: Game, outage: Outage, sides: Sequence[int], now_ms: int) -> Step:
    white_ms, black_ms = (
        charged_within_ms(game, side, max(outage.start_ms, game.free_until_ms[side]), outage.free_until_ms)
        if side in sides and game.free_until_ms[side] < outage.free_until_ms
        else None
        for side in (0, 1)
    )
    return advance(
        game, OutageCredited(max(0, now_ms - game.at_ms), outage, outage.free_until_ms, (white_ms, black_ms))
    )
