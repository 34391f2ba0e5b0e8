"""What the tags of a game mean: which chess it is, and where it starts."""

import re
from collections.abc import Callable

from rules.errors import InvalidFen, RulesError, quoted
from rules.fen import STARTING_FEN, castling_rook
from rules.fen_text import split_fen
from rules.pieces import BLACK, WHITE
from rules.position import Position
from rules.squares import NO_SQUARE, SQUARE_NAMES

_KNOWN_NAMES = {
    name.lower(): name
    for name in ("Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant")
}
# These patterns are matched against a Variant tag's letters and digits. Odds and themes count as standard
# chess, since they change the first position and none of the rules.
_STANDARD = re.compile(
    "(?:standard|normal|classic(?:al)?|orthodox|regular|bullet|lightning|blitz|rapid|untimed|correspondence"
    "|(?:from|custom|setup)(?:position)?|fromfen|thematic|handicap"
    "|(?:material|piece|pawn|pawnandmove|knight|bishop|rook|queen|time)?odds)?(?:chess|game)?"
)
_CHESS960 = re.compile(
    "(?:chess|schach)?960|(?:fischerr?andom|freestyle)(?:chess)?(?:960)?|d?frc|wildfr|chess9lx"
)
_STARTING_POSITION = Position.from_fen(STARTING_FEN)
_CASTLING_LETTERS = re.compile("[KQA-Hkqa-h]{1,4}")


def tag_name(written: str) -> str:
    return _KNOWN_NAMES.get(written.lower(), written)


def starting_position(tags: dict[str, str], warn: Callable[[str], None]) -> Position:
    variant = "".join(filter(str.isalnum, tags.get("Variant", "").lower()))
    chess960 = _CHESS960.fullmatch(variant) is not None
    if not chess960 and not _STANDARD.fullmatch(variant):
        raise RulesError(f"the variant {quoted(tags['Variant'])} is neither standard chess nor Chess960")
    fen = tags.get("FEN", "").strip()
    if not fen and not chess960:
        return _STARTING_POSITION
    try:
        return _from_fen(fen or STARTING_FEN, chess960, warn)
    except InvalidFen as error:
        raise InvalidFen(f"the FEN tag is wrong: {error}") from None


def _from_fen(fen: str, chess960: bool, warn: Callable[[str], None]) -> Position:
    """Reads a FEN tag. Impossible castling rights and en passant squares are dropped with a warning.

    Board editors leave those behind when the pieces are moved.
    """
    placement, turn, castling, en_passant, *counters = split_fen(fen)

    def written(castling: str, en_passant: str = "-") -> str:
        return " ".join([placement, turn, castling, en_passant, *counters])

    if position := _valid(written(castling, en_passant), chess960):
        return position
    chess960 = chess960 or _shows_chess960(castling, _valid(written(castling), chess960=True))
    kept, dropped = castling, []
    if _CASTLING_LETTERS.fullmatch(castling):
        kept = "".join(right for right in castling if _valid(written(right), chess960)) or "-"
        if stale := "".join(right for right in castling if right not in kept):
            dropped.append(f"castling rights {stale} are dropped, since the king or rook is not in place")
    if en_passant in SQUARE_NAMES and not _valid(written(kept, en_passant), chess960):
        dropped.append(f"en passant square {en_passant} is dropped, since no pawn can just have skipped it")
        en_passant = "-"
    position = Position.from_fen(written(kept, en_passant), chess960)
    for what in dropped:
        warn(f"the FEN tag's {what}")
    return position


def _valid(fen: str, chess960: bool) -> Position | None:
    try:
        return Position.from_fen(fen, chess960)
    except InvalidFen:
        return None


def _shows_chess960(castling: str, position: Position | None) -> bool:
    """Returns whether the castling rights show Chess960, since some programs leave out the Variant tag.

    They do if they name files, or if White's mirror Black's, which stale rights seldom do.
    """
    if position is None:
        return False
    if castling.strip("KQkq-"):
        return True
    board = position.board()
    if castling.isupper() or castling.islower() or board.king_square(WHITE) ^ 56 != board.king_square(BLACK):
        return False
    rooks = [(castling_rook(board, WHITE, side), castling_rook(board, BLACK, side)) for side in (True, False)]
    is_mirrored = all(NO_SQUARE in (white, black) or white ^ 56 == black for white, black in rooks)
    return is_mirrored and _valid(position.fen(), chess960=False) is None
