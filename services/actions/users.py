"""What the app's back end does with its users and their tokens. Each method may raise Refusal."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from clocks.time_control import DAY_MS
from games.emails import NAMELESS
from games.errors import Refusal
from matchmaking.seeks import Seeks
from runtime.pacing import Pacer, Share
from services.personal_data.erasure import Erasure
from services.personal_data.export import export_player
from services.personal_data.holding import Holdings
from services.personal_data.lost import LostPlayers
from services.players.grouping import Grouping
from services.players.lookup import get_player
from services.players.tokens import new_named_token, token_hash
from store.fleet.formats import Formats, Newest
from store.players.deletions import Deletions
from store.players.enrolments import Enrolments, arrival_ms
from store.players.groups import Groups
from store.players.records import Player, Players
from store.players.revocations import new_jwts_ms, next_second_ms
from store.players.users import UserChange, Users
from store.transport.time import TimeBase

TOKEN_TTL_MS = 30 * DAY_MS
_ROWS_AT_ONCE = 25
_GROUPS_A_READ = 500


@dataclass(frozen=True)
class AppUsers:
    _time: TimeBase
    _formats: Formats
    _pacer: Pacer
    _players: Players
    _users: Users
    _groups: Groups
    _enrolments: Enrolments
    _grouping: Grouping
    _deletions: Deletions
    _holdings: Holdings
    _seeks: Seeks
    _erasure: Erasure
    _lost_players: LostPlayers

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

    async def delete_user(self, player_id: str) -> Player:
        if lost_player := await self._lost_players.find_lost(player_id):
            await self._deletions.stand_in_for(lost_player)
        player = await get_player(self._players, player_id)
        await self._erasure.delete_player(player)
        return player

    async def export_user(self, player_id: str) -> AsyncIterator[bytes]:
        player = await self._lost_players.find_lost(player_id) or await get_player(self._players, player_id)
        async for piece in export_player(self._time, self._holdings, player):
            yield piece

    async def issue_token(self, player_id: str, ttl_ms: int = TOKEN_TTL_MS) -> tuple[str, int]:
        """Returns a new token and the time at which it expires. The player's other tokens stay valid."""
        token, expires_ms = new_named_token(player_id), self._time.now_ms() + ttl_ms
        if not await self._users.add_token(player_id, token_hash(token), expires_ms):
            raise Refusal("no_such_player", f"There is no player {player_id[:80]!r}. Register them first.")
        return token, expires_ms

    async def revoke_tokens(self, player_id: str) -> Player:
        """Ends the player's tokens, connections and seek. Their games go on.

        A JWT's `iat` is in whole seconds, so the rest of this second is revoked too. The method waits that
        time out, so that a JWT issued after it returns is valid.
        """
        player = await get_player(self._players, player_id)
        now_ms = self._time.now_ms()
        await self._users.revoke_tokens(player_id, next_second_ms(now_ms))
        await self._seeks.cancel(player_id)
        await asyncio.sleep((new_jwts_ms(now_ms, player.early_iat_s) - self._time.now_ms()) / 1000)
        return player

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
