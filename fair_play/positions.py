"""Whether an engine's opinion of a position would help a player in a live game."""

from games.game import Game
from rules import Position

# Many games share their first plies, so a game that began as usual may reach these positions innocently.
OPENING_PLIES = 6
# From this ply on, nearby positions are refused too, since a cheat could play a move ahead or shift a pawn.
_NEAR_FROM_PLY = 12
_NEAR_DIFFERENCES = 4  # A quiet move makes two differences, and a capture three.
_OTHER_SIDE, _OTHER_WING, _OTHER_COLOUR = 56, 7, 8  # These bits of a square, and of a piece, reflect it.

Placement = frozenset[tuple[int, int]]  # each piece with its square


def placement_of(position: Position) -> Placement:
    """Leaves out the turn, castling rights and counters, which a cheat could change without harm."""
    return frozenset((square, piece) for square, piece in enumerate(position.board().squares) if piece)


def reflections_of(placement: Placement) -> list[Placement]:
    """Returns the placement, and the same with its colours exchanged, its wings exchanged, or both."""
    recoloured = frozenset((square ^ _OTHER_SIDE, piece ^ _OTHER_COLOUR) for square, piece in placement)
    mirrored = [
        frozenset((square ^ _OTHER_WING, piece) for square, piece in one) for one in (placement, recoloured)
    ]
    return [placement, recoloured, *mirrored]


def is_at_stake(game: Game) -> bool:
    """Whether the game is live, is against somebody else, and is not in the usual starting position."""
    has_begun = game.ply > 0 or game.setup.settings.fen is not None
    return game.outcome is None and len(game.account_ids) == 2 and has_begun


def is_near(asked: Placement, live: Placement, live_ply: int) -> bool:
    return len(asked ^ live) <= (_NEAR_DIFFERENCES if live_ply >= _NEAR_FROM_PLY else 0)
