"""Taking moves back: offers and their answers, and the earlier state that the game returns to."""

from clocks import Pair
from games import commands
from games.entries import Moved, TakebackDeclined, TakebackOffered, TakenBack, Undone
from games.errors import Refusal
from games.game import Game, Step
from games.log import advance_all
from games.move_list import step_of_ply, written_moves
from games.policy import policy_of
from games.timesheet import turns_since
from rules import Position, RulesError

MAX_ASKED = 100  # Each side may ask this often in one game, which bounds what takebacks add to its log.


def takeback(game: Game, command: commands.Takeback, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    if _is_in_effect(game, command):
        return []
    game.require_active()
    if not policy_of(game.setup).takebacks:
        raise Refusal("takebacks_off", "This game was made without `takebacks`.")
    if command.ply not in (None, game.ply):
        raise Refusal("stale_ply", f"This was sent at ply {command.ply}, but the game is at ply {game.ply}.")
    if game.was_taken_back_after(command.seen):
        raise Refusal("stale_ply", "This was sent before a takeback.")
    if game.takeback_offer == 1 - side:
        if command.action == "decline":
            return advance_all(game, TakebackDeclined(now_ms - game.at_ms, side, command.key))
        # If both sides have offered, the first offer is carried out.
        return _take_back(game, 1 - side, now_ms, command.key)
    if command.action == "offer":
        return [] if game.takeback_offer == side else _offer(game, side, now_ms, command.key)
    if command.action == "decline" and game.declined == ("takeback", side):
        return []
    raise Refusal("no_takeback_offer", "Your opponent has no takeback offer standing.")


def _is_in_effect(game: Game, command: commands.Takeback) -> bool:
    """Returns whether the command is a resend: its key is known, or it made the latest takeback."""
    past = game.takebacks
    if command.key in past.keys:
        return True
    if game.turn_seq != past.last_seq or command.action == "decline":
        return False
    if command.ply not in (None, game.ply):
        return command.ply == past.undone[-1].ply
    return game.was_taken_back_after(command.seen) or (
        command.action == "accept" and game.takeback_offer is None
    )


def _offer(game: Game, side: int, now_ms: int, key: bytes | None) -> list[Step]:
    policy = policy_of(game.setup)
    if policy.on_one_device:
        side = 1 - game.position.turn
    if game.ply < _plies_to_undo(game, side):
        raise Refusal("nothing_to_take_back", "You have made no move to take back.")
    if game.takebacks.asked[side] >= MAX_ASKED:
        raise Refusal(
            "too_many_takebacks", f"Each side may ask for {MAX_ASKED} takebacks in a game.", limit=MAX_ASKED
        )
    if policy.on_one_device or policy.against_computer:
        return _take_back(game, side, now_ms, key)
    if game.takebacks.asked_in_turn[side] == game.turn_seq:
        raise Refusal("takeback_declined", "Your offer was declined. You may ask again after the next move.")
    return advance_all(game, TakebackOffered(now_ms - game.at_ms, side, key))


def _plies_to_undo(game: Game, side: int) -> int:
    return 2 if game.position.turn == side else 1


def _take_back(game: Game, side: int, now_ms: int, key: bytes | None) -> list[Step]:
    ply, written = game.ply - _plies_to_undo(game, side), written_moves(game)
    steps = [step_of_ply(game, later) for later in range(ply + 1, game.ply + 1)]
    undone = tuple(
        Undone(step.after.ply, step.after.seq, step.entry.move, written[step.before.ply].san, step.entry.key)
        for step in steps
        if isinstance(step.entry, Moved)
    )
    earlier = steps[0].before
    first_quiet = ply - min(ply, earlier.position.board().halfmove_clock)
    origin = step_of_ply(game, first_quiet + 1).before.position
    quiet_moves = _moves_from(origin, [move.uci for move in written[first_quiet:ply]])
    left_ms = _clocks_before(game, ply + 1, steps[0].after.at_ms)
    entry = TakenBack(
        now_ms - game.at_ms, side, undone, origin.fen(), quiet_moves, left_ms, earlier.moved_ms, key
    )
    try:
        return advance_all(game, entry)
    except RulesError as error:  # A game from a FEN can reach a move number that is too high to be read back.
        raise Refusal("takeback_impossible", f"The game cannot return to that position: {error}") from None


def _moves_from(position: Position, ucis: list[str]) -> tuple[int, ...]:
    moves = []
    for uci in ucis:
        moves.append(position.parse_move(uci))
        position = position.after(moves[-1])
    return tuple(moves)


def _clocks_before(game: Game, ply: int, played_ms: int) -> Pair[int] | None:
    """Returns both clocks as they stood when that ply's turn began.

    Time that has since been given back for earlier turns is kept.
    """
    clock = game.clock
    if clock is None:
        return None
    if clock.per_move_ms:
        return clock.per_move_ms, clock.per_move_ms
    left_ms = list(clock.remaining_ms)
    for turn in turns_since(game, played_ms):
        if turn.ply >= ply:
            left_ms[turn.side] += turn.charged_ms - (0 if turn.ended_ms is None else clock.increment_ms)
    return left_ms[0], left_ms[1]
