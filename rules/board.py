"""A mutable board that makes and unmakes moves.

A move is `origin | target << 6 | promotion << 12`, where promotion is 0 or a kind of piece. Castling is
the king taking its own rook. Game logs store moves in this form, so it never changes.

`i64` makes the compiled code use machine integers. To Python it is a plain int, and is never imported.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from rules.attacks import is_attacked_after
from rules.pieces import BLACK, EMPTY, KING, PAWN, ROOK, WHITE
from rules.squares import NO_SQUARE, PAWN_ATTACKS
from rules.zobrist import BLACK_CASTLING_KEYS, EN_PASSANT_KEYS, PIECE_KEYS, TURN_KEY, WHITE_CASTLING_KEYS

if TYPE_CHECKING:
    from mypy_extensions import i64

# An undo record packs what `unmake` needs into one int: the piece on the target square, then these fields.
_UNDO_EN_PASSANT_SHIFT: Final = 4
_UNDO_CASTLING_SHIFT: Final = 11
_UNDO_CLOCK_SHIFT: Final = 27


def castling_bit(rook: i64) -> i64:
    """Returns the bit of `Board.castling` for a rook's square, or 0 if the square is off the back ranks."""
    one: i64 = 1
    if rook < 8:
        return one << rook
    return one << (rook - 48) if rook >= 56 else 0


def castled_king(king: i64, rook: i64) -> i64:
    return king & 56 | (6 if rook > king else 2)


def castled_rook(king: i64, rook: i64) -> i64:
    return king & 56 | (5 if rook > king else 3)


@final
class Board:
    """Get a board from `rules.fen.parse_fen` or `Position.board`, and change it only through its methods."""

    def __init__(self, squares: bytearray) -> None:
        self.squares = squares
        self.turn: i64 = WHITE
        self.castling: i64 = 0  # the files of the rooks that may castle: White's in bits 0-7, Black's in 8-15
        self.en_passant: i64 = NO_SQUARE  # set only while a capture there is legal
        self.halfmove_clock: i64 = 0
        self.fullmove_number: i64 = 1
        self.white_king: i64 = NO_SQUARE
        self.black_king: i64 = NO_SQUARE
        self.key: i64 = 0  # equal for positions that are the same under the repetition rule

    def copy(self) -> Board:
        twin = Board(bytearray(self.squares))
        twin.turn = self.turn
        twin.castling = self.castling
        twin.en_passant = self.en_passant
        twin.halfmove_clock = self.halfmove_clock
        twin.fullmove_number = self.fullmove_number
        twin.white_king = self.white_king
        twin.black_king = self.black_king
        twin.key = self.key
        return twin

    def king_square(self, color: i64) -> i64:
        return self.black_king if color else self.white_king

    def is_attacked(self, square: i64, by: i64) -> bool:
        return is_attacked_after(self.squares, square, by, NO_SQUARE, NO_SQUARE, NO_SQUARE)

    def in_check(self) -> bool:
        return self.is_attacked(self.king_square(self.turn), self.turn ^ 1)

    def is_castling(self, move: i64) -> bool:
        return self.squares[move >> 6 & 63] == self.turn << 3 | ROOK

    def is_en_passant(self, move: i64) -> bool:
        return move >> 6 & 63 == self.en_passant and self.squares[move & 63] & 7 == PAWN

    def is_capture(self, move: i64) -> bool:
        victim: i64 = self.squares[move >> 6 & 63]
        return victim >> 3 != self.turn if victim else self.is_en_passant(move)

    def keeps_king_safe(self, move: i64) -> bool:
        """Returns whether a pseudo-legal move is legal."""
        origin = move & 63
        target = move >> 6 & 63
        king = self.king_square(self.turn)
        if origin == king:
            if self.is_castling(move):  # Castling is generated only when it is legal.
                return True
            king = target
        passed: i64 = target ^ 8 if self.is_en_passant(move) else NO_SQUARE
        return not is_attacked_after(self.squares, king, self.turn ^ 1, origin, passed, target)

    def put(self, square: i64, piece: i64) -> None:
        """Puts a piece on an empty square."""
        self.squares[square] = piece
        self.key ^= PIECE_KEYS[piece << 6 | square]
        if piece == KING:
            self.white_king = square
        elif piece == BLACK << 3 | KING:
            self.black_king = square

    def _lift(self, square: i64) -> i64:
        piece: i64 = self.squares[square]
        self.squares[square] = EMPTY
        self.key ^= PIECE_KEYS[piece << 6 | square]
        return piece

    def pass_turn(self) -> None:
        self.turn ^= 1
        self.key ^= TURN_KEY

    def set_castling(self, castling: i64) -> None:
        old = self.castling
        if castling != old:
            self.key ^= WHITE_CASTLING_KEYS[old & 255] ^ WHITE_CASTLING_KEYS[castling & 255]
            self.key ^= BLACK_CASTLING_KEYS[old >> 8] ^ BLACK_CASTLING_KEYS[castling >> 8]
            self.castling = castling

    def _set_en_passant(self, square: i64) -> None:
        if self.en_passant != NO_SQUARE:
            self.key ^= EN_PASSANT_KEYS[self.en_passant & 7]
        if square != NO_SQUARE:
            self.key ^= EN_PASSANT_KEYS[square & 7]
        self.en_passant = square

    def offer_en_passant(self, square: i64) -> None:
        """Notes the square that a pawn has just skipped, if the side to move can legally capture there."""
        turn = self.turn
        origin: i64
        for origin in PAWN_ATTACKS[(turn ^ 1) << 6 | square]:
            if self.squares[origin] == turn << 3 | PAWN and not is_attacked_after(
                self.squares, self.king_square(turn), turn ^ 1, origin, square ^ 8, square
            ):
                self._set_en_passant(square)
                return

    def _undo_record(self) -> i64:
        return (
            (self.en_passant + 1) << _UNDO_EN_PASSANT_SHIFT
            | self.castling << _UNDO_CASTLING_SHIFT
            | self.halfmove_clock << _UNDO_CLOCK_SHIFT
        )

    def _restore(self, undo: i64) -> None:
        self.pass_turn()
        self._set_en_passant((undo >> _UNDO_EN_PASSANT_SHIFT & 127) - 1)
        self.set_castling(undo >> _UNDO_CASTLING_SHIFT & 0xFFFF)
        self.halfmove_clock = undo >> _UNDO_CLOCK_SHIFT

    def make(self, move: i64) -> i64:
        """Plays a pseudo-legal move, and returns the undo record that `unmake` needs to take it back."""
        origin = move & 63
        target = move >> 6 & 63
        turn = self.turn
        undo = self._undo_record()
        piece = self._lift(origin)
        victim: i64 = self._lift(target) if self.squares[target] else EMPTY
        self.halfmove_clock += 1
        if victim == turn << 3 | ROOK:
            self.put(castled_king(origin, target), piece)
            self.put(castled_rook(origin, target), victim)
        else:
            self.put(target, turn << 3 | move >> 12 if move >> 12 else piece)
            if victim or piece & 7 == PAWN:
                self.halfmove_clock = 0
                if target == self.en_passant:
                    self._lift(target ^ 8)
        if self.castling:
            lost: i64 = 255 << (turn << 3) if piece & 7 == KING else castling_bit(origin)
            self.set_castling(self.castling & ~(lost | castling_bit(target)))
        self._set_en_passant(NO_SQUARE)
        self.fullmove_number += turn
        self.pass_turn()
        if origin ^ target == 16 and piece & 7 == PAWN:
            self.offer_en_passant(target ^ 8)
        return undo | victim

    def unmake(self, move: i64, undo: i64) -> None:
        origin = move & 63
        target = move >> 6 & 63
        victim = undo & 15
        self._restore(undo)
        turn = self.turn
        self.fullmove_number -= turn
        if victim == turn << 3 | ROOK:
            self._lift(castled_rook(origin, target))
            piece = self._lift(castled_king(origin, target))
        else:
            piece = self._lift(target)
        self.put(origin, turn << 3 | PAWN if move >> 12 else piece)
        if victim:
            self.put(target, victim)
        elif target == self.en_passant and piece & 7 == PAWN:
            self.put(target ^ 8, piece ^ 8)

    def make_null(self) -> i64:
        """Passes the turn, as a search may when not in check, and returns the undo record.

        The half-move clock restarts, so that no repetition spans a pass.
        """
        undo = self._undo_record()
        self._set_en_passant(NO_SQUARE)
        self.halfmove_clock = 0
        self.pass_turn()
        return undo

    def unmake_null(self, undo: i64) -> None:
        self._restore(undo)
