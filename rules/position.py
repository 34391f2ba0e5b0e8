"""A position as an immutable value, with just enough history to judge repetition."""

from __future__ import annotations

from typing import Final, final

from rules.attacks import attackers
from rules.board import Board
from rules.fen import format_fen, parse_fen
from rules.material import is_insufficient, material_of
from rules.mating import can_mate, is_dead
from rules.move_parser import parse_move
from rules.movegen import has_legal_move, legal_moves, legal_moves_from
from rules.notation import format_san, format_uci
from rules.squares import SQUARE_NAMES

_KEY_BYTES: Final = 8
FIFTY_MOVES_PLIES: Final = 100
_SEVENTY_FIVE_MOVES_PLIES: Final = 150
# The seventy-five-move rule ends a game before it can repeat a position that is older than this.
_MAX_HISTORY_BYTES: Final = _SEVENTY_FIVE_MOVES_PLIES * _KEY_BYTES


def _key_bytes(board: Board) -> bytes:
    key: int = board.key
    return key.to_bytes(_KEY_BYTES, "little")


@final
class Position:
    """An immutable position. Start with `from_fen`, and go on with `after`."""

    def __init__(self, board: Board, chess960: bool, earlier_keys: bytes) -> None:
        self.turn: Final[int] = board.turn
        self.chess960: Final = chess960
        self._board: Final = board
        # The keys of the positions since the last capture or pawn move are kept back to back.
        self._earlier_keys: Final = earlier_keys
        self._legal_uci: list[str] | None = None

    @staticmethod
    def from_fen(fen: str, chess960: bool = False) -> Position:
        """Reads a FEN. Raises InvalidFen, also for a position that cannot arise."""
        return Position(parse_fen(fen, chess960), chess960, b"")

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and self.chess960 == other.chess960
            and self._earlier_keys == other._earlier_keys
            and self.fen() == other.fen()
        )

    def __hash__(self) -> int:
        return self._board.key

    def __repr__(self) -> str:
        return f"<Position {self.fen()}>"

    def fen(self) -> str:
        return format_fen(self._board)

    def board(self) -> Board:
        """Returns a mutable copy of the board, for a search."""
        return self._board.copy()

    def move_number(self) -> int:
        return self._board.fullmove_number

    def legal_uci(self) -> list[str]:
        return self._cached_legal_uci().copy()

    def _cached_legal_uci(self) -> list[str]:
        texts = self._legal_uci
        if texts is None:
            texts = [format_uci(self._board, move, self.chess960) for move in legal_moves(self._board)]
            self._legal_uci = texts
        return texts

    def checkers(self) -> list[str]:
        """Returns the squares of the pieces that give check."""
        board = self._board
        if not board.in_check():
            return []
        return [
            SQUARE_NAMES[at] for at in attackers(board.squares, board.king_square(board.turn), board.turn ^ 1)
        ]

    def parse_move(self, text: str) -> int:
        """Returns the legal move that this UCI or SAN means. A RulesError says why none fits."""
        return parse_move(self._board, text)

    def after(self, move: int) -> Position:
        """Returns the position after a move. The move must be legal, and is not checked."""
        board = self._board.copy()
        board.make(move)
        if board.halfmove_clock == 0:
            return Position(board, self.chess960, b"")
        keys = self._earlier_keys + _key_bytes(self._board)
        return Position(board, self.chess960, keys[_KEY_BYTES:] if len(keys) > _MAX_HISTORY_BYTES else keys)

    def uci(self, move: int) -> str:
        return format_uci(self._board, move, self.chess960)

    def san(self, move: int, after: Position) -> str:
        """Returns the move's SAN. `after` must be `self.after(move)`, which the caller has anyway."""
        text = format_san(self._board, move)
        if not after._board.in_check():
            return text
        can_reply = has_legal_move(after._board) if after._legal_uci is None else bool(after._legal_uci)
        return text + ("+" if can_reply else "#")

    def ending(self, claim_draws: bool = False) -> str | None:
        """Returns why the game is over, or None.

        With `claim_draws`, a draw that a player could claim does not end the game.
        """
        board = self._board
        if not self._cached_legal_uci():
            return "checkmate" if board.in_check() else "stalemate"
        if is_insufficient(material_of(board.squares)):
            return "insufficient_material"
        if is_dead(board):
            return "dead_position"
        if not claim_draws:
            return self.claimable_draw()
        if self._occurrences() >= 5:
            return "fivefold_repetition"
        return "seventy_five_moves" if board.halfmove_clock >= _SEVENTY_FIVE_MOVES_PLIES else None

    def claimable_draw(self) -> str | None:
        if self._occurrences() >= 3:
            return "threefold_repetition"
        if self._board.halfmove_clock >= FIFTY_MOVES_PLIES and self._cached_legal_uci():
            return "fifty_moves"
        return None

    def _occurrences(self) -> int:
        if len(self._earlier_keys) < 4 * _KEY_BYTES:
            return 1
        return 1 + self._earlier_keys.count(_key_bytes(self._board))

    def plies_since_occurrences(self) -> list[int]:
        """Returns how many plies ago this position stood each time, oldest first, ending with 0."""
        keys, key = self._earlier_keys, _key_bytes(self._board)
        starts = range(0, len(keys), _KEY_BYTES)
        return [(len(keys) - at) // _KEY_BYTES for at in starts if keys.startswith(key, at)] + [0]

    def can_mate(self, color: int) -> bool:
        """Returns False only when it is proved that no series of legal moves lets that side give mate."""
        return can_mate(self._board, color)

    def touch_moves(self, square: int) -> list[int]:
        """Returns the legal moves that a touch allows: those that move the touched piece, or capture it."""
        board = self._board
        piece = board.squares[square]
        if not piece or piece >> 3 == board.turn:
            return legal_moves_from(board, square)
        return [move for move in legal_moves(board) if _victim_square(board, move) == square]

    def moves_after_second_touch(self, first: int, second: int) -> list[int]:
        """Returns the moves of `touch_moves(first)` that a second touch still allows.

        The list is empty if touching the second square counts for nothing.
        """
        board, moves = self._board, self.touch_moves(first)
        if not board.squares[second]:
            return []
        if board.squares[first] >> 3 == board.squares[second] >> 3:
            # FIDE 4.4.1: a player who touches the king and then a rook must castle, which is stored as taking
            # that rook.
            is_own = board.squares[first] >> 3 == board.turn
            return [move for move in moves if is_own and move >> 6 & 63 == second]
        # FIDE 4.3.3: the player's piece must take the opponent's if it can. If it cannot, the first touch
        # still binds, and a third touch counts for nothing.
        others = self.touch_moves(second)
        return [move for move in moves if move in others] or moves


def _victim_square(board: Board, move: int) -> int:
    target = move >> 6 & 63
    return target ^ 8 if board.is_en_passant(move) else target
