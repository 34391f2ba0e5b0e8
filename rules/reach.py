"""Everywhere that each man could ever stand, when the pawns can neither capture nor promote.

We begin by supposing that no man ever moves or is captured. Each round finds what one more move could do
if all that is supposed has held so far, and supposes less, until a round finds nothing new. Then, by
induction on the moves of any game from here, no move is the first to break one of these:

1. every man stands within its `reach`;
2. only a `mortal` man is captured;
3. no pawn captures or promotes, so each stays on its file.

Turns, pins and men that merely might be in the way are ignored. That only makes a reach too large,
which can cost a proof but cannot make a false one.
"""

from dataclasses import dataclass

from rules.board import Board
from rules.pieces import BLACK, KING, PAWN, WHITE
from rules.square_sets import STEPS, flood, forward, pawn_attacks
from rules.squares import NO_SQUARE

_BACK_RANKS = 0xFF000000000000FF


@dataclass(slots=True)
class Man:
    kind: int
    color: int
    start: int  # a set of one square
    reach: int
    mortal: bool = False

    def is_wall(self) -> bool:
        """Returns whether the man stays where it is for ever."""
        return self.reach == self.start and not self.mortal

    def attacks(self) -> int:
        """Returns all squares that the man might attack.

        A wall attacks these at every moment, since nothing can come between.
        """
        return pawn_attacks(self.reach, self.color) if self.kind == PAWN else STEPS[self.kind](self.reach)


class Reach:
    """The men, and for each colour the squares that its walls stand on and those that they guard."""

    def __init__(self, board: Board) -> None:
        self.men = [
            Man(piece & 7, piece >> 3, 1 << square, 1 << square)
            for square, piece in enumerate(board.squares)
            if piece
        ]
        self.kings = sorted((man for man in self.men if man.kind == KING), key=lambda man: man.color)
        self.walls = [0, 0]
        self.guarded = [0, 0]

    def settle(self) -> bool:
        """Grows every reach to its limit. Returns False, proving nothing, if a pawn might take or promote."""
        while True:
            before = [(man.reach, man.mortal) for man in self.men]
            self._find_walls()
            self._move_pawns(WHITE)
            self._move_pawns(BLACK)
            self._move_pieces()
            if not (self._capture(WHITE) and self._capture(BLACK)):
                return False
            if before == [(man.reach, man.mortal) for man in self.men]:
                return True

    def _find_walls(self) -> None:
        self.walls = [0, 0]
        self.guarded = [0, 0]
        for man in self.men:
            if man.is_wall():
                self.walls[man.color] |= man.start
                self.guarded[man.color] |= man.attacks()

    def _move_pawns(self, color: int) -> None:
        # A pawn cannot pass another pawn on its file that is never captured. So it stops short of where such
        # an enemy pawn started, and of the furthest square that such a friendly pawn reaches. The foremost
        # pawns are therefore moved first.
        stops = self.walls[WHITE] | self.walls[BLACK]
        pawns = [man for man in self.men if man.kind == PAWN]
        for pawn in reversed(pawns) if color == WHITE else pawns:
            furthest = pawn.start
            if pawn.color == color:
                while ahead := forward(furthest, color) & ~stops:
                    furthest = ahead
                    pawn.reach |= ahead
            if not pawn.mortal:
                stops |= furthest

    def _move_pieces(self) -> None:
        for man in self.men:
            if man.kind != PAWN:
                enemy = man.color ^ 1
                # An enemy wall is not barred: stepping on it is the capture that makes it mortal.
                barred = self.walls[man.color] | self.walls[enemy] & self.kings[enemy].start
                if man.kind == KING:
                    barred |= self.guarded[enemy]
                man.reach = flood(man.reach, man.kind, ~barred)

    def _capture(self, color: int) -> bool:
        """Marks the men that this side's pieces might take. Returns False if a pawn might take or promote."""
        pawns = pieces = 0
        for man in self.men:
            if man.color == color:
                if man.kind == PAWN:
                    pawns |= man.reach
                else:
                    pieces |= man.reach
        # This covers en passant too: the skipped square is within the reach of the pawn that skips it.
        threatened = pawn_attacks(pawns, color)
        for man in self.men:
            if man.color != color and man.kind != KING:
                if man.reach & threatened:
                    return False
                if man.reach & pieces:
                    man.mortal = True
        return not pawns & _BACK_RANKS


def find_reach(board: Board) -> Reach | None:
    """Returns every man's reach, or None if the pawns are not locked for good."""
    # A reach is built from single steps, which cannot describe castling or en passant.
    if board.castling or board.en_passant != NO_SQUARE:
        return None
    reach = Reach(board)
    return reach if reach.settle() else None
