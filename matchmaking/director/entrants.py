"""Keeps a tournament's field to players whose closed groups let them all meet.

A player whom the admin has entered is exempt, and meets every other entrant.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from games.errors import Refusal
from matchmaking.meeting import groups_let_meet
from runtime.tasks import in_slices
from store.keys import id_digest_of
from store.players.groups import Groups
from store.players.records import Player
from store.tournaments.closed_entrants import ClosedEntrants
from store.tournaments.logs import Tournaments
from store.transport.time import TimeBase
from tournaments import entering
from tournaments.entries import Entry
from tournaments.state import Tournament

_RETRY_MS = 500
_DIGESTS_A_SLICE = 500


@dataclass(frozen=True)
class Entrants:
    _time: TimeBase
    _groups: Groups
    _tournaments: Tournaments
    _closed_entrants: ClosedEntrants

    async def require_may_enter(self, tournament: Tournament, player: Player) -> None:
        """Refuses a member of a closed group who would meet an outsider there, as entrant or as organiser.

        No outsider gets this far, since a tournament with such a member is hidden from them.
        """
        own = player.membership.closed_groups
        if not own:
            return
        named = tournament.named_ids
        field = await self._closed_entrants.field_of(tournament.id)
        removed = sum(entrant.attendance == "removed" for entrant in tournament.by_id.values())
        has_outsiders = field.players < len(named) - removed
        # The admin's public event is meant for everybody, and one such entrant would hide it from all others.
        is_for_everybody = not named and tournament.regulations.settings.visibility == "public"
        if has_outsiders or is_for_everybody:
            raise Refusal("tournament_outside_group", "This tournament is not only for your group.")

    async def check(self, tournament_id: str) -> int | None:
        """Handles `entrants` work: removes the entrants whom a change of groups has parted from the rest."""
        if await self._groups.are_changing():
            return self._time.now_ms() + _RETRY_MS
        noted = await self._closed_entrants.by_digest(tournament_id)
        if (tournament := await self._tournaments.find(tournament_id)) is None:
            await self._closed_entrants.forget(tournament_id)
            return None
        named, seq = tournament.named_ids, tournament.seq
        digests = await in_slices(named, id_digest_of, _DIGESTS_A_SLICE)
        for id_digest in noted.keys() - set(digests):  # These players failed to enter, or were blanked out.
            await self._closed_entrants.note_by_digest(tournament_id, id_digest, ())
        if tournament.is_over:
            return None
        closed_groups = {
            one: noted.get(digest, frozenset()) for one, digest in zip(named, digests, strict=True)
        }
        parted, hiding = _parted(tournament, closed_groups), _hiding(tournament, closed_groups)

        def take_out(now: Tournament, now_ms: int) -> list[Entry]:
            present = (player_id for player_id in parted if player_id in now.by_id and not now.is_over)
            return [
                *(entry for player_id in present for entry in entering.remove(now, player_id, now_ms)),
                *(entry for player_id in hiding for entry in entering.blank_out(now, player_id, now_ms)),
            ]

        if (parted or hiding) and (await self._tournaments.commit(tournament_id, take_out)).seq > seq:
            # Further passes blank out the entrants whom this one removed, and then forget their groups.
            return self._time.now_ms()
        return None


def _parted(tournament: Tournament, closed_groups: Mapping[str, frozenset[str]]) -> list[str]:
    """The organiser is counted as the first entrant, so that one entrant cannot take the event from them."""
    organisers = [player_id for player_id in closed_groups if tournament.is_organised_by(player_id)]
    entrants = [
        player_id
        for player_id, entrant in tournament.by_id.items()
        if player_id in closed_groups and not (entrant.is_entered_by_admin or entrant.attendance == "removed")
    ]
    parted = parted_from_the_rest(
        {player_id: closed_groups[player_id] for player_id in organisers + entrants}
    )
    return [player_id for player_id in entrants if player_id in parted]


def _hiding(tournament: Tournament, closed_groups: Mapping[str, frozenset[str]]) -> list[str]:
    """Returns the removed entrants who alone have their closed groups, and so hide the event from newcomers."""
    remaining = {groups for player_id, groups in closed_groups.items() if tournament.admits(player_id)}
    return [player_id for player_id, groups in closed_groups.items() if groups and groups not in remaining]


def parted_from_the_rest(closed_groups: Mapping[str, frozenset[str]]) -> set[str]:
    """Given each entrant's closed groups, returns those who must leave so that all the others can meet.

    The players of the larger group stay. Between groups of one size, those who entered first stay.
    """
    sizes = Counter(group_id for groups in closed_groups.values() for group_id in groups or [None])
    staying: list[frozenset[str]] = []
    for groups in sorted(
        dict.fromkeys(closed_groups.values()),
        key=lambda groups: -max(map(sizes.__getitem__, groups or [None])),
    ):
        if all(groups_let_meet(groups, other) for other in staying):
            staying.append(groups)
    return {player_id for player_id, groups in closed_groups.items() if groups not in staying}
