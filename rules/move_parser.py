"""Finds the legal move that a text means, or says why there is none."""

from rules.attacks import attackers_of_kind
from rules.board import Board, castled_king
from rules.errors import AmbiguousMove, IllegalMove, PromotionRequired, quoted
from rules.fen import castling_rook
from rules.move_text import ANY, MovePattern, bare_move, castling_side, read_patterns
from rules.movegen import is_castling_path_clear, legal_moves_from, pseudo_legal_moves_from
from rules.notation import MOVES_BY_UCI, format_san
from rules.pieces import COLOR_NAMES, KIND_NAMES, KING, PAWN, QUEEN
from rules.squares import NO_SQUARE, PAWN_ATTACKS, SQUARE_NAMES


def parse_move(board: Board, text: str) -> int:
    move = MOVES_BY_UCI.get(text, 0)
    if move and move in pseudo_legal_moves_from(board, move & 63) and board.keeps_king_safe(move):
        return move
    bare = bare_move(text)
    side = castling_side(bare)
    if side is not None:
        return _castle(board, side == "kingside", text)
    patterns = read_patterns(bare, text)
    for pattern in patterns:
        side = _castling_by_squares(board, pattern)
        if side is not None:
            return _castle(board, side == "kingside", text)
        moves = _candidates(board, pattern)
        if moves:
            # In text that is all capitals, such as BXC3, the B may be a bishop or a file.
            if bare.isupper() and pattern is not patterns[-1]:
                moves += _candidates(board, patterns[-1])
            return _choose(board, moves, pattern.promotion, text)
    raise _illegal(text, _why_no_candidate(board, patterns[0]))


def _illegal(text: str, reason: str) -> IllegalMove:
    return IllegalMove(f"{quoted(text)} is illegal: {reason}")


def _castle(board: Board, kingside: bool, text: str) -> int:
    king = board.king_square(board.turn)
    rook = castling_rook(board, board.turn, kingside)
    if rook == NO_SQUARE:
        raise _illegal(text, f"{COLOR_NAMES[board.turn]} has no right to castle on that side")
    move: int = king | rook << 6
    if move in legal_moves_from(board, king):
        return move
    if not is_castling_path_clear(board, king, rook):
        raise _illegal(text, "a piece is in the way of castling")
    raise _illegal(text, "the king cannot castle out of, through or into check")


def _castling_by_squares(board: Board, pattern: MovePattern) -> str | None:
    """Returns the side of the castling that the pattern's squares mean, or None.

    They mean castling if the king is sent to its own rook, or more than a step to the square where castling
    puts it.
    """
    king = board.king_square(board.turn)
    target = pattern.target
    if (
        pattern.kind not in (ANY, KING)
        or pattern.promotion
        or (pattern.file, pattern.rank) != (king & 7, king >> 3)
    ):
        return None
    if target >> 3 != king >> 3 or king >> 3 != 7 * board.turn:
        return None
    to_rook = target == castling_rook(board, board.turn, target > king)
    if to_rook or (abs(target - king) > 1 and target == castled_king(king, target)):
        return "kingside" if target > king else "queenside"
    return None


def _candidates(board: Board, pattern: MovePattern) -> list[int]:
    """Returns the pseudo-legal moves that fit the pattern, without their promotions."""
    moves = []
    for origin in _origins(board, pattern):
        if pattern.file in (ANY, origin & 7) and pattern.rank in (ANY, origin >> 3):
            move = origin | pattern.target << 6
            possible = pseudo_legal_moves_from(board, origin)
            if (move in possible or move | QUEEN << 12 in possible) and not board.is_castling(move):
                moves.append(move)
    return moves


def _origins(board: Board, pattern: MovePattern) -> list[int]:
    target = pattern.target
    if pattern.kind == ANY:
        return [pattern.file + 8 * pattern.rank]
    piece = board.turn << 3 | pattern.kind
    if pattern.kind != PAWN:
        return attackers_of_kind(board.squares, target, piece)
    if pattern.captures or pattern.file != ANY:
        behind = PAWN_ATTACKS[(board.turn ^ 1) << 6 | target]
    else:
        step = 8 if board.turn else -8
        behind = [target + step, target + 2 * step]
    return [square for square in behind if 0 <= square < 64 and board.squares[square] == piece]


def _choose(board: Board, candidates: list[int], promotion: int, text: str) -> int:
    moves = [move for move in candidates if board.keeps_king_safe(move)]
    if not moves:
        raise _illegal(text, f"it {'leaves' if board.in_check() else 'puts'} the king in check")
    if len(moves) > 1:
        choices = " or ".join(sorted([format_san(board, move) for move in moves]))
        raise AmbiguousMove(f"{quoted(text)} is ambiguous: it could be {choices}")
    move = moves[0]
    promotes = board.squares[move & 63] & 7 == PAWN and move >> 9 in (0, 7)
    if promotes and not promotion:
        raise PromotionRequired(f"{quoted(text)} promotes a pawn: add the new piece, Q, R, B or N")
    if promotion and not promotes:
        raise _illegal(text, "only a pawn that reaches the last rank is promoted")
    return move | promotion << 12


def _why_no_candidate(board: Board, pattern: MovePattern) -> str:
    mover, target = COLOR_NAMES[board.turn], SQUARE_NAMES[pattern.target]
    if pattern.kind == ANY:
        origin = pattern.file + 8 * pattern.rank
        piece = board.squares[origin]
        if not piece:
            return f"there is no piece on {SQUARE_NAMES[origin]}"
        subject = f"the {KIND_NAMES[piece & 7]} on {SQUARE_NAMES[origin]}"
        if piece >> 3 != board.turn:
            return f"{subject} is {COLOR_NAMES[piece >> 3]}'s, and it is {mover}'s move"
        return f"{subject} cannot move to {target}"
    occupant = board.squares[pattern.target]
    if occupant and occupant >> 3 == board.turn:
        return f"{mover}'s own {KIND_NAMES[occupant & 7]} is on {target}"
    which = "" if pattern.file == ANY and pattern.rank == ANY else "such "
    return f"{mover} has no {which}{KIND_NAMES[pattern.kind]} that can move to {target}"
