"""What the rules refuse. Each error has a stable `code`, and its text names the cause."""

from typing import ClassVar

_MAX_QUOTED_CHARACTERS = 24


class RulesError(ValueError):
    code: ClassVar[str] = "invalid_request"


class InvalidFen(RulesError):
    """The text is not a FEN, or its position cannot arise."""

    code = "invalid_fen"


class InvalidMove(RulesError):
    """The text is not a move in any position."""

    code = "invalid_move"


class IllegalMove(RulesError):
    """The move is well written, but cannot be played here."""

    code = "illegal_move"


class AmbiguousMove(RulesError):
    """The text fits more than one legal move."""

    code = "ambiguous_move"


class PromotionRequired(RulesError):
    """A pawn reaches the last rank, and the text does not say what it becomes."""

    code = "promotion_required"


def quoted(text: str) -> str:
    """Returns a short, printable piece of someone's input, for an error message."""
    if len(text) > _MAX_QUOTED_CHARACTERS:
        text = text[:_MAX_QUOTED_CHARACTERS] + "…"
    return repr(text)
