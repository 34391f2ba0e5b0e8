"""When a game's timers run out, allowing for the outages and server delays that its log has credited."""

from clocks.time_control import DAY_MS
from games import commands
from games.game import FREE_PLIES, Game
from games.policy import policy_of

IDLE_MS = 30 * DAY_MS


def abort_at_ms(game: Game) -> int | None:
    if game.ply >= FREE_PLIES or game.outcome is not None:
        return None
    wait_ms = policy_of(game.setup).first_move_ms
    if game.takebacks.last_seq and game.clock is not None:
        # A return to the free first moves must not let a player wait longer than their clock would.
        wait_ms = min(wait_ms, game.clock.remaining_ms[game.position.turn])
    return game.waiting_since_ms + wait_ms


def awaits_forfeit(game: Game) -> bool:
    """Returns whether missing `abort_at_ms` loses the game for the side to move, instead of aborting it."""
    return game.ply < FREE_PLIES and policy_of(game.setup).binding


def unseen_opponent_id(game: Game) -> str | None:
    """Returns the player who would win by forfeit, if no move of theirs shows that they have come."""
    if game.ply or not policy_of(game.setup).binding:
        return None
    return game.setup.seats[1 - game.position.turn].id


def deadline_ms(game: Game, round_trip_ms: int | None = None) -> int | None:
    """Returns when the game ends by itself if nobody moves, or None if it is over."""
    if game.outcome is not None:
        return None
    if game.ply < FREE_PLIES:
        return abort_at_ms(game)
    # The computer's flag is judged when it moves, since only then is its thinking time known.
    if game.clock is None or game.seat_to_move.kind == "computer":
        return game.waiting_since_ms + IDLE_MS
    return game.clock.flag_at_ms(round_trip_ms)


def deadline_for_ms(game: Game, command: commands.Command) -> int | None:
    """Returns the deadline that this command must beat. The awaited move gets its own lag credit."""
    # An old move that is sent again says nothing of the lag of the move that is awaited.
    if (
        isinstance(command, (commands.Move, commands.ClaimDraw))
        and command.player == game.seat_to_move.id
        and (command.ply is None or command.ply > game.ply)
    ):
        return deadline_ms(game, command.round_trip_ms)
    return deadline_ms(game)


def minds_absence(game: Game) -> bool:
    return game.outcome is None and policy_of(game.setup).absence_ms is not None


def claim_opens_ms(game: Game, absent_since_ms: int) -> int:
    """Returns when a win can be claimed against the absent player to move.

    The wait starts no earlier than their turn, and starts again after an outage or a server delay.
    """
    return max(absent_since_ms, game.timed_from_ms) + (policy_of(game.setup).absence_ms or 0)


def claim_win_at_ms(game: Game) -> int | None:
    absent_since_ms = game.absent_since_ms[game.position.turn]
    if absent_since_ms is None or game.ply < FREE_PLIES or not minds_absence(game):
        return None
    return claim_opens_ms(game, absent_since_ms)
