"""The parts of one game service, which its routes and sockets share."""

import contextlib
from collections.abc import Iterator

from services.children import Children
from services.edge.auth import Auth
from services.edge.limits import Limits
from services.edge.load import Load
from services.holds import Holds
from services.hub import Hub
from services.play import Play
from services.settings import Settings
from services.signals import Signals
from store.presence import REQUEST_PATIENCE_MS
from store.store import Store


class Node:
    def __init__(self, settings: Settings, store: Store, auth: Auth, load: Load) -> None:
        self.settings, self.store, self.auth, self.load = settings, store, auth, load
        self.hub = Hub(store)
        self.play = Play(store, self.hub, load)
        self.signals = Signals(store.feed)
        self.holds = Holds()
        self.limits = Limits(enabled=not settings.no_rate_limits)
        self.pgn_readers = Children(1)

    @contextlib.contextmanager
    def connected(
        self, player_id: str | None, address: str, patience_ms: int = REQUEST_PATIENCE_MS
    ) -> Iterator[None]:
        """Around a stream or a held request: it counts towards the limits, and its player is present."""
        with contextlib.ExitStack() as stack:
            stack.enter_context(self.limits.connections_by_address.holding(address))
            if player_id is not None:
                stack.enter_context(self.limits.connections_by_player.holding(player_id))
                presence = self.store.presence
                presence.connect(player_id)
                stack.callback(lambda: presence.disconnect(player_id, self.store.time.now_ms(), patience_ms))
            yield
