"""Finding players and games that are not the caller's own."""

from games.game import Game
from games.policy import policy_of
from games.ratings import CENTRE
from store.players.records import Player
from store.store import Store

_CANDIDATES = 50  # the newest public games, of which the best are featured


async def best_public_games(store: Store) -> list[Game]:
    """The best to watch first: two players on a running clock, and then the highest rated."""
    candidates = []
    async for game in store.public_games.newest(entries_a_read=_CANDIDATES):
        candidates.append(game)
        if len(candidates) == _CANDIDATES:
            break
    return sorted(candidates, key=_appeal, reverse=True)


def _appeal(game: Game) -> tuple[bool, bool, float]:
    is_running = game.clock is not None and game.clock.running is not None
    return (
        len(game.account_ids) == 2,
        is_running and not policy_of(game.setup).by_days,
        sum(seat.rating or CENTRE for seat in game.setup.seats),
    )


async def find_player(store: Store, typed_id: str) -> Player | None:
    """A named player's id is their name in lower case, so the name finds them too."""
    player = await store.players.find(typed_id)
    return player if player or typed_id == typed_id.lower() else await store.players.find(typed_id.lower())


async def is_online(store: Store, player_id: str) -> bool:
    """By the rule that tells an opponent: they hold a connection, or made a request in the last seconds."""
    presence = await store.presence.find(player_id)
    return bool(presence.terms) or store.time.now_ms() < presence.away_at_ms
