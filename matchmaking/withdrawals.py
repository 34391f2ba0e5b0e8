"""Ending a player's standing invitations, for a ban, a block or a merge. Each step is safe to repeat."""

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
        for challenge_id in await self._challenges.pending_ids(player_id):
            while (challenge := await self._challenges.find(challenge_id)) and challenge.status == "pending":
                if other_id is not None and (challenge.is_open or other_id not in challenge.party_ids):
                    break
                if challenge.opponent is not None and challenge.opponent.id == player_id:
                    await self._challenges.decline(challenge, "generic")
                else:
                    await self._challenges.change(replace(challenge, status="cancelled"))
