"""Who plays on which board of a match."""

from collections.abc import Sequence
from itertools import zip_longest

from tournaments.entries import Pairing, Slot
from tournaments.parts import Competitor, Participant


def leg_of(
    sides: Sequence[Competitor],
    match: int,
    boards: int,
    *,
    earlier_legs: int = 0,
    seats_paused: bool = False,
    is_armageddon: bool = False,
) -> list[Pairing]:
    """Returns the boards of one leg. The colours alternate from board to board, and from leg to leg."""
    pairings = []
    for place, players in enumerate(zip_longest(*(_lineup(side, boards, seats_paused) for side in sides))):
        white_side = (place + earlier_legs) % 2
        if players[white_side] is None:
            white_side = 1 - white_side
        white, black = players[white_side], players[1 - white_side]
        slot = Slot(match, place + 1, white_side, is_armageddon)
        pairings.append(
            Pairing(white.index, None, "unopposed", slot)
            if black is None
            else Pairing(white.index, black.index, None, slot)
        )
    return pairings


def _lineup(side: Competitor, boards: int, seats_paused: bool) -> list[Participant]:
    """Returns the first players who are present, in board order, so reserves move up from below.

    With `seats_paused`, players who failed to come to their last game take the boards that would stay empty.
    """
    present = [player for player in side.players if player.is_present]
    paused = [player for player in side.players if player.is_paused and seats_paused]
    seated = {*(*present, *paused)[:boards]}
    return [player for player in side.players if player in seated]
