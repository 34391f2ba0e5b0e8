"""Proves that behind locked pawns there is no square on which a king could be mated."""

from rules.board import Board
from rules.pieces import KING
from rules.reach import Man, Reach, find_reach
from rules.square_sets import each_square, king_steps


def is_blockaded(board: Board, colors: list[int]) -> bool:
    """Returns True only if none of these sides can ever mate. The side to move must have a legal move."""
    reach = find_reach(board)
    return reach is not None and not any(_might_mate(reach, color) for color in colors)


def _might_mate(reach: Reach, winner: int) -> bool:
    """Returns whether the loser's king can reach a square on which it might be mated.

    A mate needs a check, with each square next to the king attacked or filled by the king's own men.
    """
    loser = winner ^ 1
    attacked = 0
    for man in reach.men:
        if man.color == winner and man.kind != KING:
            attacked |= man.attacks()
    helpers = [man for man in reach.men if man.color == loser and man.kind != KING and not man.is_wall()]
    # The king can stand on a square that a wall guards only in the present position. That position is not
    # mate, since the side to move has a legal move.
    for king in each_square(reach.kings[loser].reach & attacked & ~reach.guarded[winner]):
        flights = king_steps(king) & ~attacked & ~reach.walls[loser]
        for post in _posts(reach.kings[winner], king):
            if _might_fill(flights & ~king_steps(post), helpers):
                return True
    return False


def _posts(winner_king: Man, king: int) -> list[int]:
    """Returns the squares from which the winner's king takes away flights. 0 stands for all other squares."""
    near = king | king_steps(king)
    return [0, *each_square(winner_king.reach & king_steps(near) & ~near)]


def _might_fill(flights: int, helpers: list[Man]) -> bool:
    """Returns whether each flight is within some helper's reach, with as many such helpers as flights."""
    useful = [man.reach for man in helpers if man.reach & flights]
    if len(useful) < flights.bit_count():
        return False
    for reach in useful:
        flights &= ~reach
    return not flights
