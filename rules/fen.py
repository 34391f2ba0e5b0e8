"""FEN in and out. Castling is read as FEN, X-FEN or Shredder-FEN, and written as X-FEN."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rules.board import Board, castling_bit
from rules.errors import InvalidFen, quoted
from rules.fen_text import split_fen
from rules.pieces import BLACK, COLOR_NAMES, PIECE_LETTERS, ROOK, WHITE
from rules.squares import FILE_NAMES, NO_SQUARE, SQUARE_NAMES
from rules.validity import check_checks, check_en_passant, check_men

if TYPE_CHECKING:
    from mypy_extensions import i64

STARTING_FEN: Final = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

_MAX_COUNTER: Final = 999_999
_LETTER_CODES: Final = PIECE_LETTERS.encode()
_LONGEST_PLACEMENT: Final = bytes(72)


def parse_fen(fen: str, chess960: bool = False) -> Board:
    """Returns the board of a FEN. Raises InvalidFen, also for a position that cannot arise in a game."""
    fields = split_fen(fen)
    board = parse_unchecked_fen(fen, chess960)
    check_men(board)
    skipped = _parse_en_passant(fields[3])
    if skipped != NO_SQUARE:
        check_en_passant(board, skipped)
    check_checks(board, skipped)
    return board


def parse_unchecked_fen(fen: str, chess960: bool = False) -> Board:
    """Reads a FEN whose position needs only its two kings, since perft suites hold impossible positions."""
    placement, turn, castling, en_passant, halfmove_clock, fullmove_number = split_fen(fen)
    board = _parse_placement(placement)
    if turn.lower() not in ("w", "b"):
        raise InvalidFen(f"the side to move must be w or b, not {quoted(turn)}")
    if turn.lower() == "b":
        board.pass_turn()
    if castling != "-":
        for letter in castling:
            board.set_castling(board.castling | castling_bit(_parse_castling_rook(board, letter, chess960)))
    skipped = _parse_en_passant(en_passant)
    if skipped != NO_SQUARE:
        board.offer_en_passant(skipped)
    board.halfmove_clock = _parse_counter(halfmove_clock, "half-move clock")
    board.fullmove_number = max(1, _parse_counter(fullmove_number, "move number"))
    return board


def _parse_placement(placement: str) -> Board:
    rows = placement.split("/")
    if len(rows) != 8:
        raise InvalidFen(f"the board must have 8 ranks, and has {len(rows)}")
    board = Board(bytearray(64))
    for rank in range(8):
        file = 0
        for letter in rows[7 - rank]:
            if letter in "12345678":
                file += int(letter)
                continue
            if letter not in "PNBRQKpnbrqk":
                raise InvalidFen(f"{quoted(letter)} on rank {rank + 1} is not a piece")
            if file < 8:
                board.put(rank * 8 + file, PIECE_LETTERS.index(letter))
            file += 1
        if file != 8:
            raise InvalidFen(f"rank {rank + 1} must have 8 squares, and has {file}")
    for name, king in zip(COLOR_NAMES, "Kk", strict=True):
        if placement.count(king) != 1:
            raise InvalidFen(f"{name} must have one king, and has {placement.count(king)}")
    return board


def _parse_castling_rook(board: Board, letter: str, chess960: bool) -> int:
    if letter not in "KQABCDEFGHkqabcdefgh":
        raise InvalidFen(f"{quoted(letter)} is not a castling right: write some of KQkq, or -")
    color = WHITE if letter.isupper() else BLACK
    king, corner = board.king_square(color), 56 * color
    right = f"castling right {letter} needs {COLOR_NAMES[color]}'s"
    if king & 56 != corner:
        raise InvalidFen(f"{right} king on its first rank")
    if letter in "KQkq":
        rook = _outermost_rook(board, color, letter in "Kk")
    else:
        rook = corner + FILE_NAMES.index(letter.lower())
    if rook == NO_SQUARE or board.squares[rook] != color << 3 | ROOK:
        raise InvalidFen(f"{right} rook to castle with, and there is none")
    if not chess960 and (king != corner + 4 or rook not in (corner, corner + 7)):
        raise InvalidFen(f"{right} king and rook on their starting squares, unless the variant is chess960")
    if castling_rook(board, color, rook > king) not in (NO_SQUARE, rook):
        raise InvalidFen(f"{COLOR_NAMES[color]} has two castling rights on one side of the king")
    return rook


def _parse_en_passant(text: str) -> int:
    if text == "-":
        return NO_SQUARE
    if text.lower() not in SQUARE_NAMES or text[1] not in "36":
        raise InvalidFen(f"the en passant square must be on rank 3 or 6, or -, not {quoted(text)}")
    return SQUARE_NAMES.index(text.lower())


def _parse_counter(text: str, name: str) -> int:
    if not (text.isascii() and text.isdigit()) or int(text) > _MAX_COUNTER:
        raise InvalidFen(f"the {name} must be a number from 0 to {_MAX_COUNTER}, not {quoted(text)}")
    return int(text)


def castling_rook(board: Board, color: i64, kingside: bool) -> i64:
    """Returns the square of the rook that has the right to castle on that side, or NO_SQUARE."""
    king = board.king_square(color)
    step: i64 = 1 if kingside else -1
    square = king + step
    while square >> 3 == 7 * color:
        if board.castling & castling_bit(square):
            return square
        square += step
    return NO_SQUARE


def _outermost_rook(board: Board, color: i64, kingside: bool) -> i64:
    square: i64 = 56 * color + (7 if kingside else 0)
    while square != board.king_square(color):
        if board.squares[square] == color << 3 | ROOK:
            return square
        square += -1 if kingside else 1
    return NO_SQUARE


def format_fen(board: Board) -> str:
    turn = "b" if board.turn else "w"
    castling = _format_castling(board) if board.castling else "-"
    en_passant = "-" if board.en_passant == NO_SQUARE else SQUARE_NAMES[board.en_passant]
    # The counters stop at their bound, so that whatever is written can be read again.
    clock = min(board.halfmove_clock, _MAX_COUNTER)
    number = min(board.fullmove_number, _MAX_COUNTER)
    return f"{_format_placement(board.squares)} {turn} {castling} {en_passant} {clock} {number}"


def _format_placement(squares: bytearray) -> str:
    text = bytearray(_LONGEST_PLACEMENT)
    length: i64 = 0
    gap: i64 = 0
    index: i64
    for index in range(64):
        piece: i64 = squares[index ^ 56]
        if piece:
            text[length] = _LETTER_CODES[piece]
            length += 1
            gap = 0
        else:
            if not gap:
                length += 1
            gap += 1
            text[length - 1] = ord("0") + gap
        if index & 7 == 7:
            text[length] = ord("/")
            length += 1
            gap = 0
    return text.decode()[: length - 1]


def _format_castling(board: Board) -> str:
    return (
        _format_right(board, WHITE, True, "K")
        + _format_right(board, WHITE, False, "Q")
        + _format_right(board, BLACK, True, "k")
        + _format_right(board, BLACK, False, "q")
    )


def _format_right(board: Board, color: i64, kingside: bool, letter: str) -> str:
    rook = castling_rook(board, color, kingside)
    if rook == NO_SQUARE:
        return ""
    if rook == _outermost_rook(board, color, kingside):
        return letter
    return FILE_NAMES[rook & 7] if color else FILE_NAMES[rook & 7].upper()
