"""What a player is charged for a new game, room or challenge. Each method raises Refusal."""

from dataclasses import dataclass

from services.limits import Limits
from services.process.load import Load
from store.players.records import Player


@dataclass(frozen=True)
class NewGames:
    _load: Load
    _limits: Limits

    def charge(self, player_id: str, *, is_answer: bool = False) -> None:
        """Refuses when the service is too busy, or the player has asked for too many games.

        A player is charged on asking or answering, not when the game starts, so that their limit never fails
        a waiting opponent. An answer counts half, since a bot may have a hundred challenges to accept.
        """
        self._load.require_capacity()
        self._limits.new_games.take(player_id, 0.5 if is_answer else 1)

    def charge_for_challenge(self, sender_id: str, opponent: Player) -> None:
        """Limits the challenges to one person, whom a sender could flood by cancelling and sending again."""
        if opponent.kind == "person":
            self._limits.challenges_to_one.take(f"{sender_id}\n{opponent.id}")
