"""One player's blocking of another."""

from games.errors import Refusal
from matchmaking.game_settings import require_format_3
from matchmaking.withdrawals import end_challenges
from store.players.blocks import Block
from store.players.records import Player
from store.store import Store


async def block(store: Store, blocker_id: str, blocked: Player) -> Block:
    """It also ends the challenges between the two. A game that they are playing goes on, without chat."""
    if blocked.id == blocker_id:
        raise Refusal("invalid_request", "You cannot block yourself.")
    require_format_3(store.formats, "Blocks")
    await store.players.keep(blocker_id)
    made = await store.blocks.add(blocker_id, blocked.id)
    await end_challenges(store, blocker_id, blocked.id)
    return made
