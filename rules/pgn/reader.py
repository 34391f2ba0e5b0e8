"""Finds the games in a stream of PGN. A fault spoils its own game and no other."""

from collections.abc import Iterable, Iterator

from rules.pgn.decoding import NotText, decode
from rules.pgn.draft import Draft
from rules.pgn.game import PgnGame
from rules.pgn.tokens import tokenize


def read_games(chunks: Iterable[bytes]) -> Iterator[PgnGame]:
    """The games of a file, one at a time. Bad input never raises: it becomes a game's `error`."""
    try:
        yield from _without_prose(_drafts(chunks))
    except NotText as error:
        yield PgnGame(1, error=str(error))


def _drafts(chunks: Iterable[bytes]) -> Iterator[Draft]:
    draft = Draft(1)
    for token in tokenize(decode(chunks)):
        if draft.ends_before(token):
            yield draft
            draft = Draft(draft.game.number + (draft.prose is None))
        draft.add(token)
    if draft.is_game():
        yield draft


def _without_prose(drafts: Iterable[Draft]) -> Iterator[PgnGame]:
    """A title or a signature becomes a warning on the game beside it. Prose alone is an error."""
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
