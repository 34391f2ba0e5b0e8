"""Plays the move text of one game, token by token, and keeps a tidy copy of it."""

import re
from dataclasses import dataclass

from rules.errors import RulesError, quoted
from rules.pgn.game import PgnGame
from rules.pgn.tokens import Token
from rules.pgn.writer import comment_words, move_number
from rules.pieces import BLACK, WHITE
from rules.position import Position

_MAX_VARIATION_DEPTH = 256
_GLYPHS = {
    symbol: f"${number}"
    for number, symbols in {
        1: "!", 2: "?", 3: "!! ‼", 4: "?? ⁇", 5: "!? ⁉", 6: "?! ⁈", 7: "□", 10: "=", 13: "∞",
        14: "+= +/= ⩲", 15: "=+ =/+ ⩱", 16: "+/- ±", 17: "-/+ ∓", 18: "+- +− +–", 19: "-+ −+ –+",
    }.items()
    for symbol in symbols.split()
}  # fmt: skip
_LAST_GLYPH = re.compile(f"(?:{'|'.join(map(re.escape, _GLYPHS))})$")
_LONGEST_GLYPH = max(map(len, _GLYPHS))
_SAYS_NOTHING_NEW = {"", "+", "++", "#", "e.p.", "e.p", "ep", "(e.p.)", "(ep)", "e.p.+", "e.p.#"}


@dataclass(slots=True)
class _Line:
    """The main line or a variation. Its position is None once a variation cannot be followed."""

    position: Position | None
    previous: Position | None = None
    white_number: int = 0  # as written before White's last move


class Movetext:
    """`add` raises RulesError for a fault that spoils the game."""

    def __init__(self, game: PgnGame) -> None:
        self._game = game
        self._lines = [_Line(game.start)]
        self._number = 0  # as written before the coming move
        self._interrupted = True

    def in_variation(self) -> bool:
        return len(self._lines) > 1

    def add(self, token: Token) -> None:
        if token.kind == "word":
            self._add_word(token)
        elif token.kind in ("number", "dots"):
            self._add_number(token.text)
        elif token.kind == "open":
            self._open_variation()
        elif token.kind == "close":
            self._close_variation()
        elif token.kind == "nag":
            self._annotate([token.text])
        else:  # a comment, or a result inside a variation
            self._annotate(comment_words(token.text))

    def _annotate(self, words: list[str]) -> None:
        self._game.words += words
        self._game.annotated = self._interrupted = True

    def _open_variation(self) -> None:
        if len(self._lines) > _MAX_VARIATION_DEPTH:
            raise RulesError(f"variations are nested more than {_MAX_VARIATION_DEPTH} deep")
        self._lines.append(_Line(self._lines[-1].previous))
        self._annotate(["("])

    def _close_variation(self) -> None:
        if not self.in_variation():
            raise RulesError("a ) closes no variation")
        self._lines.pop()
        self._number = 0
        self._annotate([")"])

    def _add_number(self, text: str) -> None:
        if self._lines[-1].position is None:
            self._game.words.append(text)
        elif digits := text.rstrip(" .…"):
            self._number = int(digits)

    def _add_word(self, token: Token) -> None:
        text = token.text
        glyphs: list[str] = []
        while len(glyphs) < 3 and (match := _LAST_GLYPH.search(text, max(0, len(text) - _LONGEST_GLYPH))):
            text = text[: match.start()]
            glyphs.insert(0, _GLYPHS[match[0]])
        if text not in _SAYS_NOTHING_NEW:
            if self.in_variation():
                self._play_in_variation(text, token.line)
            else:
                self._game.moves.append(self._play(text))
                self._game.end = self._lines[0].position
        if glyphs:
            self._annotate(glyphs)

    def _play_in_variation(self, text: str, line_number: int) -> None:
        line, game = self._lines[-1], self._game
        if line.position is not None:
            try:
                self._play(text)
                return
            except RulesError as error:
                number = move_number(line.position)
                where = f"game {game.number}, line {line_number}, move {number} of a variation"
                game.warn(f"{where}: {error}; the variation is kept as written")
                text = f"{number} {text}"
        line.previous, line.position = line.position, None
        game.words.append(text)

    def _play(self, text: str) -> tuple[str, str]:
        line = self._lines[-1]
        position = line.position
        assert position is not None
        move = position.parse_move(text)
        self._check_number(line, position, text)
        after = position.after(move)
        san = position.san(move, after)
        numbered = position.turn == WHITE or self._interrupted
        self._game.words.append(f"{move_number(position)} {san}" if numbered else san)
        line.previous, line.position = position, after
        line.white_number = self._number if position.turn == WHITE else 0
        self._number, self._interrupted = 0, False
        return position.uci(move), san

    def _check_number(self, line: _Line, position: Position, text: str) -> None:
        """Numbers are often a little wrong. They matter only where they show that a move would be misread."""
        if position.turn == BLACK and line.white_number and self._number == line.white_number + 1:
            raise RulesError(f"Black's move is missing before {self._number}. {quoted(text)}")
        if self._number > 1 and not self._game.moves and "FEN" not in self._game.tags:
            raise RulesError(f"the moves start at number {self._number}, and no FEN tag gives that position")
