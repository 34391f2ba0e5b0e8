"""What a change of a player's groups does to their seek, their challenges and their offers of a rematch."""

from dataclasses import dataclass

from matchmaking.announcer import Announcer
from matchmaking.meeting import Meetings
from matchmaking.withdrawals import Withdrawals
from store.games.commit_loop import Games
from store.lobby.challenges import Challenges
from store.lobby.seeks import Lobby
from store.players.groups import Groups
from store.players.memberships import spelt
from store.players.records import Player


@dataclass(frozen=True)
class Partings:
    _games: Games
    _groups: Groups
    _lobby: Lobby
    _challenges: Challenges
    _meetings: Meetings
    _announcer: Announcer
    _withdrawals: Withdrawals

    async def follow_groups(self, player: Player) -> bool:
        """Ends what can no longer become a game. Returns False if it must be called again later.

        It waits while a whole class is changing, or two classmates would be parted for the moment between
        the change of one and the change of the other.
        """
        await self._lobby.regroup_seek(player.id, spelt(player.membership.closed_groups))
        challenges = await self._challenges.pending(player.id)
        if (challenges or player.rematch_offers) and await self._groups.are_changing():
            return False
        for challenge in challenges:
            if await self._meetings.are_kept_apart(challenge.party_ids):
                await self._withdrawals.end_challenge(challenge.id, player.id)
        for game_id in player.rematch_offers:
            game = await self._games.find(game_id)
            if game is not None and await self._meetings.are_kept_apart(game.account_ids):
                await self._announcer.lapse_offer(game_id, player.id)
        return True
