"""The rooms, challenges and bulk pairings that name a player."""

from dataclasses import dataclass

from matchmaking import bulks
from matchmaking.bulks import BulkPairing
from matchmaking.challenges import Challenging
from matchmaking.rooms import Hosting
from matchmaking.seeks import Seeks
from matchmaking.withdrawals import Withdrawals
from services.personal_data.export_types import ExportedBulk, ExportedInvitation
from store.keys import Key
from store.lobby.bulks import Bulks
from store.lobby.invitations import Invitations
from store.players.records import Player


@dataclass(frozen=True)
class PlayersInvitations:
    _bulks: Bulks
    _invitations: Invitations
    _bulk_pairing: BulkPairing
    _challenging: Challenging
    _hosting: Hosting
    _seeks: Seeks
    _withdrawals: Withdrawals

    async def forget(self, player_id: str) -> None:
        for kind, name in await self._invitations.naming(player_id):
            if kind == Key.ROOM:
                await self._hosting.remove_player(name, player_id)
            else:
                await self._challenging.remove_player(name, player_id)
        await self._invitations.forget(player_id)
        # A scheduled bulk pairing is cancelled, since its due work names the player.
        await self._bulk_pairing.cancel_all(player_id)

    async def withdraw(self, guest: Player, account: Player) -> None:
        """Ends the guest's seek and invitations, which offered a game with the guest and not the account."""
        await self._seeks.cancel(guest.id)
        await self._withdrawals.withdraw_invitations(guest.id)

    async def export(self, player: Player) -> list[ExportedInvitation]:
        return [
            ExportedInvitation("room" if kind == Key.ROOM else "challenge", name)
            for kind, name in sorted(await self._invitations.naming(player.id))
        ]

    async def export_bulks(self, player: Player) -> list[ExportedBulk]:
        return [
            ExportedBulk(one.id, one.scheduled_ms, bulks.game_ids_of(one))
            for one in await self._bulks.of_organiser(player.id)
        ]
