"""The form in which each kind of stored data says how it is erased, merged and exported."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from store.keys import Key
from store.players.records import Player

# These are the three kinds of step. A step must be safe to repeat, and raises NotYet while work is left.
Forget = Callable[[str], Awaitable[None]]  # The argument is the deleted player's id.
HandOver = Callable[[Player, Player], Awaitable[None]]  # The arguments are the guest and the account.
# An export step returns one field of the export. It returns an unbounded list as an asynchronous iterator.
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
    # These keys are named by the player's id and lie in the player's partition. They are deleted in one step
    # with the player's record.
    own_keys: tuple[Key, ...] = ()
    other_keys: tuple[Key, ...] = ()
    tables: tuple[str, ...] = ()
    forget: Forget | NoStep
    hand_over: HandOver | NoStep  # What a merge does not hand over is then forgotten with the guest.
    export: Mapping[str, Export] | NoStep  # The names are fields of `PlayerExport`.


Holdings = Sequence[Holding]
