"""Whether a side could still give mate by any series of legal moves, both sides helping.

"No" is said only with a proof: every line is followed until it closes, and we give up at the first that
stays open. A line closes when the game ends otherwise than by that side's mate, when the material or the
locked pawns rule a mate out, or when it meets a position that is already being followed. The counts of
fifty moves and of repetitions are ignored, which can only leave more lines open.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from rules.blockade import is_blockaded
from rules.board import Board
from rules.material import lacks_mating_material, material_of
from rules.movegen import has_legal_move, legal_moves, pseudo_legal_moves_from
from rules.pieces import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE
from rules.squares import BISHOP_RAYS, KING_STEPS

if TYPE_CHECKING:
    from mypy_extensions import i64

_MAX_NODES: Final = 2000
_BLOCKADE_COST_NODES: Final = 100
# A line stays open once its positions have offered this many moves in all. So an ordinary position is given
# up within a dozen plies, and a cramped one is followed far.
_MAX_CHOICES_IN_LINE: Final = 300


def can_mate(board: Board, color: int) -> bool:
    if not has_legal_move(board):
        return board.turn != color and board.in_check()
    return not _Proof(board.copy(), color).closes(_MAX_CHOICES_IN_LINE, True)


def is_dead(board: Board) -> bool:
    """Returns whether locked pawns keep both sides from ever mating. The side to move must have a move."""
    return _looks_locked(board) and is_blockaded(board, [WHITE, BLACK])


@final
class _Proof:
    def __init__(self, board: Board, winner: int) -> None:
        self._board = board
        self._winner = winner
        self._nodes_left = _MAX_NODES
        self._seen: set[int] = set()

    def closes(self, choices_left: int, reshaped: bool) -> bool:
        """Returns whether every line from here closes.

        `reshaped` says that the last move may have made a blockade, which is then tested for.
        """
        board = self._board
        self._nodes_left -= 1
        if board.key in self._seen or lacks_mating_material(material_of(board.squares), self._winner):
            return True
        self._seen.add(board.key)
        moves = legal_moves(board)
        in_check = board.in_check()
        if not moves:
            return board.turn == self._winner or not in_check
        if self._nodes_left < 0:
            return False
        if reshaped and _looks_locked(board):
            self._nodes_left -= _BLOCKADE_COST_NODES
            if is_blockaded(board, [self._winner]):
                return True
        if choices_left < len(moves):
            return False
        for move in moves:
            undo = board.make(move)
            closed = self.closes(choices_left - len(moves), in_check or board.halfmove_clock == 0)
            board.unmake(move, undo)
            if not closed:
                return False
        return True


def _looks_locked(board: Board) -> bool:
    """Tests cheaply for a blockade: all pawns are obstructed, and no knight, rook or queen can move."""
    squares = board.squares
    has_pawns = False
    square: i64
    for square in range(64):
        if squares[square] & 7 == PAWN:
            if not _is_obstructed(board, square):
                return False
            has_pawns = True
    return has_pawns and not _has_free_piece(board)


def _has_free_piece(board: Board) -> bool:
    square: i64
    for square in range(64):
        kind: i64 = board.squares[square] & 7
        if kind in (KNIGHT, ROOK, QUEEN) and pseudo_legal_moves_from(board, square):
            return True
    return False


def _is_obstructed(board: Board, pawn: i64) -> bool:
    squares = board.squares
    forward: i64 = -8 if squares[pawn] >> 3 else 8
    square = pawn + forward
    while 0 <= square < 64:
        if squares[square] and not _can_step_aside(board, square):
            return True
        square += forward
    return False


def _can_step_aside(board: Board, square: i64) -> bool:
    """Returns whether the man on the square is a king or bishop with a free step, and so blocks no pawn."""
    piece: i64 = board.squares[square]
    if piece & 7 == KING:
        for step in KING_STEPS[square]:
            if not board.squares[step] and not board.is_attacked(step, piece >> 3 ^ 1):
                return True
    elif piece & 7 == BISHOP:
        for ray in BISHOP_RAYS[square]:
            if not board.squares[ray[0]]:
                return True
    return False
