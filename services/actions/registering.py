"""Registering the app's users, one by one or by a list. Each method may raise Refusal."""

import asyncio
import contextlib
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from games.emails import NAMELESS
from games.errors import Refusal
from runtime.pacing import Pacer, Share
from services.players.grouping import Grouping
from store.fleet.formats import Formats, Newest
from store.players.deletions import Deletions
from store.players.enrolments import Enrolments, arrival_ms
from store.players.groups import Groups
from store.players.records import Player, Players
from store.players.users import UserChange, Users

_ROWS_AT_ONCE = 25
_GROUPS_A_READ = 500


@dataclass(frozen=True)
class Registering:
    _formats: Formats
    _pacer: Pacer
    _players: Players
    _users: Users
    _groups: Groups
    _enrolments: Enrolments
    _grouping: Grouping
    _deletions: Deletions

    async def register_user(self, change: UserChange) -> Player:
        """Creates the player, or changes what is given for an existing one."""
        if change.groups is not None or change.metadata is not None:
            self._formats.require(Newest.GROUPS)
        if change.groups:
            # The player may stay in a group that their JWT has named, and that has not been made.
            player = await self._players.find(change.id)
            held = player.membership.groups if player else frozenset()
            _require_known_groups(change, held | await self._known_groups([change]))
        return await self._store(change)

    async def register_all(self, rows: Mapping[int, UserChange]) -> None:
        """Stores every row, or else none. The keys are the rows' numbers, for the refusal of a bad one."""
        self._formats.require(Newest.GROUPS)
        known, first_rows = await self._known_groups(rows.values()), dict[str, int]()
        await self._require_none_half_erased(rows)
        for number, change in rows.items():
            with refusing_row(number):
                _require_known_groups(change, known)
                if (first := first_rows.setdefault(change.id, number)) != number:
                    raise Refusal("invalid_field", f"Row {first} has the same `id`.", field="id")
        if rows:
            enrolment_id = await self._enrolments.begin(list(rows.values()))
            await self.enrol(enrolment_id)
            await self._enrolments.finish(enrolment_id)

    async def enrol(self, enrolment_id: str) -> None:
        """Handles `enrol` work: stores the rows of a list that are left."""

        async def store(change: UserChange) -> None:
            """A player who has been deleted since the list arrived stays deleted."""
            if await self._deletions.last_ms(change.id) < arrival_ms(enrolment_id):
                with contextlib.suppress(Refusal):  # Their deletion has begun just now.
                    await self._store(change)

        share = self._pacer.current or Share("enrolments", enrolment_id)
        while changes := await self._enrolments.some_rows(enrolment_id, _ROWS_AT_ONCE):
            await asyncio.gather(*(self._pacer.run(store(change), share) for change in changes))
            await self._enrolments.strike_off(enrolment_id, changes)

    async def _require_none_half_erased(self, rows: Mapping[int, UserChange]) -> None:
        for first in range(0, len(numbers := list(rows)), _ROWS_AT_ONCE):
            some = numbers[first : first + _ROWS_AT_ONCE]
            found = await asyncio.gather(*(self._deletions.is_unfinished(rows[one].id) for one in some))
            if any(found):
                sentence = "This player is still being deleted. Send the list again shortly."
                raise row_refusal(some[found.index(True)], sentence, "id")

    async def _known_groups(self, changes: Iterable[UserChange]) -> set[str]:
        named = list({group_id for change in changes for group_id in change.groups or ()})
        known: set[str] = set()
        for first in range(0, len(named), _GROUPS_A_READ):
            known.update(
                group.id for group in await self._groups.among(named[first : first + _GROUPS_A_READ])
            )
        return known

    async def _store(self, change: UserChange) -> Player:
        """The groups are set before the name, so that a new member's name is never shown to outsiders."""
        if await self._players.find(change.id) is None:
            name = change.name if change.name and not change.groups else NAMELESS
            await self._players.register(change.id, name, b"", expires=False)
        if change.groups is not None:
            await self._grouping.set_groups(change.id, change.groups)
        if not await self._users.update(change) or (player := await self._players.find(change.id)) is None:
            raise Refusal(
                "unavailable",
                f"The player {change.id!r} is still being deleted. Send this again.",
                retry_after_s=1,
            )
        return player


@contextlib.contextmanager
def refusing_row(number: int) -> Iterator[None]:
    """Turns a refusal of one player's values into a refusal of the whole list, which names the row."""
    try:
        yield
    except Refusal as refusal:
        raise row_refusal(number, refusal.detail, refusal.grounds.get("field")) from None


def row_refusal(number: int, sentence: str, field: str | None) -> Refusal:
    detail = f"Row {number}: {sentence} Nothing was stored."
    if field is None:
        return Refusal("invalid_row", detail, row=number)
    return Refusal("invalid_row", detail, row=number, field=field)


def _require_known_groups(change: UserChange, known: Set[str]) -> None:
    """A mistyped id would leave the player outside the group, and so unprotected."""
    if unknown := sorted((change.groups or frozenset()) - known):
        raise Refusal(
            "unknown_group", f"There is no group {unknown[0]!r}. Make the group first.", field="groups"
        )
