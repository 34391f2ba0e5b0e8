"""Who may see a game. To anybody else a private game is a missing one.

`edge.routes` asks here for every route with a `{game_id}`, and the socket's session for every message with one.
"""

from games.errors import NoSuchGame
from games.game import Game
from store.store import Store


async def may_see(store: Store, game: Game, viewer_id: str | None) -> bool:
    """Not for the admin, who sees every game."""
    if game.setup.settings.visibility != "private":
        return True
    if viewer_id is None or game.find_side(viewer_id) is not None:
        return viewer_id is not None
    # The games of a private tournament are open to those whom it is open to.
    place = game.setup.tournament
    tournament = await store.tournaments.find(place.id) if place else None
    return tournament is not None and tournament.is_open_to(viewer_id)


async def require_sight(store: Store, game_id: str, viewer_id: str | None) -> None:
    """Raises NoSuchGame, alike for a game that is missing and one that is hidden.

    A visibility never changes, so a cached game can let the viewer in. Every refusal takes a trip to Redis.
    """
    cached = store.records.last_seen(game_id)
    if cached is not None and await may_see(store, cached, viewer_id):
        return
    if not await may_see(store, await store.games.get(game_id), viewer_id):
        raise NoSuchGame(game_id)
