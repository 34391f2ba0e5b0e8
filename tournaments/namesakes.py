"""Tells apart entrants who have the same name: the second Sam to have entered is shown as "Sam (2)"."""

import re
import unicodedata
from bisect import bisect_left

from tournaments.parts import Participant

_NUMBERS = re.compile(r"(?: \(\d+\))+$")


class Namesakes:
    """The numbers follow from the present names alone, so every process gives the same, whatever was erased."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[Participant]] = {}

    def add(self, player: Participant) -> None:
        """Gives the player the name that is shown. Call it after a change of their seat or their listing."""
        player.name = player.seat.name
        if player.is_listed and player.seat.is_account:
            namesakes = self._by_name.setdefault(_folded(player), [])
            namesakes.insert(place := bisect_left(namesakes, player.index, key=lambda one: one.index), player)
            _number(namesakes, place if len(namesakes) > 2 else 0)

    def remove(self, player: Participant) -> None:
        """Call it before a change of the player's seat or their listing."""
        if player.is_listed and player.seat.is_account:
            namesakes = self._by_name[_folded(player)]
            del namesakes[place := namesakes.index(player)]
            _number(namesakes, place if len(namesakes) > 1 else 0)


def _number(namesakes: list[Participant], first_place: int) -> None:
    for number, player in enumerate(namesakes[first_place:], first_place + 1):
        name = _NUMBERS.sub("", player.seat.name) if len(namesakes) > 1 else player.seat.name
        player.name = f"{name} ({number})" if number > 1 else name


def _folded(player: Participant) -> str:
    """A number that the player has typed is left out, or "Sam (2)" could pass for the second Sam."""
    return _NUMBERS.sub("", unicodedata.normalize("NFKC", player.seat.name)).casefold()
