"""Moves, touches, and the draws that a player claims."""

from typing import cast

from clocks.spans import Span, covered_ms, within
from games import commands, endings, presence, resends
from games.entries import Finished, Moved, Reason, Refused, Touched, TouchedAgain
from games.errors import Refusal
from games.game import Game, Step
from games.log import advance, advance_all
from games.move_list import ply_with_key, step_of_ply
from rules import Position, RulesError, square_name
from rules.position import FIFTY_MOVES_PLIES


def move(game: Game, command: commands.Move, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    if first_answer(game, command) is not None:
        return []
    if command.ply is not None and command.ply != game.ply + 1:
        raise _stale(game, command.ply)
    if has_takebacks := game.takebacks.last_seq > 0:
        resends.require_sent_since_takeback(game, command)
    game.require_turn(side)
    chosen = _parse(game, command.text)
    if has_takebacks:
        resends.require_no_copy(game, command, chosen, now_ms)
    # A ply is enough to recognise a resent move, unless a takeback lets that ply come round again. So the key
    # is stored only where it is needed.
    key = command.key if command.ply is None or game.setup.settings.takebacks else None
    lag_ms = game.clock.allowance_ms(side, command.round_trip_ms) if game.clock else 0
    if command.delays is not None:
        now_ms = max(now_ms, command.delays.handled_ms)
    position = game.position.after(chosen)
    return _play(game, chosen, position, now_ms, lag_ms, key=key, delays=command.delays)


def first_answer(game: Game, command: commands.Move) -> Step | None:
    """Returns the step in which this same move was already played, or None if the command is no resend."""
    ply = command.ply
    if ply is None and command.key is not None:
        ply = ply_with_key(game, command.key)
    if ply is None or not 1 <= ply <= game.ply:
        return None
    step = step_of_ply(game, ply)
    before, entry = step.before, cast(Moved, step.entry)
    if before.seat_to_move.id == command.player and _means(before, command.text, entry.move):
        return step
    if command.ply is None:
        raise Refusal("idempotency_key_reused", "This Idempotency-Key was already used for another move.")
    return None


def computer_move(game: Game, command: commands.ComputerMove, now_ms: int) -> list[Step]:
    if game.outcome is not None or command.ply != game.ply + 1 or game.seat_to_move.kind != "computer":
        return []
    if game.was_taken_back_after(command.seen):
        return []
    queued_ms = 0
    if game.clock is not None and game.clock.running is not None:
        # The computer pays for its thinking, not for its wait in a queue.
        spent_ms = game.clock.spent_ms(now_ms)
        queued_ms = max(0, spent_ms - command.thought_ms)
        if spent_ms - queued_ms >= game.clock.remaining_ms[game.position.turn]:
            return endings.forfeit(game, "timeout", now_ms)
    chosen = _parse(game, command.uci)
    return _play(game, chosen, game.position.after(chosen), now_ms, queued_ms)


def computer_refuses(game: Game, command: commands.ComputerRefuses, now_ms: int) -> list[Step]:
    """Tells the player why the computer waits. Only a turn's first entry does, so that retries add none."""
    if game.outcome is not None or game.seat_to_move.kind != "computer" or game.seq != game.turn_seq:
        return []
    entry = Refused(now_ms - game.at_ms, game.position.turn, "move", "not_allowed", "position_in_play")
    return advance_all(game, entry)


def claim_draw(game: Game, command: commands.ClaimDraw, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    by_claim = game.setup.settings.draws == "claim"
    if by_claim and game.ended_by("threefold_repetition", "fifty_moves"):
        return []
    game.require_turn(side)
    require_current(game, command.ply)
    if not by_claim:
        raise Refusal(
            "draws_are_automatic", "This game ends by itself on a third repetition or after fifty moves."
        )
    if game.touched is not None:  # FIDE 9.4
        raise Refusal("piece_touched", "You have touched a piece, so you cannot claim a draw on this move.")
    if command.move is not None:
        chosen = _parse(game, command.move)
        position = game.position.after(chosen)
        # Mate on the fiftieth move makes the claim true, and outranks it.
        if (claimed := position.claimable_draw()) or position.board().halfmove_clock >= FIFTY_MOVES_PLIES:
            lag_ms = game.clock.allowance_ms(side, command.round_trip_ms) if game.clock else 0
            return _play(game, chosen, position, now_ms, lag_ms, claimed=claimed)
    if claimed := game.position.claimable_draw():
        return advance_all(game, Finished(now_ms - game.at_ms, cast(Reason, claimed)))
    raise Refusal(
        "nothing_to_claim",
        "The position has not occurred three times, and fifty quiet moves have not passed.",
    )


def touch(game: Game, command: commands.Touch, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    game.require_turn(side)
    if not game.setup.settings.touch_move:
        raise Refusal("touch_move_off", "This game is not played under the touch-move rule.")
    after_ms, square = now_ms - game.at_ms, command.square
    if game.touched is None:
        return advance_all(game, Touched(after_ms, side, square)) if game.position.touch_moves(square) else []
    if game.moves_after_touches:
        return []
    left = game.position.moves_after_second_touch(game.touched, square)
    return advance_all(game, TouchedAgain(after_ms, side, square, tuple(left))) if left else []


def require_current(game: Game, ply: int | None) -> None:
    """Refuses a command other than a move if it names a ply other than the game's last or next."""
    if ply is not None and ply not in (game.ply, game.ply + 1):
        raise _stale(game, ply)


def _stale(game: Game, ply: int) -> Refusal:
    state = (
        f"the next move is ply {game.ply + 1}"
        if game.outcome is None
        else f"the game ended at ply {game.ply}"
    )
    return Refusal("stale_ply", f"This was sent for ply {ply}, but {state}.")


def _means(game: Game, text: str, played: int) -> bool:
    try:
        return game.position.parse_move(text) == played
    except RulesError:
        return False


def _parse(game: Game, text: str) -> int:
    try:
        chosen = game.position.parse_move(text)
    except RulesError as error:
        raise Refusal(error.code, str(error)) from None
    if game.touched is not None and chosen not in game.bound_moves(game.touched):
        duty = " or ".join(map(game.position.uci, game.moves_after_touches))
        raise Refusal(
            "touch_move",
            f"You touched the piece on {square_name(game.touched)}"
            + (f" and then another, so play {duty}." if duty else ", so move or capture it."),
        )
    return chosen


def _play(
    game: Game,
    chosen: int,
    position: Position,
    now_ms: int,
    lag_ms: int,
    *,
    key: bytes | None = None,
    claimed: str | None = None,
    delays: commands.Delays | None = None,
) -> list[Step]:
    ending = cast("Reason | None", position.ending(game.setup.settings.draws == "claim") or claimed)
    told_late_ms = handled_late_ms = 0
    waits: tuple[Span, ...] = ()
    if delays is not None and game.clock is not None and game.clock.running is not None:
        handled_late_ms = max(0, now_ms - max(delays.arrived_ms, game.clock.at_ms))
        from_ms = game.clock.at_ms
        told_late_ms = covered_ms(delays.waits, from_ms, delays.arrived_ms)
        if covered_ms(delays.waits, from_ms, from_ms + told_late_ms) < told_late_ms:
            waits = tuple(within(delays.waits, from_ms, delays.arrived_ms))
    entry = Moved(now_ms - game.at_ms, chosen, lag_ms, ending, key, told_late_ms, handled_late_ms, waits)
    step = advance(game, entry, position)
    outcome = step.after.outcome
    if outcome is not None:
        return [step, advance(step.after, Finished(0, outcome.reason, outcome.winner))]
    if game.absent_since_ms != (None, None):
        return [step, *presence.after_move(step.after)]
    return [step]
