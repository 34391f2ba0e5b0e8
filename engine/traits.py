"""What the review's network is told of each man: its square, and four traits that depend on its kind.

A description is an int: the piece in the lowest four bits, then a byte for the square and one for each trait.
A trait is the number of a case, not an amount. The weights were fitted to these very numbers, so any change
here needs a new fit.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.pawns import AHEAD, FILE_A, beside, pawn_attacks
from engine.weights import distance
from rules.attacks import pinned_squares
from rules.board import Board
from rules.pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, ROOK, WHITE
from rules.squares import BISHOP_RAYS, KING_STEPS, KNIGHT_JUMPS, ROOK_RAYS, shade

if TYPE_CHECKING:
    from mypy_extensions import i64

FIELDS: Final = 5  # the square and the traits
_DARK_PAWN_SQUARES: Final = 0x0055AA55AA55AA00


def _bit(square: i64) -> i64:
    one: i64 = 1
    return one << square


def _count(squares: i64) -> i64:
    count: i64 = 0
    while squares:
        squares &= squares - 1
        count += 1
    return count


def _steps(targets: list[int]) -> i64:
    reached: i64 = 0
    target: i64
    for target in targets:
        reached |= _bit(target)
    return reached


def _slides(rays: list[list[int]], occupied: i64) -> i64:
    reached: i64 = 0
    target: i64
    for ray in rays:
        for target in ray:
            reached |= _bit(target)
            if occupied >> target & 1:
                break
    return reached


def _reach(kind: i64, square: i64, occupied: i64) -> i64:
    if kind == KNIGHT:
        return _steps(KNIGHT_JUMPS[square])
    reached: i64 = 0 if kind == ROOK else _slides(BISHOP_RAYS[square], occupied)
    return reached if kind == BISHOP else reached | _slides(ROOK_RAYS[square], occupied)


@final
class _Side:
    """Sets of squares, a bit for each: where one side's men stand, and what they attack."""

    def __init__(self, board: Board, squares: bytes, color: i64) -> None:
        men: i64 = 0
        pawns: i64 = 0
        square: i64
        for square in range(64):
            piece: i64 = squares[square]
            if piece and piece >> 3 == color:
                men |= _bit(square)
                if piece & 7 == PAWN:
                    pawns |= _bit(square)
        self.color = color
        self.men = men
        self.pawns = pawns
        self.king = board.king_square(color)
        self.pinned = pinned_squares(board.squares, self.king)
        self.by_king = _steps(KING_STEPS[self.king])
        self.by_pawns = pawn_attacks(pawns, color)
        self.by_knights: i64 = 0
        self.by_bishops: i64 = 0
        self.by_rooks: i64 = 0
        self.by_queens: i64 = 0
        self.by_any = self.by_pawns  # the squares that any man but the king attacks
        self.king_attackers: i64 = 0

    def add_reach(self, kind: i64, reach: i64) -> None:
        self.by_any |= reach
        if kind == KNIGHT:
            self.by_knights |= reach
        elif kind == BISHOP:
            self.by_bishops |= reach
        elif kind == ROOK:
            self.by_rooks |= reach
        else:
            self.by_queens |= reach

    def cheapest_attacker(self, square: i64) -> i64:
        """Returns the cheapest attacker of the square, from 1, a pawn, to 5, the king. 0 means none."""
        if not self.by_any >> square & 1:
            return 5 * (self.by_king >> square & 1)
        if self.by_pawns >> square & 1:
            return 1
        if (self.by_knights | self.by_bishops) >> square & 1:
            return 2
        return 3 if self.by_rooks >> square & 1 else 4


def describe(board: Board) -> list[int]:
    """Returns a description for each square, or 0 where the square is empty."""
    squares = bytes(board.squares)
    white, black = _Side(board, squares, WHITE), _Side(board, squares, BLACK)
    described = [0] * 64
    square: i64
    for square in range(64):  # The pieces go first, since all the rest depends on what they attack.
        piece: i64 = squares[square]
        if PAWN < piece & 7 < KING:
            own, enemy = (black, white) if piece >> 3 else (white, black)
            described[square] = _piece_traits(piece & 7, square, own, enemy)
    for square in range(64):
        piece = squares[square]
        if not piece:
            continue
        own, enemy = (black, white) if piece >> 3 else (white, black)
        if piece & 7 == KING:
            traits = _king_traits(board, own, enemy)
        else:
            traits = _pawn_traits(square, own, enemy) if piece & 7 == PAWN else described[square]
            traits |= _safety(square, own, enemy) << 24
        described[square] = piece | square << 4 | traits << 12
    return described


def _safety(square: i64, own: _Side, enemy: _Side) -> i64:
    defence = ((own.by_any | own.by_king) >> square & 1) + (own.by_pawns >> square & 1)
    return (enemy.cheapest_attacker(square) * 3 + defence) * 2 + (own.pinned >> square & 1)


def _piece_traits(kind: i64, square: i64, own: _Side, enemy: _Side) -> i64:
    """Returns a piece's traits: its mobility, its aim at the king, and how the pawns suit it.

    Also adds the squares that it attacks to `own`.
    """
    reach = _reach(kind, square, own.men | enemy.men)
    own.add_reach(kind, reach)
    hits: i64 = min(_count(reach & enemy.by_king), 3)
    own.king_attackers += min(hits, 1)
    mobility = _count(reach & ~own.men & ~enemy.by_pawns)
    ahead: i64 = AHEAD[own.color << 6 | square]
    footing: i64 = 0 if enemy.pawns & beside(ahead) else 1
    if kind == BISHOP:
        footing += 2 * _count(own.pawns & (~_DARK_PAWN_SQUARES if shade(square) else _DARK_PAWN_SQUARES))
    else:
        footing += (2 if own.pawns & ahead else 0) + (4 if enemy.pawns & ahead else 0)
    return mobility | (hits * 8 + distance(square, enemy.king)) << 8 | footing << 16


def _files_apart(one: i64, other: i64) -> i64:
    files = (one & 7) - (other & 7)
    return min(max(files, -files), 2)


def _pawn_traits(square: i64, own: _Side, enemy: _Side) -> i64:
    """Returns a pawn's traits: its place among the pawns, in a king's shelter or storm, and in a race."""
    ahead: i64 = AHEAD[own.color << 6 | square]
    advance = 6 - (square >> 3) if own.color else (square >> 3) - 1
    stop = square - 8 if own.color else square + 8
    support: i64 = 1 if own.pawns & beside(FILE_A << (square & 7)) else 0
    support += (own.by_pawns | beside(own.pawns)) >> square & 1
    race: i64 = 0
    if own.pawns & ahead:
        path: i64 = 0
    elif enemy.pawns & (ahead | beside(ahead)):
        path = 1 if enemy.pawns & ahead else 2
    else:
        path = 3
        escort = min(distance(enemy.king, stop), 4) * 4 + min(distance(own.king, stop), 3)
        race = 1 + (advance * 20 + escort) * 2 + (enemy.by_any >> stop & 1)
    structure = ((advance * 4 + path) * 3 + support) * 2 + ((own.men | enemy.men) >> stop & 1)
    wing = (advance * 3 + _files_apart(square, own.king)) * 3 + _files_apart(square, enemy.king)
    return structure | wing << 8 | race << 16


def _king_traits(board: Board, own: _Side, enemy: _Side) -> i64:
    """Returns a king's traits: its room, the attack on it, the safe checks that it faces, and its shelter."""
    attacked = own.by_king & (enemy.by_any | enemy.by_king)
    room = min(_count(own.by_king & ~own.men & ~attacked), 4) * 4 + min(_count(attacked & ~own.by_any), 3)
    attack = min(enemy.king_attackers, 4) * 6 + min(_count(attacked), 5)
    safe = ~(enemy.men | own.by_any | own.by_king)
    diagonal = _reach(BISHOP, own.king, own.men | enemy.men) & safe
    straight = _reach(ROOK, own.king, own.men | enemy.men) & safe
    checks: i64 = 1 if _reach(KNIGHT, own.king, 0) & safe & enemy.by_knights else 0
    checks += (2 if diagonal & enemy.by_bishops else 0) + (4 if straight & enemy.by_rooks else 0)
    checks += 8 * min(_count((diagonal | straight) & enemy.by_queens), 2)
    ahead: i64 = AHEAD[own.color << 6 | own.king]
    shelter = min(_count(own.pawns & (ahead | beside(ahead))), 3) * 8 + (4 if own.pawns & ahead else 0)
    shelter += (2 if enemy.by_queens else 0) + (1 if board.castling >> 8 * own.color & 255 else 0)
    return room | attack << 8 | checks << 16 | shelter << 24
