"""What an operator does to a game or a player. Each is safe to repeat, and raises Refusal."""

from games import commands
from games.errors import Refusal
from services.actions.bans import set_ban
from store.keys import partition_of
from store.players import Player
from store.store import Store


async def abort_game(store: Store, game_id: str) -> bool:
    """Ends a live game without a result. False if it was aborted already."""
    # Dated no later than the last heartbeat: a ruling on a later flag would wait for a running service.
    served_ms = min(store.time.now_ms(), store.heartbeats.of(partition_of(game_id)).last_ms)
    _, steps = await store.games.commit(game_id, commands.Annul(), served_ms)
    return bool(steps)


async def ban_player(store: Store, player: Player) -> None:
    """Shuts them out at once, and resigns their live games."""
    await set_ban(store, player.id)


async def get_player(store: Store, player_id: str) -> Player:
    player = await store.players.find(player_id)
    if player is None:
        raise Refusal("not_found", f"there is no player {player_id!r}: give the id, not the name")
    return player
