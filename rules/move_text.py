"""What the text of a move says, before any position is looked at."""

import re
from typing import Final, final

from rules.errors import InvalidMove, quoted
from rules.pieces import BISHOP, KING, PAWN, PIECE_LETTERS
from rules.squares import FILE_NAMES

ANY: Final = -1

_MAX_MOVE_CHARACTERS: Final = 32
_PLAIN_SYMBOLS: Final = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:‐‑‒–—−", "KQRBNKQRBNxx------", "♙♟\ufe0e\ufe0f")
_DECORATED: Final = re.compile(r"(?:[0-9]+[.…]+)?(.*?)(?:[+#!?†‡]|\(?e\.?p\.?\)?)*", re.IGNORECASE)
_CASTLING: Final = re.compile(r"[o0]-?[o0](-?[o0])?")
_MOVE: Final = re.compile(r"([kqrbn])??([a-h])?([1-8])?([-x])?([a-h])([1-8])(x)?(?:[=/(]?([qrbnkp])\)?)?")
_FOREIGN: Final = re.compile(r"([^\W\d_]{1,2}?)[a-h]?[1-8]?[-x]?[a-h][1-8]|[a-h1-8x-]+[18]=?([^\W\d_])")
_FOREIGN_PIECES: Final = {
    "S": "German for a knight",
    "L": "German for a bishop",
    "T": "German, French or Spanish for a rook",
    "D": "German, French or Spanish for a queen",
    "C": "French or Spanish for a knight",
    "F": "French for a bishop",
    "A": "Spanish or Italian for a bishop",
    "P": "Dutch for a knight, and a pawn takes no letter",
    "G": "Polish for a bishop",
    "H": "Polish for a queen",
    "W": "Polish for a rook",
}


@final
class MovePattern:
    """The parts of a move that a text names. The others are ANY."""

    def __init__(self, kind: int, file: int, rank: int, target: int, promotion: int, captures: bool) -> None:
        self.kind = kind
        self.file = file
        self.rank = rank
        self.target = target
        self.promotion = promotion
        self.captures = captures


def bare_move(text: str) -> str:
    """Returns the text in plain letters, without spaces, move number, check marks and marks such as `!?`."""
    if len(text) > _MAX_MOVE_CHARACTERS:
        raise InvalidMove(f"{quoted(text)} is too long to be a move")
    if text.isascii() and text.isalnum() and text[-1] <= "9":
        return text
    match = _DECORATED.fullmatch("".join(text.translate(_PLAIN_SYMBOLS).split()))
    return match[1] if match else text


def castling_side(bare: str) -> str | None:
    """Returns `kingside` or `queenside` for a text that means castling, and None for any other."""
    match = _CASTLING.fullmatch(bare.lower())
    if match is None:
        return None
    return "queenside" if match[1] else "kingside"


def read_patterns(bare: str, text: str) -> list[MovePattern]:
    """Returns a move's readings, likeliest first. Only a leading b or B has two: the file and the bishop."""
    match = _MOVE.fullmatch(bare.lower()) if bare.isascii() else None
    if match is None or _starts_with_foreign_piece(bare):
        raise InvalidMove(_why_unreadable(bare, text))
    letter, file, rank, sign, target_file, target_rank, late_sign, promotion = match.groups()
    pattern = MovePattern(
        _kind(letter) if letter else ANY if file and rank else PAWN,
        FILE_NAMES.index(file) if file else ANY,
        int(rank) - 1 if rank else ANY,
        FILE_NAMES.index(target_file) + 8 * (int(target_rank) - 1),
        _kind(promotion) if promotion else 0,
        sign == "x" or late_sign == "x",
    )
    if pattern.promotion in (PAWN, KING):
        raise InvalidMove(f"{quoted(text)} is not a move: a pawn becomes a queen, rook, bishop or knight")
    if not letter and not file and (rank or sign == "-"):
        raise InvalidMove(_why_unreadable(bare, text))
    if letter or file != "b" or promotion:
        return [pattern]
    bishop = MovePattern(BISHOP, ANY, pattern.rank, pattern.target, 0, pattern.captures)
    if rank:  # b1c3 and B1C3 are coordinates. B1c3 is SAN, unless a phone capitalised its first letter.
        return [bishop, pattern] if bare[0] == "B" and not bare.isupper() else [pattern]
    return [bishop] if bare[0] == "B" and not bare.isupper() else [pattern, bishop]


def _kind(letter: str) -> int:
    return PIECE_LETTERS.index(letter.upper())


def _starts_with_foreign_piece(bare: str) -> bool:
    """Spots the like of `Dxe4`, a German queen's move. `D4`, `D2d4` and `DXE4` are pawn moves in capitals."""
    return bare[0] in "ACDFGH" and not bare.isupper() and not bare[1].isdigit()


def _why_unreadable(bare: str, text: str) -> str:
    if bare in ("--", "0000", "Z0", "@@@@"):
        return f"{quoted(text)} is a null move, and a player cannot pass"
    match = _FOREIGN.fullmatch(bare)
    letter = (match[1] or match[2]) if match else ""
    if letter in _FOREIGN_PIECES or not letter.isascii() or (letter.isupper() and letter not in "KQRBN"):
        meaning = f" (it is {_FOREIGN_PIECES[letter]})" if letter in _FOREIGN_PIECES else ""
        return f"{quoted(text)}: {letter} is not an English piece letter{meaning}; use K, Q, R, B or N"
    return f"{quoted(text)} is not a move: write it like e2e4, Nf3, O-O or e8=Q"
