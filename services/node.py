"""The parts of one game service, which its routes and sockets share."""

import contextlib
from collections.abc import Iterator

from services.actions.new_games import charge_for_new_game
from services.actions.play import Play
from services.edge.admin_keys import AdminKeys
from services.edge.auth import Auth
from services.edge.known_tokens import KnownTokens
from services.edge.limits import MAX_OWN_WATCHES, Limits
from services.edge.shares import Shares
from services.fair_time.moves import FairTime
from services.live.holds import HeldRequests
from services.live.hub import Hub
from services.live.signals import Signals
from services.live.tournament_hub import TournamentHub
from services.process.children import Children
from services.process.load import Load
from services.process.timers import Timers
from services.settings import ServerSettings
from services.tournaments.standings import Standings
from store.fleet.census import Headcounts
from store.fleet.presence import REQUEST_PATIENCE_MS
from store.store import Store


class Node:
    def __init__(
        self, settings: ServerSettings, store: Store, auth: Auth, load: Load, timers: Timers | None = None
    ) -> None:
        self.settings, self.store, self.auth, self.load = settings, store, auth, load
        self.timers = timers or Timers()
        self.limits = Limits(enabled=not settings.no_rate_limits)
        self.admin_keys = AdminKeys(settings.admin_keys, self.limits)
        self.shares = Shares(self.limits, store.pacer)
        self.hub = Hub(store, MAX_OWN_WATCHES if self.limits.enabled else None)
        self.fair_time = FairTime(store, self.hub)
        self.play = Play(store, self.hub, load, self.fair_time)
        self.play.admit_rematch = lambda command: charge_for_new_game(
            self, command.player, is_answer=command.action == "accept"
        )
        self.signals = Signals(store.feed)
        self.known_tokens = KnownTokens(store, auth, self.signals)
        self.held_requests = HeldRequests()
        self.headcounts = Headcounts(store.database, store.tasks)
        self.tournament_hub = TournamentHub(store, self.signals)
        self.standings = Standings(store)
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
