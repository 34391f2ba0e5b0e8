"""Keeping apart two players of whom one has blocked the other."""

from games.errors import Refusal
from games.game import Game
from store.players.blocks import Blocks


async def require_no_block(blocks: Blocks, first_id: str, second_id: str) -> None:
    """The refusal does not reveal that there is a block, nor who made it."""
    if await blocks.stands_between(first_id, second_id):
        raise Refusal("player_unavailable", "A game with this player is not available.")


async def is_blocked(blocks: Blocks, game: Game) -> bool:
    """Returns whether either of the game's two players has blocked the other."""
    return len(game.account_ids) == 2 and await blocks.stands_between(*game.account_ids)
