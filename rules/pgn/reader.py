"""Finds the games in a stream of PGN. A fault spoils its own game and no other."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from rules.pgn.decoding import UNDECODABLE, Decoded, NotText
from rules.pgn.draft import Draft
from rules.pgn.game import PgnGame
from rules.pgn.tokens import Token, tokenize


def read_games(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[PgnGame]:
    """Yields the games of a file, one at a time. Bad input never raises: it becomes a game's `error`.

    The encoding is detected unless it is named. An unknown name raises UnknownEncoding.
    """
    text = Decoded(chunks, encoding)
    number = 0
    try:
        for game in _without_prose(_drafts(text)):
            number, game.encoding = game.number, text.encoding
            yield game
    except NotText as error:
        yield PgnGame(number + 1, error=str(error), encoding=text.encoding)


def _drafts(text: Decoded) -> Iterator[Draft]:
    draft = Draft(1)
    for token, following in pairwise(chain(tokenize(text), [None])):
        assert token is not None
        if draft.ends_before(token, following):
            yield draft
            draft = Draft(draft.game.number + (draft.prose is None))
        if UNDECODABLE.search(token.text) or UNDECODABLE.search(token.value):
            draft.add_undecodable(_marked(token), text.encoding)
        else:
            draft.add(token)
    if draft.is_game():
        yield draft


def _marked(token: Token) -> Token:
    return token._replace(
        text=UNDECODABLE.sub("\ufffd", token.text), value=UNDECODABLE.sub("\ufffd", token.value)
    )


def _without_prose(drafts: Iterable[Draft]) -> Iterator[PgnGame]:
    """Yields the games, and turns a title or a signature into a warning on the game beside it.

    A file that holds only prose is an error.
    """
    held: PgnGame | None = None
    first_prose: Draft | None = None
    for draft in drafts:
        if draft.prose is None:
            if held is not None:
                yield held
            elif first_prose is not None:
                draft.game.warn(str(first_prose.prose))
            held = draft.finish()
        elif held is not None:
            held.warn(draft.prose)
        elif first_prose is None:
            first_prose = draft
    if held is not None:
        yield held
    elif first_prose is not None:
        yield first_prose.finish()
