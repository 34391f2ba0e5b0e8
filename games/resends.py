"""Keeps a move that was sent before a takeback out of the position after the takeback.

Such a move's ply comes round again, and the move may be legal again. `seen` or an idempotency key tells a
late copy from a new move for certain. If a command has only a ply, the undone move is refused when it first
comes again. A client stops resending once it is refused, so the same move after that is what its player
wants.
"""

from games import commands
from games.entries import MoveDoubted
from games.errors import Refusal
from games.game import Game, Step
from games.log import advance_all

# The refusals go on for this long after the first, to catch copies that were already on their way.
DOUBT_MS = 2_000
_WITHOUT_MARKS = str.maketrans("", "", "x+#")


class DoubtfulMove(Refusal):
    """The move may be a late copy.

    The caller must commit `record` before it passes this refusal on, or the move would be refused for ever.
    """

    def __init__(self, record: commands.DoubtMove) -> None:
        super().__init__(
            "stale_ply",
            f"This move was taken back, and this may be a late copy. To play it anew, wait {DOUBT_MS // 1000} s.",
        )
        self.record = record


def require_sent_since_takeback(game: Game, command: commands.Move) -> None:
    """Refuses a move whose `seen`, time or key shows that it was sent before the last takeback."""
    by_key_alone = command.key is not None and command.ply is None
    if command.chosen_by_ms is not None and command.chosen_by_ms < game.takebacks.last_ms:
        raise _sent_before()
    if game.was_taken_back_after(command.seen) or (
        by_key_alone and any(undone.key == command.key for undone in game.takebacks.undone)
    ):
        raise _sent_before()


def require_no_copy(game: Game, command: commands.Move, chosen: int, now_ms: int) -> None:
    """Refuses a move that is, or may be, a late copy of one that was taken back."""
    if command.ply is None or command.seen is not None:
        return
    # After two plies are undone, the same SAN can mean a piece on another square.
    san = game.position.san(chosen, game.position.after(chosen)).translate(_WITHOUT_MARKS)
    alike = [
        undone
        for undone in game.takebacks.undone
        if undone.ply == command.ply
        and (undone.move == chosen or undone.san.translate(_WITHOUT_MARKS) == san)
    ]
    if command.key is not None:
        if any(undone.key == command.key for undone in alike):
            raise _sent_before()
    elif alike and now_ms < dict(game.takebacks.doubted).get(alike[-1].seq, now_ms) + DOUBT_MS:
        raise DoubtfulMove(commands.DoubtMove(command.player, alike[-1].seq))


def doubt(game: Game, command: commands.DoubtMove, now_ms: int) -> list[Step]:
    if game.outcome is not None or command.undone_seq in dict(game.takebacks.doubted):
        return []
    return advance_all(
        game, MoveDoubted(now_ms - game.at_ms, game.side_of(command.player), command.undone_seq)
    )


def _sent_before() -> Refusal:
    return Refusal("stale_ply", "This move was sent before a takeback.")
