"""Finding players and games that are not the caller's own."""

from collections.abc import Awaitable, Callable

from games.game import Game
from games.policy import policy_of
from games.ratings import CENTRE
from store.fleet.presence import Presence
from store.games.public_games import PublicGames
from store.transport.time import TimeBase

MOST_HIDDEN_GAMES = 500  # A list of public games stops once it has skipped this many hidden ones.
_CANDIDATES = 50  # The featured games are the best among this many of the newest public games.


async def best_public_games(
    public_games: PublicGames, is_listed: Callable[[Game], Awaitable[bool]]
) -> list[Game]:
    """Returns public games, the best to watch first: two players, a running clock, then high ratings."""
    candidates, hidden = [], 0
    async for game in public_games.newest(entries_a_read=_CANDIDATES):
        if await is_listed(game):
            candidates.append(game)
        else:
            hidden += 1
        if len(candidates) == _CANDIDATES or hidden == MOST_HIDDEN_GAMES:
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
    """Returns whether the player holds a connection, or has made a request in the last few seconds.

    The same rule decides when an opponent is told that the player has gone.
    """
    where = await presence.find(player_id)
    return bool(where.terms) or time.now_ms() < where.away_at_ms
