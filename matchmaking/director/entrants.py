"""Keeps a tournament's field to players whose closed groups let them all meet.

The players for whom the admin has vouched are exempt among themselves.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from games.errors import Refusal
from games.rating_categories import category_of
from matchmaking.meeting import groups_let_meet
from runtime.tasks import in_slices
from store.keys import id_digest_of
from store.players.groups import Groups
from store.players.memberships import Memberships
from store.players.records import Player
from store.tournaments.closed_entrants import ClosedEntrants
from store.tournaments.logs import Tournaments
from store.transport.time import TimeBase
from tournaments import co_organisers, entering
from tournaments.entries import Entry, Regulations
from tournaments.state import Tournament

_RETRY_MS = 500
_DIGESTS_A_SLICE = 500


def unmet_conditions_of(
    player: Player, regulations: Regulations, entered_by: Player | None = None
) -> dict[str, Refusal]:
    """An organiser who enters somebody may learn only of the groups that they are in themselves."""
    # A rated event seats a newcomer at 1500, which must not pass for a rating that they have earned.
    seat = player.seat(category_of(regulations.settings), rated=False)
    return entering.unmet_conditions(
        regulations.entry, seat, player.membership.groups & (entered_by or player).membership.groups
    )


@dataclass(frozen=True)
class Entrants:
    _time: TimeBase
    _groups: Groups
    _memberships: Memberships
    _tournaments: Tournaments
    _closed_entrants: ClosedEntrants

    async def meets_everybody(self, tournament: Tournament, player: Player) -> bool:
        """Whether the player's groups let them meet the whole field, and the organiser."""
        own, noted = player.membership.closed_groups, await self._closed_entrants.field_of(tournament.id)
        if not all(groups_let_meet(own, groups) for groups in noted.closed_groups):
            return False
        if not own or noted.players == len(tournament.named_ids):
            return True
        by_id = await self._closed_groups_in(tournament)
        return all(groups for player_id, groups in by_id.items() if _is_present(tournament, player_id))

    async def require_may_enter(self, tournament: Tournament, player: Player) -> None:
        # The admin's public event is meant for everybody, unless its conditions name a closed group. A first
        # entrant from any other closed group would hide it.
        would_hide_it = (
            player.membership.closed_groups
            and tournament.regulations.settings.visibility == "public"
            and player.membership.closed_groups.isdisjoint(tournament.regulations.entry.groups)
            and not any(_is_present(tournament, player_id) for player_id in tournament.named_ids)
        )
        if would_hide_it or not await self.meets_everybody(tournament, player):
            raise Refusal(
                "tournament_outside_group",
                "You cannot join: this tournament is open to players outside your group.",
            )

    async def introduced(self, tournament: Tournament, viewer_ids: Collection[str | None]) -> set[str | None]:
        """Returns those of these viewers who see all of the tournament's players, whatever their groups.

        Its field does. So does its organiser, unless a change of groups has parted them from most of the field.
        """
        found = set(filter(tournament.is_in_field, viewer_ids))
        for organiser_id in filter(tournament.is_organised_by, set(viewer_ids) - found):
            if organiser_id not in _parted(tournament, await self._closed_groups_in(tournament)):
                found.add(organiser_id)
        return found

    async def check(self, tournament_id: str) -> int | None:
        """Handles `entrants` work: removes the entrants and co-organisers whom a change of groups has parted from the rest."""
        if await self._groups.are_changing():
            return self._time.now_ms() + _RETRY_MS
        noted = await self._closed_entrants.by_digest(tournament_id)
        if (tournament := await self._tournaments.find(tournament_id)) is None:
            await self._closed_entrants.forget(tournament_id)
            return None
        seq, digests = tournament.seq, await _digests_in(tournament)
        closed_groups = _by_id(digests, noted)
        for id_digest in noted.keys() - set(digests.values()):  # They failed to enter, or were blanked out.
            await self._closed_entrants.note_by_digest(tournament_id, id_digest, ())
        # The loop above may erase the note of a player who is just entering, so the next pass restores it.
        unnoted = [player_id for player_id, groups in closed_groups.items() if not groups]
        for player_id, membership in zip(unnoted, await self._memberships.of(unnoted), strict=True):
            if membership.closed_groups:
                closed_groups[player_id] = membership.closed_groups
                await self._closed_entrants.note(tournament_id, player_id, membership.closed_groups)
        if tournament.is_over:
            return None
        parted = [
            one
            for one in _parted(tournament, closed_groups)
            if tournament.is_in_field(one) or not tournament.is_created_by(one)
        ]
        hiding = _hiding(tournament, closed_groups)

        def take_out(now: Tournament, now_ms: int) -> list[Entry]:
            present = (player_id for player_id in parted if now.is_in_field(player_id) and not now.is_over)
            dismissed = (player_id for player_id in parted if not now.is_created_by(player_id))
            return [
                *(entry for player_id in present for entry in entering.remove(now, player_id, now_ms)),
                *(
                    entry
                    for player_id in dismissed
                    for entry in co_organisers.dismiss(now, player_id, now_ms)
                ),
                *(entry for player_id in hiding for entry in entering.blank_out(now, player_id, now_ms)),
            ]

        if (parted or hiding) and (await self._tournaments.commit(tournament_id, take_out)).seq > seq:
            # Further passes blank out the entrants whom this one removed, and then forget their groups.
            return self._time.now_ms()
        return None

    async def _closed_groups_in(self, tournament: Tournament) -> dict[str, frozenset[str]]:
        noted = await self._closed_entrants.by_digest(tournament.id)
        return _by_id(await _digests_in(tournament), noted)


class _Side(NamedTuple):
    """What the players have in common who stay or leave together."""

    closed_groups: frozenset[str]
    is_vouched_for: bool

    def meets(self, other: "_Side") -> bool:
        are_exempt = self.is_vouched_for and other.is_vouched_for
        return are_exempt or groups_let_meet(self.closed_groups, other.closed_groups)

    @property
    def tallies(self) -> list[tuple[str | None, bool]]:
        return [(group_id, self.is_vouched_for) for group_id in self.closed_groups or [None]]


async def _digests_in(tournament: Tournament) -> dict[str, str]:
    """Returns the digest of each id that the tournament names."""
    return dict(await in_slices(tournament.named_ids, lambda one: (one, id_digest_of(one)), _DIGESTS_A_SLICE))


def _by_id(digests: Mapping[str, str], noted: Mapping[str, frozenset[str]]) -> dict[str, frozenset[str]]:
    return {player_id: noted.get(id_digest, frozenset()) for player_id, id_digest in digests.items()}


def _is_present(tournament: Tournament, player_id: str) -> bool:
    return tournament.is_in_field(player_id) or tournament.is_organised_by(player_id)


def _parted(tournament: Tournament, closed_groups: Mapping[str, frozenset[str]]) -> list[str]:
    """Returns the entrants and organisers who must go, so that all the others can meet.

    The players of the larger group stay. Between groups of one size, those who entered first stay. The
    creator counts as the first entrant, so that one other player cannot take the event from them.
    """
    entrants = {
        player_id: _Side(groups, tournament.is_vouched_for(tournament.by_id[player_id]))
        for player_id, groups in closed_groups.items()
        if tournament.is_in_field(player_id)
    }
    organisers = {
        player_id: _Side(closed_groups[player_id], tournament.vouched_seq > 0)
        for player_id in sorted(
            filter(tournament.is_organised_by, closed_groups), key=tournament.is_created_by, reverse=True
        )
    }
    sides = (players := organisers | entrants).values()
    sizes = Counter(tally for side in sides for tally in side.tallies)
    staying: list[_Side] = []
    for side in sorted(dict.fromkeys(sides), key=lambda side: -max(sizes[tally] for tally in side.tallies)):
        if all(map(side.meets, staying)):
            staying.append(side)
    return [player_id for player_id, side in players.items() if side not in staying]


def _hiding(tournament: Tournament, closed_groups: Mapping[str, frozenset[str]]) -> list[str]:
    """Returns the former entrants whose closed groups no remaining player has.

    While the tournament names them, it is hidden from everybody outside those groups.
    """
    remaining = {groups for player_id, groups in closed_groups.items() if _is_present(tournament, player_id)}
    return [player_id for player_id, groups in closed_groups.items() if groups and groups not in remaining]
