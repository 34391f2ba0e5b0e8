"""The rooms, challenges and bulk pairings that name a player."""

from matchmaking import bulks, challenges, rooms, seeks
from matchmaking.withdrawals import withdraw_invitations
from services.personal_data.export_types import ExportedBulk, ExportedInvitation
from store.keys import Key
from store.players.records import Player
from store.store import Store


async def forget(store: Store, player_id: str) -> None:
    for kind, name in await store.invitations.naming(player_id):
        await (rooms if kind == Key.ROOM else challenges).remove_player(store, name, player_id)
    await store.invitations.forget(player_id)
    await bulks.cancel_all(store, player_id)  # or their due work would name the player until its time


async def withdraw(store: Store, guest: Player, account: Player) -> None:
    """Ends the guest's seek and invitations, since those offered a game with the guest, not the account."""
    await seeks.cancel(store, guest.id)
    await withdraw_invitations(store, guest.id)


async def export(store: Store, player: Player) -> list[ExportedInvitation]:
    return [
        ExportedInvitation("room" if kind == Key.ROOM else "challenge", name)
        for kind, name in sorted(await store.invitations.naming(player.id))
    ]


async def export_bulks(store: Store, player: Player) -> list[ExportedBulk]:
    return [
        ExportedBulk(one.id, one.scheduled_ms, bulks.game_ids_of(one))
        for one in await store.bulks.of_organiser(player.id)
    ]
