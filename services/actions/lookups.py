"""Finding players and games that are not the caller's own."""

from games.game import Game
from games.policy import policy_of
from games.ratings import CENTRE
from store.fleet.presence import Presence
from store.games.public_games import PublicGames
from store.transport.time import TimeBase

_CANDIDATES = 50  # the newest public games, of which the best are featured


async def best_public_games(public_games: PublicGames) -> list[Game]:
    """The best to watch first: two players on a running clock, and then the highest rated."""
    candidates = []
    async for game in public_games.newest(entries_a_read=_CANDIDATES):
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


async def is_online(time: TimeBase, presence: Presence, player_id: str) -> bool:
    """By the rule that tells an opponent: they hold a connection, or made a request in the last seconds."""
    where = await presence.find(player_id)
    return bool(where.terms) or time.now_ms() < where.away_at_ms
