"""Annotation marks, and the numeric annotation glyphs (NAGs) that stand for them."""

import re
import unicodedata

NOVELTY = "N"
DIAGRAM = "D"
# These come before the move that they judge, and are often joined to it.
LEADING_MARKS = "⌓Δ∆∇≤≥¹"

# Up to 139 the numbers are the standard's. The rest are the ones that ChessBase made usual, and Scid's 201
# for a diagram. Marks such as ² and µ are what ChessBase's chess fonts leave in text that is copied from it.
_NAGS = {
    mark: number
    for number, marks in {
        1: "! (!)", 2: "? (?)", 3: "!! ‼ (!!)", 4: "?? ⁇ (??)", 5: "!? ⁉ (!?)", 6: "?! ⁈ (?!)", 7: "□ ◻ ▢ []",
        10: "= ≈", 13: "∞ ~", 14: "+= +/= ⩲ ²", 15: "=+ =/+ ⩱ ³", 16: "+/- ±", 17: "-/+ ∓ µ", 18: "+-", 19: "-+",
        20: "+--", 21: "--+", 22: "⨀ ⊙ ʘ", 26: "○", 32: "⟳ ↻", 36: "↑ |^ ƒ", 40: "→ -> ‚",
        44: "=/∞ =∞ ∞/= ∞= =/~ ~/= ⯹ ©", 132: "⇆ ⇄ <=> „", 138: "⨁ ⊕", 140: "Δ ∆", 141: "∇", 142: "⌓ ≥ >= ¹",
        143: "≤ <=", 145: "RR", 146: "N TN (N)", 147: "✕", 148: "⊥", 149: "⇔ ⟺", 150: "⇗",
        201: "D (D) [D] [#] (#) Diagram (Diagram) [Diagram] diagram (diagram) [diagram]",
    }.items()
    for mark in marks.split()
}  # fmt: skip
# Each of these NAGs speaks of White, and the next higher number says the same of Black.
_SIDED_NAGS = {22, 26, 32, 36, 40, 44, 132, 138}
_DRAW_OFFER = "(=)"
# The tokenizer must not take a mark in brackets for a variation or a tag.
BRACKETED_MARKS_PATTERN = "|".join(re.escape(mark) for mark in (*_NAGS, _DRAW_OFFER) if mark[0] in "([")
_MAX_MARKS = 4
_LONGEST_MARK = max(map(len, _NAGS))
_PLAIN = str.maketrans("–—‑−！？", "----!?", "\ufe0e\ufe0f")
_FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
# After text that matches this, an N is the knight that a pawn becomes, and a D is a German or French queen.
_BEFORE_NEW_PIECE = re.compile(r"(?:[a-h](?:[27]?[-x:×]?[a-h])?[18]|.*[=/])", re.IGNORECASE)
_LAST_LETTER = re.compile(r"[A-Za-z](?<!-O)$")


def split_marks(word: str) -> tuple[str, list[str]]:
    """Splits a word into its move, which may be empty, and the marks after it."""
    if word[-1] in "12345678":
        return word, []
    text = word.translate(_PLAIN)
    marks: list[str] = []
    while text and len(marks) < _MAX_MARKS and (mark := _last_mark(text)):
        text = text.removesuffix(mark)
        marks.insert(0, mark)
    return text, marks


def _last_mark(text: str) -> str | None:
    for length in range(min(_LONGEST_MARK, len(text)), 0, -1):
        rest, mark = text[:-length], text[-length:]
        if mark not in _NAGS and mark != _DRAW_OFFER:
            continue
        if mark in (NOVELTY, "(N)", DIAGRAM) and _BEFORE_NEW_PIECE.fullmatch(rest):
            return None
        if mark == DIAGRAM and _LAST_LETTER.search(rest.removesuffix(NOVELTY)):
            return None  # This D is only the last letter of a word.
        return mark
    is_symbol = unicodedata.category(text[-1]) in ("So", "Sm", "Co") and not text[-1].isascii()
    return text[-1] if is_symbol and text[-1] not in _FIGURINES + "×" else None


def annotation(mark: str, mover: int) -> str:
    """Returns a mark as PGN writes it: its NAG, or a comment if it has none."""
    number = _NAGS.get(mark)
    if number is None:
        return f"{{{mark}}}"
    return f"${number + mover if number in _SIDED_NAGS else number}"
