"""One player's blocking of another."""

from dataclasses import dataclass

from games.errors import Refusal
from matchmaking.withdrawals import Withdrawals
from store.players.blocks import Block, Blocks
from store.players.records import Player, Players


@dataclass(frozen=True)
class Blocking:
    _players: Players
    _blocks: Blocks
    _withdrawals: Withdrawals

    async def block(self, blocker_id: str, blocked: Player) -> Block:
        """Stores the block and ends the challenges between the two. Their live games go on, without chat."""
        if blocked.id == blocker_id:
            raise Refusal("same_player", "You cannot block yourself.")
        await self._players.keep(blocker_id)
        made = await self._blocks.add(blocker_id, blocked.id)
        await self._withdrawals.end_challenges(blocker_id, blocked.id)
        return made
