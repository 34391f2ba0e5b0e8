"""Who may play, and who may meet whom. `groups_let_meet` is the only rule about closed groups.

| The two are brought together by        | Bans | Closed groups | Blocks |
|----------------------------------------|------|---------------|--------|
| Their seeks, room, challenge, rematch  | yes  | yes           | yes    |
| A player's tournament or bulk pairing  | yes  | yes           | no     |
| The admin                              | yes  | no            | no     |

`Starter.start_between` calls `require_may_meet` for every game but a random one. There a ban ends the seek, the
pairer reads groups and blocks in bulk, and the lobby's scripts give a player only one such game at a time.
"""

import asyncio
from collections.abc import Sequence, Set
from dataclasses import dataclass

from games.entries import Arrangement, Settings
from games.errors import Refusal
from games.house_rules import HouseRules
from store.players.blocks import Blocks
from store.players.memberships import Memberships
from store.players.records import Player, Players

MAX_LIVE_GAMES = 200


def groups_let_meet(first: Set[str], second: Set[str]) -> bool:
    """Given two players' closed groups, returns whether they share one, or neither has any."""
    return not (first or second) or not first.isdisjoint(second)


def require_groups_let_meet(first: Player, second: Player) -> None:
    if not groups_let_meet(first.membership.closed_groups, second.membership.closed_groups):
        raise _unavailable()


@dataclass(frozen=True)
class Meetings:
    _players: Players
    _memberships: Memberships
    _blocks: Blocks

    async def find_playable(self, player_id: str) -> Player | None:
        """Returns the player as they are now, or None if they have been deleted or banned."""
        player = await self._players.find(player_id)
        return None if player is None or player.banned else player

    async def require_may_meet(
        self, first: Player, second: Player, arrangement: Arrangement | None = None
    ) -> None:
        """Raises Refusal if the two may not play. `arrangement` is None for a room, a challenge or a rematch."""
        for player in (first, second):
            require_not_banned(player)
        if arrangement is None or not arrangement.by_admin:
            require_groups_let_meet(first, second)
        if arrangement is None and await self._blocks.stands_between(first.id, second.id):
            raise _unavailable()

    async def are_kept_apart(self, player_ids: Sequence[str], *, seated_by_admin: bool = False) -> bool:
        """Whether a block or their groups stand between two players who already have a game or a challenge."""
        if len(player_ids) != 2:
            return False
        is_blocked, (first, second) = await asyncio.gather(
            self._blocks.stands_between(*player_ids), self._memberships.of(player_ids)
        )
        return is_blocked or not (
            seated_by_admin or groups_let_meet(first.closed_groups, second.closed_groups)
        )


def require_not_banned(player: Player) -> None:
    if player.banned:
        raise Refusal("player_banned", f"The player {player.id!r} is banned.", player_id=player.id)


def require_room_for_games(player: Player, games: int = 1) -> None:
    """The player's `live_games` must be filled in."""
    if len(player.live_games) + games > MAX_LIVE_GAMES:
        raise Refusal(
            "too_many_live_games",
            f"{player.name} may have {MAX_LIVE_GAMES} live games, which is the limit. One must finish first.",
            player_id=player.id,
            limit=MAX_LIVE_GAMES,
        )


def is_barred_by_ban(player: Player, settings: Settings) -> bool:
    return settings.rated and player.is_banned_from_rated


def may_play(player: Player, settings: Settings, house_rules: HouseRules) -> bool:
    needs_account = settings.rated and player.is_guest and not house_rules.guests_play_rated
    return not (needs_account or is_barred_by_ban(player, settings))


def require_may_play(player: Player, settings: Settings, house_rules: HouseRules) -> None:
    if is_barred_by_ban(player, settings):
        raise Refusal("banned_from_rated", f"{player.name} may play only unrated games.", player_id=player.id)
    if not may_play(player, settings, house_rules):
        raise Refusal(
            "rated_needs_account",
            f"Only accounts play rated games on this server, and {player.name} is a guest.",
            player_id=player.id,
        )


def require_may_organise(player: Player) -> None:
    if not player.membership.may_organise:
        raise Refusal("group_forbids_organising", "Your group does not let its players organise events.")


def _unavailable() -> Refusal:
    """The refusal does not reveal whether a block or a group is the cause, nor whose."""
    return Refusal("player_unavailable", "A game with this player is not available.")
