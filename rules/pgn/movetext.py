"""Plays the move text of one game, token by token, and keeps a tidy copy of it."""

import re
from dataclasses import dataclass

from rules.board import Board
from rules.errors import RulesError, quoted
from rules.move_parser import parse_move
from rules.pgn.game import PgnGame
from rules.pgn.glyphs import DIAGRAM, NOVELTY, annotation, split_marks
from rules.pgn.tokens import Token
from rules.pgn.writer import comment_words, move_number
from rules.pieces import BLACK, WHITE
from rules.position import Position

_MAX_VARIATION_DEPTH = 256
_NUMBERED_MOVE = re.compile(r"\s*([0-9]{1,6})\. ?(\w\S*?)[,;]?(?:\s|$)")
_CLOCK = re.compile(r"\[%clk\s+(?:([0-9]{1,4}):)?([0-9]{1,3}):([0-9]{1,2}(?:\.[0-9]{1,6})?)\s*\]")
# Each of these marks is also a piece's letter, D being the queen in German, French and Spanish.
_PIECES_OR_MARKS = {
    NOVELTY: ("N", "a knight", "$146 for a novelty"),
    DIAGRAM: ("Q", "a queen", "$201 for a diagram"),
}
_SAYS_NOTHING_NEW = {
    *("", "+", "++", "#", "†", "‡", "ch", "ch.", "check", "mate", "checkmate"),
    *("e.p.", "e.p", "ep", "(e.p.)", "(ep)", "e.p.+", "e.p.#"),
}


@dataclass(slots=True)
class _Line:
    """The main line or a variation. Its position is None once a variation cannot be followed."""

    position: Position | None
    previous: Position | None = None
    white_number: int = 0  # the number written before White's last move, or 0 once Black has replied
    last_number: int = 0  # the number written before White's last move, kept after Black's reply


class Movetext:
    """Plays one game's tokens. `add` raises RulesError for a fault that spoils the game."""

    def __init__(self, game: PgnGame) -> None:
        self._game = game
        self._lines = [_Line(game.start)]
        self._number = 0  # the number written before the coming move
        self._dots = 0  # how many dots follow that number. More than one announces a move of Black's.
        self._last_word = ""  # This is empty unless the last token was a word.
        self._interrupted = True

    def in_variation(self) -> bool:
        return len(self._lines) > 1

    def has_number(self) -> bool:
        """Returns whether a number announces the coming move."""
        return bool(self._number or self._dots)

    def lacks_number(self) -> bool:
        """Returns whether White is to move and the move has no number, although White's last had one."""
        line = self._lines[-1]
        is_white = line.position is not None and line.position.turn == WHITE
        return is_white and line.last_number > 0 and not self.has_number()

    def add(self, token: Token) -> None:
        if token.kind == "word":
            self._add_word(token)
            self._last_word = token.text
            return
        self._last_word = ""
        if token.kind in ("number", "dots"):
            self._add_number(token.text)
        elif token.kind == "open":
            self._open_variation()
        elif token.kind == "close":
            self._close_variation()
        elif token.kind == "nag":
            self._annotate([token.text])
        else:  # a comment, or a result inside a variation
            if token.value == ";":
                self._warn_of_hidden_moves(token)
            if not self.in_variation() and (clock := _CLOCK.search(token.text)):
                seconds = 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3])
                self._game.clocks_ms[len(self._game.moves)] = round(1000 * seconds)
            self._annotate(comment_words(token.text))

    def _warn_of_hidden_moves(self, comment: Token) -> None:
        """Warns of moves after a `;`, as in `1. e4 e5; 2. Nf3`, which the standard reads as a comment."""
        line, numbered = self._lines[-1], _NUMBERED_MOVE.match(comment.text)
        if numbered and line.position is not None and int(numbered[1]) == line.last_number + 1:
            self._warn(comment.line, f"a ; starts a comment, so {quoted(comment.text.strip())} is not played")

    def _warn(self, line_number: int, warning: str) -> None:
        self._game.warn(f"game {self._game.number}, line {line_number}: {warning}")

    def _annotate(self, words: list[str]) -> None:
        self._game.words += words
        self._game.annotated = self._interrupted = True

    def _open_variation(self) -> None:
        if len(self._lines) > _MAX_VARIATION_DEPTH:
            raise RulesError(f"variations are nested more than {_MAX_VARIATION_DEPTH} deep")
        self._lines.append(_Line(self._lines[-1].previous))
        self._dots = 0
        self._annotate(["("])

    def _close_variation(self) -> None:
        if not self.in_variation():
            raise RulesError("a ) closes no variation")
        self._lines.pop()
        self._number = self._dots = 0
        self._annotate([")"])

    def _add_number(self, text: str) -> None:
        if self._lines[-1].position is None:
            self._game.words.append(text)
            return
        if digits := text.rstrip(" .…"):
            self._number, self._dots = int(digits), 0
        self._dots += text.count(".") + 3 * text.count("…")

    def _add_word(self, token: Token) -> None:
        text, marks = split_marks(token.text)
        awaits_move = self.has_number() or (token.text == NOVELTY and not self._game.moves)
        if token.text in _PIECES_OR_MARKS and awaits_move:
            # No move comes before the letter, so it is no mark but a piece that was parted from its square.
            text, marks = token.text, []
        if text not in _SAYS_NOTHING_NEW:
            if self.in_variation():
                self._play_in_variation(text, token.line)
            else:
                self._warn_of_a_jump(token.line)
                self._game.moves.append(self._play(text))
                self._game.end = self._lines[0].position
        if marks:
            previous = self._lines[-1].previous
            self._annotate([annotation(mark, previous.turn if previous else WHITE) for mark in marks])

    def _warn_of_a_jump(self, line_number: int) -> None:
        """Warns of a jump in the numbers, since a lost or doubled pair of moves can leave the rest legal."""
        line, number = self._lines[0], self._number
        is_white = line.position is not None and line.position.turn == WHITE
        if is_white and number and line.last_number and number != line.last_number + 1 and self._dots <= 1:
            self._warn(
                line_number, f"move {number} follows move {line.last_number}: moves may be missing or extra"
            )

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
        if self._dots > 1 and position.turn == WHITE:
            raise RulesError(f"{quoted(text)} is numbered as Black's move, but it is White's turn")
        if self._last_word in _PIECES_OR_MARKS:
            letter, piece, glyph = _PIECES_OR_MARKS[self._last_word]
            if _is_legal(position.board(), letter + text):
                written = quoted(f"{self._last_word} {text}")
                raise RulesError(f"{written} is ambiguous: write {letter}{text} for {piece}, or {glyph}")
        move = position.parse_move(text)
        self._check_number(line, position, text)
        after = position.after(move)
        san = position.san(move, after)
        numbered = position.turn == WHITE or self._interrupted
        self._game.words.append(f"{move_number(position)} {san}" if numbered else san)
        line.previous, line.position = position, after
        line.white_number = self._number if position.turn == WHITE else 0
        if position.turn == WHITE:
            line.last_number = self._number
        self._number, self._dots, self._interrupted = 0, 0, False
        return position.uci(move), san

    def _check_number(self, line: _Line, position: Position, text: str) -> None:
        """Refuses a wrong number only if it shows that a move would be misread, since slips are common."""
        if position.turn == BLACK and line.white_number and self._number == line.white_number + 1:
            raise RulesError(f"Black's move is missing before {self._number}. {quoted(text)}")
        if self._number > 1 and not self._game.moves and "FEN" not in self._game.tags:
            raise RulesError(f"the moves start at number {self._number}, and no FEN tag gives that position")
        if position.turn == BLACK and self._dots == 1 and not self._game.moves:
            board = position.board()
            board.pass_turn()
            if _is_legal(board, text):
                raise RulesError(
                    f"{quoted(text)} is numbered as White's move, but the FEN tag gives Black the turn"
                )


def _is_legal(board: Board, text: str) -> bool:
    try:
        parse_move(board, text)
    except RulesError:
        return False
    return True
