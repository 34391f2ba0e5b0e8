"""The ways that a game ends other than by a move, and the settling of a finished game."""

from games import commands, deadlines
from games.entries import Finished, Reason, Settled
from games.errors import Refusal
from games.game import COLOR_NAMES, FREE_PLIES, Game, Step
from games.log import advance_all
from games.policy import policy_of
from games.rated_games import with_replayed_steps


def resign(game: Game, command: commands.Resign, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    if policy_of(game.setup).on_one_device:
        if command.side is None:
            raise Refusal("missing_field", "You hold both seats: say which `color` resigns.", field="color")
        side = command.side
    elif command.side not in (None, side):
        raise Refusal("not_a_player", f"You play {COLOR_NAMES[side]}, and cannot resign for your opponent.")
    is_drawn = game.setup.settings.draws == "claim" and not game.position.can_mate(1 - side)  # FIDE 5.1.2
    if game.outcome is not None and game.ended_by("resignation") and game.outcome.by in (side, None):
        return []
    game.require_active()
    return _finish(game, "resignation", None if is_drawn else 1 - side, now_ms, by=side)


def abort(game: Game, command: commands.Abort, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    if game.outcome is None and policy_of(game.setup).binding:
        raise Refusal(
            "abort_of_arranged_game",
            "This game was arranged for you, so you cannot abort it. You may resign.",
        )
    if game.outcome is None and game.ply >= FREE_PLIES:
        raise Refusal(
            "too_late_to_abort", "Both players have moved, so it is too late to abort. You may resign."
        )
    return _abort(game, None if policy_of(game.setup).on_one_device else side, now_ms)


def annul(game: Game, command: commands.Annul, now_ms: int) -> list[Step]:
    return _abort(game, None, now_ms)


def _abort(game: Game, by: int | None, now_ms: int) -> list[Step]:
    if game.ended_by("aborted"):
        return []
    game.require_active()
    return _finish(game, "aborted", None, now_ms, by=by)


def claim_win(game: Game, command: commands.ClaimWin, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    if game.ended_by("abandoned", "timeout_vs_insufficient_material") and side != game.position.turn:
        return []
    game.require_active()
    if not deadlines.minds_absence(game):
        raise Refusal(
            "win_not_claimable", "A win can be claimed only between two players, on a clock of minutes."
        )
    if game.ply < FREE_PLIES:
        advice = "" if policy_of(game.setup).binding else " You may abort the game."
        raise Refusal("clocks_not_started", f"The clocks have not started.{advice}")
    if side == game.position.turn:
        raise Refusal("own_turn", "It is your own turn.")
    if command.opponent_absent_since_ms is None:
        raise Refusal("opponent_connected", "Your opponent is connected.")
    wait_ms = deadlines.claim_opens_ms(game, command.opponent_absent_since_ms) - now_ms
    if wait_ms > 0:
        raise Refusal(
            "opponent_may_return",
            f"Your opponent has {-(-wait_ms // 1000)} more seconds to come back.",
            wait_ms=wait_ms,
        )
    if command.as_draw:
        return _finish(game, "abandoned", None, now_ms, by=1 - side)
    return forfeit(game, "abandoned", now_ms)


def expire(game: Game, now_ms: int, *, has_opponent_come: bool = True) -> list[Step]:
    """Ends a game whose deadline has passed. Nobody wins by forfeit without having come to the game."""
    now_ms = max(now_ms, game.at_ms)
    if deadlines.awaits_forfeit(game):
        return _finish(game, "forfeit", 1 - game.position.turn if has_opponent_come else None, now_ms)
    if game.ply < FREE_PLIES:
        return _abort(game, game.position.turn, now_ms)
    return forfeit(game, "timeout" if game.clock else "abandoned", now_ms)


def forfeit(game: Game, reason: Reason, now_ms: int) -> list[Step]:
    """Ends the game as a loss for the side to move, or as a draw if the other side could never mate."""
    winner = 1 - game.position.turn
    if game.position.can_mate(winner):
        return _finish(game, reason, winner, now_ms)
    left = game.position.turn if reason == "abandoned" else None
    return _finish(game, "timeout_vs_insufficient_material", None, now_ms, by=left)


def settle(game: Game, command: commands.Settle, now_ms: int) -> list[Step]:
    if game.outcome is None or game.settled or command.corrections != game.corrections:
        return []
    entry = Settled(now_ms - game.at_ms, command.rating_changes, command.ratings, command.steps)
    return advance_all(game, with_replayed_steps(entry, game) if game.corrections else entry)


def _finish(
    game: Game, reason: Reason, winner: int | None, now_ms: int, *, by: int | None = None
) -> list[Step]:
    return advance_all(game, Finished(now_ms - game.at_ms, reason, winner, by=by if winner is None else None))
