"""Ending a player's standing invitations, for a ban, a block, a merge or a change of groups. Each step is safe to repeat."""

from dataclasses import dataclass

from msgspec.structs import replace

from matchmaking.bulks import BulkPairing
from store.lobby.challenges import Challenges
from store.lobby.rooms import Rooms


@dataclass(frozen=True)
class Withdrawals:
    _rooms: Rooms
    _challenges: Challenges
    _bulk_pairing: BulkPairing

    async def withdraw_invitations(self, player_id: str) -> None:
        """Closes the player's open rooms, and ends their waiting bulks and their pending challenges."""
        await self._bulk_pairing.cancel_all(player_id)
        for room in await self._rooms.hosted_by(player_id):
            await self._rooms.close(room.invitation)
        await self.end_challenges(player_id)

    async def end_challenges(self, player_id: str, other_id: str | None = None) -> None:
        """Cancels the challenges that the player has sent, and declines those that they have received.

        With `other_id`, it ends only the challenges between those two players.
        """
        for challenge in await self._challenges.pending(player_id):
            if other_id is None or (other_id in challenge.party_ids and not challenge.is_open):
                await self.end_challenge(challenge.id, player_id)

    async def end_challenge(self, challenge_id: str, player_id: str) -> None:
        while (challenge := await self._challenges.find(challenge_id)) and challenge.status == "pending":
            if challenge.opponent is not None and challenge.opponent.id == player_id:
                await self._challenges.decline(challenge, "generic")
            else:
                await self._challenges.change(replace(challenge, status="cancelled"))
