"""A rematch offer, which Lichess clients know only as a challenge that bears the next game's id.

That id is computed from the old game's id, and the old id from it, so nothing needs to be stored.
"""

import string

from games.game import Game
from store.lobby.challenges import Challenge, Status

_ALPHABET = string.ascii_letters + string.digits
_STEP = 134_941_606_358_687  # Any number will do that shares no factor with the count of possible ids.


def next_id(game_id: str) -> str:
    return _shifted(game_id, _STEP)


def previous_id(challenge_id: str) -> str:
    return _shifted(challenge_id, -_STEP) if set(challenge_id) <= set(_ALPHABET) else challenge_id


def as_challenge(game: Game, player_id: str, status: Status) -> Challenge:
    """Returns the opponent's rematch offer as a challenge, with the colours swapped."""
    side = game.side_of(player_id)
    me, opponent = game.setup.seats[side], game.setup.seats[1 - side]
    return Challenge(
        id=next_id(game.id),
        creator_id=opponent.id,
        challenger=opponent,
        opponent=me,
        is_open=False,
        settings=game.setup.settings,
        challenger_side=side,
        side_by_lot=False,
        created_ms=game.at_ms,
        expires_ms=game.at_ms,
        status=status,
    )


def _shifted(game_id: str, step: int) -> str:
    """Adds `step` to an id as if that were a number whose first digit is the least significant."""
    digits = []
    for character in game_id:
        step, digit = divmod(step + _ALPHABET.index(character), len(_ALPHABET))
        digits.append(_ALPHABET[digit])
    return "".join(digits)
