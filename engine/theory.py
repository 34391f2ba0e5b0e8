"""Endings with a known result, which a short search misjudges because that result lies many moves ahead."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.bitbase import pawn_wins
from engine.scores import DRAW
from engine.weights import distance
from rules.board import Board
from rules.pieces import BISHOP, BLACK, KING, PAWN, QUEEN, WHITE
from rules.squares import shade

if TYPE_CHECKING:
    from mypy_extensions import i64

# A won pawn ending scores less than the queen that it will bring, so that a search still wants to promote.
WON: Final = 600


def known_score(board: Board) -> int | None:
    """Returns the score for the side to move, or None where theory says nothing."""
    squares = bytes(board.squares)
    men: list[list[int]] = [[], []]
    square: i64
    for square in range(64):
        piece: i64 = squares[square]
        if piece and piece & 7 != KING:
            men[piece >> 3].append(square)
    for color in (WHITE, BLACK):
        if men[color] and not men[color ^ 1]:
            score = _against_bare_king(board, color, men[color])
            return score if score is None or board.turn == color else -score
        if len(men[color]) == len(men[color ^ 1]) == 1 and _holds_against_queen(
            board, color, men[color][0], men[color ^ 1][0]
        ):
            return DRAW
    return None


def _against_bare_king(board: Board, color: i64, men: list[int]) -> int | None:
    """Returns the score for `color` against a bare king, on a board flipped to make `color` White."""
    flip = 56 * color
    king, bare_king = board.king_square(color) ^ flip, board.king_square(color ^ 1) ^ flip
    pawns = [square ^ flip for square in men if board.squares[square] & 7 == PAWN]
    bishops = [square ^ flip for square in men if board.squares[square] & 7 == BISHOP]
    if not pawns or len(pawns) + len(bishops) < len(men):
        return None
    if _holds_the_corner(bare_king, pawns, bishops):
        return DRAW
    if bishops:
        return None
    winners = [pawn for pawn in pawns if pawn_wins(king, pawn, bare_king, board.turn == color)]
    if winners:
        leader = max(winners)
        return WON + 20 * (leader >> 3) + 30 * (len(pawns) - 1) - distance(king, leader + 8)
    return DRAW if len(pawns) == 1 else None


def _holds_the_corner(bare_king: i64, pawns: list[int], bishops: list[int]) -> bool:
    """Returns whether the bare king draws in the corner where a rook's pawn promotes.

    Only a bishop of that corner's shade can drive it out.
    """
    corner = pawns[0] | 56
    return (
        corner in (56, 63)
        and distance(bare_king, corner) <= 1
        and all(pawn | 56 == corner for pawn in pawns)
        and all(shade(bishop) != shade(corner) for bishop in bishops)
    )


def _holds_against_queen(board: Board, color: i64, pawn: i64, queen: i64) -> bool:
    """A rook's or bishop's pawn on the seventh rank draws by stalemate, if its king is by the corner.

    The queen must not be able to block the pawn, and its king must be too far away to help with a mate.
    """
    if board.squares[pawn] & 7 != PAWN or board.squares[queen] & 7 != QUEEN:
        return False
    flip = 56 * color + (7 if pawn & 4 else 0)  # The flip makes the pawn White's, on the queen's side.
    pawn, queen = pawn ^ flip, queen ^ flip
    king, far_king = board.king_square(color) ^ flip, board.king_square(color ^ 1) ^ flip
    # The pawn is on a7 or c7, and its king on b7 or b8. A king on a8, ahead of a7, risks a back-rank mate.
    is_at_home = (pawn in (48, 50) and king in (49, 57)) or (pawn, king) == (50, 56)
    return is_at_home and queen != pawn + 8 and distance(far_king, pawn) >= 5
