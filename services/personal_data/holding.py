"""The form in which each stored thing says what becomes of it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from store.keys import Key
from store.players.records import Player

# A step must be safe to repeat. It raises NotYet while some of its work is left.
Forget = Callable[[str], Awaitable[None]]  # It is given the deleted player's id.
HandOver = Callable[[Player, Player], Awaitable[None]]  # It is given the guest, and then the account.
# This gives a field of the export. A list of any length is given as an asynchronous iterator.
Export = Callable[[Player], Awaitable[object]]


class NotYet(Exception):
    """A step has done what it can for now. The steps after it wait, and all of them are taken again later."""


@dataclass(frozen=True)
class NoStep:
    """Stands in the place of a step, and says why none is needed."""

    because: str


@dataclass(frozen=True, kw_only=True)
class Holding:
    """One kind of data about players. How a restore treats it is declared on its keys and tables."""

    name: str
    # These keys are named by the player's id and lie in their partition. They are deleted with the record, in one step.
    own_keys: tuple[Key, ...] = ()
    other_keys: tuple[Key, ...] = ()
    tables: tuple[str, ...] = ()
    forget: Forget | NoStep
    hand_over: HandOver | NoStep  # What a merge does not hand over is then forgotten with the guest.
    export: Mapping[str, Export] | NoStep  # The names are fields of `PlayerExport`.


Holdings = Sequence[Holding]
