"""Tells apart entrants who have the same name: the second Sam is shown as "Sam (2)"."""

import unicodedata
from collections import Counter


class Namesakes:
    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._last_numbers = Counter[str]()

    @property
    def has_numbered(self) -> bool:
        return bool(self._last_numbers)

    def take(self, name: str) -> str:
        """Returns the name, with a number if somebody else is shown under it."""
        shown, folded = name, _folded(name)
        while _folded(shown) in self._taken:
            self._last_numbers[folded] += 1
            shown = f"{name} ({self._last_numbers[folded] + 1})"
        self._taken.add(_folded(shown))
        return shown

    def give_up(self, shown: str) -> None:
        self._taken.discard(_folded(shown))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
