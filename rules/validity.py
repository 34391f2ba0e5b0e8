"""Signs that a position cannot arise in a game. Each check raises InvalidFen with the reason."""

from rules.attacks import attackers, is_attacked_after
from rules.board import Board
from rules.errors import InvalidFen
from rules.pieces import BISHOP, BLACK, COLOR_NAMES, KNIGHT, PAWN, QUEEN, ROOK, WHITE
from rules.squares import BISHOP_RAYS, NO_SQUARE, ROOK_RAYS, SQUARE_NAMES, shade


def check_men(board: Board) -> None:
    for square in [*range(8), *range(56, 64)]:
        if board.squares[square] & 7 == PAWN:
            raise InvalidFen(f"a pawn cannot stand on {SQUARE_NAMES[square]}")
    for color in (WHITE, BLACK):
        pawns = board.squares.count(color << 3 | PAWN)
        if pawns > 8:
            raise InvalidFen(f"{COLOR_NAMES[color]} has more than 8 pawns")
        promoted = _promoted_pieces(board, color)
        if pawns + promoted > 8:
            raise InvalidFen(
                f"{COLOR_NAMES[color]} has too many pieces: {promoted} must come from promotion, "
                f"but {8 - pawns} of the pawns are gone"
            )


def _promoted_pieces(board: Board, color: int) -> int:
    """Returns the fewest promotions that explain this side's pieces."""
    side = color << 3
    shades = [shade(square) for square in range(64) if board.squares[square] == side | BISHOP]
    surplus = [board.squares.count(side | kind) - most for kind, most in ((KNIGHT, 2), (ROOK, 2), (QUEEN, 1))]
    return sum(max(0, count) for count in [*surplus, shades.count(0) - 1, shades.count(1) - 1])


def check_en_passant(board: Board, skipped: int) -> None:
    waiting = board.turn ^ 1
    if (
        skipped >> 3 != (5 if waiting else 2)
        or board.squares[skipped ^ 8] != waiting << 3 | PAWN
        or board.squares[skipped]
        or board.squares[skipped ^ 24]
    ):
        raise InvalidFen(
            f"the en passant square is {SQUARE_NAMES[skipped]}, "
            f"but no pawn of {COLOR_NAMES[waiting]}'s can just have skipped it"
        )


def check_checks(board: Board, skipped: int) -> None:
    mover, waiting = board.turn, board.turn ^ 1
    if board.is_attacked(board.king_square(waiting), mover):
        raise InvalidFen(f"{COLOR_NAMES[waiting]} is in check, but it is {COLOR_NAMES[mover]}'s move")
    king = board.king_square(mover)
    checkers = attackers(board.squares, king, waiting)
    if len(checkers) > 2 or (len(checkers) == 2 and not _is_possible_double_check(board, king, checkers)):
        names = " and ".join([SQUARE_NAMES[square] for square in checkers])
        raise InvalidFen(f"no move can have given check from {names} at once")
    if skipped != NO_SQUARE and is_attacked_after(
        board.squares, king, waiting, NO_SQUARE, skipped ^ 8, skipped ^ 24
    ):
        raise InvalidFen(
            f"{COLOR_NAMES[mover]} was already in check before the pawn skipped {SQUARE_NAMES[skipped]}"
        )


def _is_possible_double_check(board: Board, king: int, checkers: list[int]) -> bool:
    """Returns whether one move can have given both checks.

    One check must be discovered, and the piece that uncovers it cannot land on the same line.
    """
    first, second = checkers
    if not any(board.squares[square] & 7 in (BISHOP, ROOK, QUEEN) for square in checkers):
        return False
    return not any(king in ray and second in ray for ray in ROOK_RAYS[first] + BISHOP_RAYS[first])
