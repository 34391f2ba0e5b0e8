"""The parts of one game service, which its routes and sockets share."""

import contextlib
from collections.abc import Iterator

from runtime.postponed import Postponed
from runtime.turnstile import Turnstile
from services.actions.new_games import NewGames
from services.actions.play import Play
from services.actions.seeking import Seeking
from services.edge.admin_keys import AdminKeys
from services.edge.auth import Auth
from services.edge.jwts import JwtVerifier
from services.edge.known_tokens import KnownTokens
from services.edge.privacy import Privacy
from services.edge.shares import Shares
from services.edge.spectators import Spectators
from services.fair_time.arrivals import Arrivals
from services.fair_time.ledger import Ledger
from services.limits import MAX_OWN_WATCHES, Limits
from services.live.channel import GameChannel
from services.live.holds import HeldRequests
from services.live.hub import Hub
from services.live.inbox import InboxParts
from services.live.list_hub import ListHub
from services.live.roll_call import RollCall
from services.live.signals import Signals
from services.live.tournament_hub import TournamentHub
from services.process.children import Children
from services.process.door import Door
from services.process.load import Load
from services.process.timers import Timers
from services.settings import ServerSettings
from services.tournaments.standings import Standings
from services.wiring import Actions
from store.fleet.census import Headcounts
from store.fleet.presence import REQUEST_PATIENCE_MS
from store.store import Store


class Node:
    def __init__(
        self,
        settings: ServerSettings,
        timers: Timers,
        store: Store,
        actions: Actions,
        channels: dict[str, GameChannel],
        load: Load,
        door: Door,
    ) -> None:
        self.settings, self.timers, self.load = settings, timers, load
        self.store, self.actions = store, actions
        self.signals, self.held_requests = Signals(store.feed), HeldRequests()

        self.limits = Limits(enabled=not settings.no_rate_limits)
        self.shares = Shares(self.limits, store.pacer)
        self.admin_keys = AdminKeys(settings.admin_keys, settings.moderators, self.limits)
        self.auth = Auth(
            store.database,
            store.time,
            store.players,
            store.bans,
            actions.grouping,
            actions.lost_groups,
            _verifier_for(settings),
            guests_allowed=not settings.no_guests,
        )
        self.known_tokens = KnownTokens(
            store.time, store.feed, store.players, store.tasks, self.auth, self.signals
        )
        self.privacy = Privacy(
            settings.house_rules,
            store.archive,
            store.records,
            store.games,
            store.histories,
            store.groups,
            store.memberships,
            store.tournaments,
            store.tournament_lists,
            store.closed_entrants,
            actions.entrants,
            actions.lost_groups,
        )
        self.spectators = Spectators(store.pacer, store.groups, store.tasks, self.privacy)

        # A move goes from `play` through the `ledger` to the store, and from the `hub` to its watchers.
        self.hub = Hub(
            store.time,
            store.feed,
            store.presence,
            store.pacer,
            store.records,
            store.games,
            store.tasks,
            channels,
            MAX_OWN_WATCHES if self.limits.enabled else None,
        )
        self.arrivals = Arrivals(store.time, door)
        self.turnstile = Turnstile()
        self.roll_call = RollCall(self.arrivals.unread_s, timers, store.tasks)
        self.ledger = Ledger(
            store.time,
            store.heartbeats,
            store.presence,
            store.pacer,
            store.records,
            store.games,
            store.tasks,
            self.hub,
            self.arrivals,
        )
        self.new_games = NewGames(load, self.limits)
        self.play = Play(
            store.database,
            store.presence,
            store.records,
            store.clearance,
            store.games,
            actions.meetings,
            actions.chatting,
            self.hub,
            load,
            self.ledger,
            self.new_games,
        )

        self.seeking = Seeking(
            store.time,
            store.players,
            store.lobby,
            store.challenges,
            store.game_search,
            settings,
            self.limits,
            load,
            self.signals,
            self.held_requests,
            self.new_games,
            actions.starter,
            actions.challenging,
            actions.seeks,
        )
        self.inbox_parts = InboxParts(
            self.signals,
            Postponed(store.pacer, store.tasks),
            self.arrivals.of_notice,
            store.time,
            store.tasks,
            store.pacer,
            store.games,
            store.players,
            store.bans,
            store.histories,
            store.challenges,
            actions.challenging,
        )
        self.headcounts = Headcounts(store.database, store.tasks)
        self.list_hub = ListHub(store.pacer, store.list_news, store.tasks, self.signals)
        self.tournament_hub = TournamentHub(
            store.pacer, store.tournaments, store.tasks, self.signals, self.privacy.shut_out_of
        )
        self.standings = Standings(store.tournaments, store.tasks)
        self.file_readers = Children(1)

    async def close(self) -> None:
        self.arrivals.close()
        await self.file_readers.close()
        await self.standings.calculator.close()

    @contextlib.contextmanager
    def connected(
        self, player_id: str | None, address: str, patience_ms: int = REQUEST_PATIENCE_MS
    ) -> Iterator[None]:
        """Counts a stream or a held request towards the limits, and its player as present meanwhile."""
        with contextlib.ExitStack() as stack:
            stack.enter_context(self.limits.connections_by_address.holding(address))
            if player_id is not None:
                stack.enter_context(self.limits.connections_by_player.holding(player_id))
                presence = self.store.presence
                presence.connect(player_id)
                stack.callback(lambda: presence.disconnect(player_id, self.store.time.now_ms(), patience_ms))
            yield


def _verifier_for(settings: ServerSettings) -> JwtVerifier | None:
    if not settings.jwt_key:
        return None
    return JwtVerifier(
        settings.jwt_key,
        settings.jwt_issuer,
        settings.jwt_audiences,
        settings.jwt_name_claims,
        settings.jwt_groups_claim,
    )
