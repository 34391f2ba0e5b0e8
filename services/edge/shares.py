"""Who a request's time on the loop is charged to, and with whom it takes turns."""

from collections.abc import Callable
from functools import partial

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from cachetools import LRUCache

from runtime.pacing import Pacer, Share
from services.limits import Limits

_REMEMBERED_TOKENS = 20_000


class Shares:
    """Hands out shares. An address's moves take turns apart from its other work, which cannot delay them."""

    def __init__(self, limits: Limits, pacer: Pacer) -> None:
        self.move_handlers: set[Handler] = set()
        self._limits, self._pacer = limits, pacer
        # The hash of each Authorization header that has proved good maps to its player's id.
        self._players: LRUCache[int, str] = LRUCache(_REMEMBERED_TOKENS)

    def of(self, address: str, player_id: str | None) -> Share:
        return Share(f"requests {address}", player_id or "", self._charge(address, player_id))

    def of_moves(self, address: str, player_id: str | None) -> Share | None:
        """Returns a move's share, or None if limits are off: a move is too short to need slicing."""
        if not self._limits.enabled:
            return None
        share = Share(f"moves {address}", player_id or "")
        share.is_limited = True
        return share

    def likely_player(self, request: web.BaseRequest) -> str | None:
        """Returns the player who last proved this token. Use it to order work, never to grant access."""
        return self._players.get(hash(request.headers.get(hdrs.AUTHORIZATION)))

    def note_player(self, request: web.Request, address: str, player_id: str) -> None:
        """Remembers whose token the request carries, and charges the rest of the request to that player."""
        self._players[hash(request.headers.get(hdrs.AUTHORIZATION))] = player_id
        self.pass_on(self._pacer.current, address, player_id)

    def pass_on(self, share: Share | None, address: str, player_id: str) -> None:
        """Moves work to the player's lane and budget, once their token has been checked."""
        if share is not None and share.lane != player_id:
            share.lane = player_id
            share.charge = share.charge and self._charge(address, player_id)

    def _charge(self, address: str, player_id: str | None) -> Callable[[float], object] | None:
        if not self._limits.enabled:
            return None
        if player_id is None:
            return partial(self._limits.work_by_address.spend, address)
        return partial(self._limits.work_by_player.spend, player_id)
