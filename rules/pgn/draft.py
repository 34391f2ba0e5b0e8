"""One game while it is being read: its tags, its bounds, and where it ends."""

import re

from rules.errors import RulesError, quoted
from rules.move_text import bare_move, castling_side
from rules.pgn.game import PgnGame
from rules.pgn.glyphs import split_marks
from rules.pgn.movetext import Movetext
from rules.pgn.results import contradiction, is_irregular, parse_result, plain_result
from rules.pgn.tags import starting_position, tag_name
from rules.pgn.tokens import Token
from rules.pgn.writer import comment_words, move_number

# These bound the memory of one game. The longest possible game has under 18,000 plies.
_MAX_TAGS = 500
_MAX_GAME_TOKENS = 200_000
_MAX_GAME_CHARACTERS = 2_000_000

_SQUARE = re.compile("[a-h][1-8]")
_FIRST_NUMBER = re.compile(r"1 ?\.?")
_WHITE_FIRST_MOVE = re.compile(r"\D*(?:[12]\D+)?[34]\D*")


class Draft:
    def __init__(self, number: int) -> None:
        self.game = PgnGame(number)
        # While the draft is only prose, with no sign of chess, this holds the warning for skipping it.
        self.prose: str | None = None
        self._movetext: Movetext | None = None
        self._past_tags = False
        self._has_words = False
        self._written_result: str | None = None
        # A word that may be the result waits here, with any comments after it, until the next token tells.
        self._held: list[Token] = []
        self._line = 1
        self._tags = 0
        self._tokens = 0
        self._characters = 0

    def is_game(self) -> bool:
        """Returns whether the draft holds a game. Comments alone are not one."""
        return bool(self.game.tags or self.game.error or self._past_tags)

    def ends_before(self, token: Token, following: Token | None) -> bool:
        if token.kind == "tag":
            name, tags = tag_name(token.text), self.game.tags
            opens_a_game = name == "Event" or token.follows_blank_line
            return self._past_tags or (opens_a_game and name in tags)
        if token.kind == "bad_tag" and self._past_tags and token.follows_blank_line:
            return True
        if self._written_result is not None:
            is_echo = token.kind == "result" and parse_result(token.text) == self._written_result
            return token.kind not in ("comment", "dots") and not is_echo
        if self._held and token.kind == "word" and token.follows_blank_line and self._held_is_tagged():
            # Prose after a forfeit is no part of the game.
            return not (_SQUARE.search(token.text) or is_irregular(token.text))
        # Games with neither tags nor a result are told apart by starting again from 1.
        if token.kind != "number" or not _FIRST_NUMBER.fullmatch(token.text) or self._in_variation():
            return False
        return self._starts_again(token, following)

    def _starts_again(self, number: Token, following: Token | None) -> bool:
        game = self.game
        if following is not None and following.kind == "dots":
            return False
        if number.follows_blank_line and number.text == "1.":
            return bool(game.moves) or (self._has_words and not game.tags)
        if following is None or not _WHITE_FIRST_MOVE.fullmatch(following.text):
            return False  # Some people number Black's first move with a plain 1. too.
        # Variations are not tracked after an error or before a move, and a 1. may lie inside one.
        if game.error is not None or not game.moves:
            return self._has_words and not game.tags and number.line > self._line
        return len(game.moves) > 1 or "FEN" not in game.tags

    def _in_variation(self) -> bool:
        return self._movetext is not None and self._movetext.in_variation() and self.game.error is None

    def add(self, token: Token) -> None:
        self._watch_for_prose(token)
        self._line = token.line
        self._tokens += 1
        self._characters += len(token.text) + len(token.value)
        fits = self._tokens <= _MAX_GAME_TOKENS and self._characters <= _MAX_GAME_CHARACTERS
        if not fits:
            self._fail(f"a game may have {_MAX_GAME_TOKENS} tokens and {_MAX_GAME_CHARACTERS} characters")
        if token.kind == "tag":
            self._tags += 1
            if self._tags > _MAX_TAGS:
                self._fail(f"a game may have {_MAX_TAGS} tags")
            elif fits:
                self._add_tag(tag_name(token.text), token.value)
        elif token.kind == "bad_tag":
            self._fail(token.text)
        elif token.kind == "comment" and not self._past_tags:
            if fits:
                self.game.words += comment_words(token.text)
                self.game.annotated = True
        else:
            self._add_movetext(token)

    def add_undecodable(self, token: Token, encoding: str) -> None:
        self._line = token.line
        self._fail(f"some bytes are not {encoding}: name the file's encoding, or save all of it in one")
        self.add(token)

    def _watch_for_prose(self, token: Token) -> None:
        if token.kind == "fault" or (token.kind == "word" and _SQUARE.search(token.text.lower())):
            self.prose = None
        elif token.kind == "word" and not self.is_game():
            self.prose = f"line {token.line}: text outside any game is skipped, from {quoted(token.text)} on"

    def _add_tag(self, name: str, value: str) -> None:
        earlier = self.game.tags.setdefault(name, value)
        if earlier != value:
            self.game.tags[name] = f"{earlier}; {value}"

    def _add_movetext(self, token: Token) -> None:
        self._leave_tags()
        self._has_words |= token.kind == "word"
        if self._held and token.kind == "comment" and self.game.error is None:
            self._held.append(token)
            return
        if self._held and token.text == "*" and self._held_is_tagged() and self._castling_is_unlikely():
            del self._held[0]  # A program has added the standard's `*` after the forfeit.
        self._release_held()
        if token.kind == "word" and self._may_be_result(token.text):
            self._held.append(token)
        else:
            self._play(token)

    def _may_be_result(self, word: str) -> bool:
        if not (word == self.game.tags.get("Result") or is_irregular(word)) or _SQUARE.search(word):
            return False
        return self._movetext is not None and not self._movetext.has_number() and not self._in_variation()

    def _held_is_tagged(self) -> bool:
        return plain_result(self._held[0].text) == plain_result(self.game.tags.get("Result", "*"))

    def _castling_is_unlikely(self) -> bool:
        return not self.game.moves or (self._movetext is not None and self._movetext.lacks_number())

    def _release_held(self) -> None:
        for token in self._held:
            self._play(token)
        self._held.clear()

    def _take_held_result(self) -> None:
        """Takes the held word as the result, unless it is better read as part of the moves.

        A last `0-0` is castling or a double forfeit, and a last `+/-` is an evaluation or a win by forfeit.
        """
        word, game = self._held[0].text, self.game
        tagged = game.tags.get("Result", "*")
        if not self._held_is_tagged():
            if game.moves and (marks := split_marks(word))[1] and not marks[0]:
                return
            if castling_side(bare_move(word)) and game.moves:
                if not self._castling_is_unlikely() or parse_result(tagged) not in (None, "*"):
                    return
                self._warn(f"the last {word} has no move number, so it is read as a double forfeit")
            if tagged.strip(" ?*"):
                self._warn(f"the Result tag says {quoted(tagged)}, but the moves end in {quoted(word)}")
            else:
                game.tags["Result"] = word
        del self._held[0]

    def _play(self, token: Token) -> None:
        if token.kind == "result" and not self._in_variation():
            self._written_result = parse_result(token.text)
        elif token.kind == "fault":
            self._fail(token.text)
        elif self._movetext is not None and self.game.error is None:
            try:
                self._movetext.add(token)
            except RulesError as error:
                self._fail(str(error))

    def _leave_tags(self) -> None:
        if self._past_tags:
            return
        self._past_tags = True
        try:
            self.game.start = self.game.end = starting_position(self.game.tags, self._warn)
        except RulesError as error:
            self._fail(str(error))
        else:
            self._movetext = Movetext(self.game)

    def _warn(self, warning: str) -> None:
        self.game.warn(f"game {self.game.number}, line {self._line}: {warning}")

    def _fail(self, cause: str) -> None:
        game = self.game
        if game.error is None:
            move = f", move {move_number(game.end)}" if game.end else ""
            game.error = f"game {game.number}, line {self._line}{move}: {cause}"

    def finish(self) -> PgnGame:
        self._leave_tags()
        if self._held:
            self._take_held_result()
            self._release_held()
        if self._in_variation():
            self._fail("a variation is opened with ( and never closed")
        tagged = parse_result(self.game.tags.get("Result", "*")) or "*"
        written = self._written_result or "*"
        self.game.result = written if tagged == "*" else tagged
        if written not in ("*", self.game.result):
            self._fail(f"the Result tag says {tagged}, but the moves end in {written}")
        game = self.game
        if game.error is None and game.end and (fact := contradiction(game.result, game.end)):
            self._warn(f"the result is {game.result}, but {fact}")
        return game
