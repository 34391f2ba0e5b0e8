"""Move generation. Nothing here changes the board, not even for a moment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rules.attacks import is_attacked_after, pinned_squares
from rules.board import Board, castled_king, castled_rook
from rules.pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from rules.squares import BISHOP_RAYS, KING_STEPS, KNIGHT_JUMPS, NO_SQUARE, PAWN_ATTACKS, ROOK_RAYS

if TYPE_CHECKING:
    from mypy_extensions import i64

_EVERY_SQUARE: Final = -1


def legal_moves(board: Board) -> list[int]:
    return _generate(board, True)


def legal_captures(board: Board) -> list[int]:
    """Returns the legal captures and promotions. A pawn becomes only a queen here."""
    return _generate(board, False)


def legal_moves_from(board: Board, origin: i64) -> list[int]:
    moves: list[int] = []
    if _holds_mover(board, origin):
        _add_piece_moves(board, origin, True, True, moves)
    return moves


def pseudo_legal_moves_from(board: Board, origin: i64) -> list[int]:
    """Returns the piece's legal moves, and those that only `Board.keeps_king_safe` would refuse."""
    moves: list[int] = []
    if _holds_mover(board, origin):
        _add_piece_moves(board, origin, False, True, moves)
    return moves


def has_legal_move(board: Board) -> bool:
    moves: list[int] = []
    origin: i64
    for origin in range(64):
        if _holds_mover(board, origin):
            _add_piece_moves(board, origin, True, True, moves)
            if moves:
                return True
    return False


def perft(board: Board, depth: int) -> int:
    """Returns the number of lines of play that are `depth` plies long."""
    if depth == 0:
        return 1
    moves = legal_moves(board)
    if depth == 1:
        return len(moves)
    lines = 0
    for move in moves:
        undo = board.make(move)
        lines += perft(board, depth - 1)
        board.unmake(move, undo)
    return lines


def _holds_mover(board: Board, square: i64) -> bool:
    piece: i64 = board.squares[square]
    return piece != 0 and piece >> 3 == board.turn


def _may_expose_king(board: Board) -> i64:
    """Returns a bit for each square whose piece could expose the king. Mostly only the king's own is set."""
    if board.en_passant != NO_SQUARE or board.in_check():
        return _EVERY_SQUARE
    king = board.king_square(board.turn)
    one: i64 = 1
    return one << king | pinned_squares(board.squares, king)


def _generate(board: Board, quiets: bool) -> list[int]:
    moves: list[int] = []
    tested_squares: i64 = _may_expose_king(board)
    squares = board.squares
    turn = board.turn
    origin: i64
    for origin in range(64):
        piece: i64 = squares[origin]
        if piece and piece >> 3 == turn:
            _add_piece_moves(board, origin, tested_squares >> origin & 1 == 1, quiets, moves)
    return moves


def _add_piece_moves(board: Board, origin: i64, test: bool, quiets: bool, moves: list[int]) -> None:
    kind: i64 = board.squares[origin] & 7
    if kind == PAWN:
        _add_pawn_moves(board, origin, test, quiets, moves)
    elif kind == KNIGHT:
        _add_steps(board, origin, KNIGHT_JUMPS[origin], test, quiets, moves)
    elif kind == KING:
        _add_steps(board, origin, KING_STEPS[origin], test, quiets, moves)
        if quiets and board.castling:
            _add_castlings(board, origin, moves)
    else:
        if kind != ROOK:
            _add_slides(board, origin, BISHOP_RAYS[origin], test, quiets, moves)
        if kind != BISHOP:
            _add_slides(board, origin, ROOK_RAYS[origin], test, quiets, moves)


def _add_steps(
    board: Board, origin: i64, steps: list[int], test: bool, quiets: bool, moves: list[int]
) -> None:
    squares = board.squares
    target: i64
    for target in steps:
        victim: i64 = squares[target]
        if victim >> 3 != board.turn if victim else quiets:
            move = origin | target << 6
            if not test or board.keeps_king_safe(move):
                moves.append(move)


def _add_slides(
    board: Board, origin: i64, rays: list[list[int]], test: bool, quiets: bool, moves: list[int]
) -> None:
    squares = board.squares
    target: i64
    for ray in rays:
        for target in ray:
            victim: i64 = squares[target]
            if victim >> 3 != board.turn if victim else quiets:
                move = origin | target << 6
                if not test or board.keeps_king_safe(move):
                    moves.append(move)
            if victim:
                break


def _add_pawn_moves(board: Board, origin: i64, test: bool, quiets: bool, moves: list[int]) -> None:
    squares = board.squares
    turn = board.turn
    forward: i64 = -8 if turn else 8
    target: i64 = origin + forward
    if not squares[target] and (quiets or target < 8 or target >= 56):
        _add_pawn_move(board, origin | target << 6, test, quiets, moves)
        if origin >> 3 == (6 if turn else 1) and not squares[target + forward]:
            _add_pawn_move(board, origin | (target + forward) << 6, test, quiets, moves)
    for target in PAWN_ATTACKS[turn << 6 | origin]:
        victim: i64 = squares[target]
        if victim >> 3 != turn if victim else target == board.en_passant:
            _add_pawn_move(board, origin | target << 6, test, quiets, moves)


def _add_pawn_move(board: Board, move: i64, test: bool, underpromotions: bool, moves: list[int]) -> None:
    if test and not board.keeps_king_safe(move):
        return
    if 0 < move >> 9 < 7:
        moves.append(move)
        return
    moves.append(move | QUEEN << 12)
    if underpromotions:
        moves.append(move | ROOK << 12)
        moves.append(move | BISHOP << 12)
        moves.append(move | KNIGHT << 12)


def _add_castlings(board: Board, king: i64, moves: list[int]) -> None:
    files = board.castling >> (board.turn << 3) & 255
    rook = king & 56
    while files:
        if files & 1 and is_castling_path_clear(board, king, rook) and _is_castling_safe(board, king, rook):
            moves.append(king | rook << 6)
        files >>= 1
        rook += 1


def is_castling_path_clear(board: Board, king: i64, rook: i64) -> bool:
    king_target = castled_king(king, rook)
    rook_target = castled_rook(king, rook)
    square: i64 = min(min(king, rook), min(king_target, rook_target))
    last: i64 = max(max(king, rook), max(king_target, rook_target))
    while square <= last:
        if board.squares[square] and square != king and square != rook:
            return False
        square += 1
    return True


def _is_castling_safe(board: Board, king: i64, rook: i64) -> bool:
    # The rook is lifted too: in Chess960 it may be all that shields the king's target.
    target = castled_king(king, rook)
    square: i64 = min(king, target)
    while square <= max(king, target):
        if is_attacked_after(board.squares, square, board.turn ^ 1, king, rook, NO_SQUARE):
            return False
        square += 1
    return True
