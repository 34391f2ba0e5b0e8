"""Moves written as UCI and as SAN."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rules.attacks import attackers_of_kind
from rules.board import Board, castled_king
from rules.pieces import KING, KNIGHT, PAWN, PIECE_LETTERS, QUEEN
from rules.squares import BISHOP_RAYS, FILE_NAMES, KNIGHT_JUMPS, ROOK_RAYS, SQUARE_NAMES

if TYPE_CHECKING:
    from mypy_extensions import i64


def _moves_by_uci() -> dict[str, int]:
    moves = {}
    for origin in range(64):
        for targets in [KNIGHT_JUMPS[origin], *ROOK_RAYS[origin], *BISHOP_RAYS[origin]]:
            for target in targets:
                text = SQUARE_NAMES[origin] + SQUARE_NAMES[target]
                moves[text] = origin | target << 6
                if (origin >> 3, target >> 3) in ((6, 7), (1, 0)) and abs(origin % 8 - target % 8) <= 1:
                    for kind in range(KNIGHT, QUEEN + 1):
                        moves[text + PIECE_LETTERS[kind].lower()] = moves[text] | kind << 12
    return moves


def _uci_by_move() -> list[str]:
    texts = [""] * ((QUEEN + 1) << 12)
    for text, move in MOVES_BY_UCI.items():
        texts[move] = text
    return texts


MOVES_BY_UCI: Final = _moves_by_uci()
_UCI_BY_MOVE: Final = _uci_by_move()


def format_uci(board: Board, move: i64, chess960: bool) -> str:
    if not chess960 and board.is_castling(move):
        move = move & 63 | castled_king(move & 63, move >> 6) << 6
    return _UCI_BY_MOVE[move]


def format_san(board: Board, move: i64) -> str:
    """Returns a move's SAN without its `+` or `#`, which depend on the position after the move."""
    origin = move & 63
    target = move >> 6 & 63
    if board.is_castling(move):
        return "O-O" if target > origin else "O-O-O"
    kind: i64 = board.squares[origin] & 7
    text = "x" + SQUARE_NAMES[target] if board.is_capture(move) else SQUARE_NAMES[target]
    if kind == KING:
        return "K" + text
    if kind != PAWN:
        return PIECE_LETTERS[kind] + _disambiguation(board, origin, target) + text
    if origin & 7 != target & 7:
        text = FILE_NAMES[origin & 7] + text
    return text + "=" + PIECE_LETTERS[move >> 12] if move >> 12 else text


def _disambiguation(board: Board, origin: i64, target: i64) -> str:
    has_rival = shares_file = shares_rank = False
    rival: i64
    for rival in attackers_of_kind(board.squares, target, board.squares[origin]):
        if rival != origin and board.keeps_king_safe(rival | target << 6):
            has_rival = True
            shares_file = shares_file or rival & 7 == origin & 7
            shares_rank = shares_rank or rival >> 3 == origin >> 3
    if not has_rival:
        return ""
    name = SQUARE_NAMES[origin]
    if not shares_file:
        return name[0]
    return name if shares_rank else name[1]
