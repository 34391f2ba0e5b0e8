"""The tournaments that one socket watches."""

from collections.abc import Callable
from functools import lru_cache

import msgspec

from games.errors import Refusal
from matchmaking.rooms import read_code
from services.live.frames import text_frame
from services.node import Node
from services.routing.tournament_calls import get_named
from services.v1.websocket import messages
from services.v1.websocket.connection import SocketConnection
from services.v1.websocket.sign_in import SignIn
from tournaments.events import event_of, logged_since, snapshot_of
from tournaments.state import NoSuchTournament, Tournament
from tournaments.views import tournament_view

MAX_TOURNAMENT_WATCHES = 16
_MOST_EVENTS_AT_ONCE = 300  # A client that has missed more events gets a snapshot.


class TournamentWatches:
    __slots__ = ("_address", "_connection", "_node", "_origin", "_sign_in", "_watches")

    def __init__(
        self, node: Node, connection: SocketConnection, sign_in: SignIn, address: str, origin: str
    ) -> None:
        self._node, self._connection, self._sign_in = node, connection, sign_in
        self._address, self._origin = address, origin
        # Each watched tournament's id maps to its code, and to the callback that the hub holds.
        self._watches: dict[str, tuple[str, Callable[[Tournament | None], None]]] = {}

    async def add(self, name: str, since: str | int | None) -> None:
        """Watches a tournament by id or code: sends what the client has missed, and then live events."""
        tournament = await get_named(self._node, name, self._address, self._sign_in.player_id)
        tournament_id, hub = tournament.id, self._node.tournament_hub
        self.remove(tournament_id)
        if len(self._watches) >= MAX_TOURNAMENT_WATCHES:
            raise Refusal(
                "too_many_watched_tournaments",
                f"A socket may watch at most {MAX_TOURNAMENT_WATCHES} tournaments.",
                limit=MAX_TOURNAMENT_WATCHES,
            )

        def tell(now: Tournament | None) -> None:
            nonlocal since
            if now is None:
                self.remove(tournament_id)
                self._connection.send(messages.Error.of(None, NoSuchTournament(tournament_id)))
                return
            missed = logged_since(now, since)
            if missed is None or len(missed) > _MOST_EVENTS_AT_ONCE or hub.wants_snapshot(now.id, missed):
                now_ms = self._node.store.time.now_ms()
                self._connection.send(
                    snapshot_of(tournament_view(now, now_ms, self._origin, self._sign_in.player_id))
                )
            elif missed:
                self._connection.write(_frames_since(now, now.seq, since))
            since = now.cursor

        if self._connection.is_open:
            self._watches[tournament_id] = tournament.code, tell
            hub.add(tournament_id, tell, self._sign_in.player_id)
            tell(tournament)

    def remove(self, name: str) -> None:
        for tournament_id, (code, watcher) in list(self._watches.items()):
            if tournament_id == name or code == read_code(name):
                del self._watches[tournament_id]
                self._node.tournament_hub.remove(tournament_id, watcher)

    def close(self) -> None:
        for tournament_id in list(self._watches):
            self.remove(tournament_id)


@lru_cache(maxsize=16)
def _frames_since(tournament: Tournament, seq: int, since: str | int | None) -> bytes:
    """Returns the frames of the events after `since`.

    The cache lets all watchers with the same cursor share one encoding. `seq` only serves as part of its key.
    """
    missed = logged_since(tournament, since) or ()
    return b"".join(text_frame(msgspec.json.encode(event_of(tournament, logged))) for logged in missed)
