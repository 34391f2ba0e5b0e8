"""What every request for a new game, room or challenge has in common."""

from typing import TYPE_CHECKING

from matchmaking.start import new_game_id
from store.players.records import Player
from store.store import Store

if TYPE_CHECKING:
    from services.node import Node


def charge_for_new_game(node: "Node", player_id: str, *, is_answer: bool = False) -> None:
    """Raises Refusal when the service is too busy, or the player has asked for too many.

    A player is charged as they ask or answer, and never when the game starts, so that no limit of theirs
    fails an opponent who is waiting. An answer counts half: a bot may have a hundred challenges to accept.
    """
    node.load.require_capacity()
    node.limits.new_games.take(player_id, 0.5 if is_answer else 1)


def charge_for_challenge(node: "Node", sender_id: str, opponent: Player) -> None:
    """Or a sender could flood a person by cancelling each challenge for the next."""
    if opponent.kind == "person":
        node.limits.challenges_to_one.take(f"{sender_id}\n{opponent.id}")


def unkeyed_game_id(store: Store, idempotency_key: str | None) -> str | None:
    """A new id on a shard that is up. None under an idempotency key, which must give the same id each time."""
    return new_game_id(store) if idempotency_key is None else None
