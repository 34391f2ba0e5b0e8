"""Ending a player's standing invitations, for a ban, a block or a merge. Safe to repeat."""

from msgspec.structs import replace

from matchmaking import bulks
from store.store import Store


async def withdraw_invitations(store: Store, player_id: str) -> None:
    """Closes their open rooms, and ends their waiting bulks and the pending challenges to and from them."""
    await bulks.cancel_all(store, player_id)
    for room in await store.rooms.hosted_by(player_id):
        await store.rooms.close(room.invitation)
    await end_challenges(store, player_id)


async def end_challenges(store: Store, player_id: str, other_id: str | None = None) -> None:
    """Cancels the player's, and declines those to them. With `other_id`, only those between the two."""
    for challenge_id in await store.challenges.pending_ids(player_id):
        while (challenge := await store.challenges.find(challenge_id)) and challenge.status == "pending":
            if other_id is not None and (challenge.is_open or other_id not in challenge.party_ids):
                break
            if challenge.opponent is not None and challenge.opponent.id == player_id:
                await store.challenges.change(replace(challenge, status="declined", decline_reason="generic"))
            else:
                await store.challenges.change(replace(challenge, status="cancelled"))
