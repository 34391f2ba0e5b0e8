"""What an operator does to a game or a player. Each is safe to repeat, and raises Refusal."""

from games import commands
from games.errors import Refusal
from store.keys import partition_of
from store.players.records import Player
from store.store import Store


def last_served_ms(store: Store, game_id: str) -> int:
    """The time for a command's act: a ruling on a flag after the last heartbeat would wait for a running service."""
    return min(store.time.now_ms(), store.heartbeats.of(partition_of(game_id)).last_ms)


async def abort_game(store: Store, game_id: str) -> bool:
    """Ends a live game without a result. False if it was aborted already."""
    _, steps = await store.games.commit(game_id, commands.Annul(), last_served_ms(store, game_id))
    return bool(steps)


async def get_player(store: Store, player_id: str) -> Player:
    player = await store.players.find(player_id)
    if player is None:
        raise Refusal("not_found", f"There is no player {player_id[:80]!r}. Give the id, not the name.")
    return player
