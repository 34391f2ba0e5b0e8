"""The player whom a socket belongs to: their presence, their news, and the expiry of their token."""

import asyncio
import time

import structlog

from games.errors import Refusal
from games.game import Game
from games.views import game_view
from services.edge.auth import Identity
from services.edge.jwts import token_expired
from services.fair_time.transports import SocketTiming
from services.live.inbox import ChallengeInbox, Inbox, reason_to_leave
from services.node import Node
from services.v1 import wire
from services.v1.problems import refusal_for
from services.v1.routes.challenges import challenge_view
from services.v1.websocket import messages
from services.v1.websocket.connection import DO_NOT_RETRY, SocketConnection
from store.fleet.presence import SOCKET_PATIENCE_MS
from store.lobby.challenges import Challenge
from store.players.records import GAME_RESULT, REMATCH_OFFERED, RESULT_SET, ROLL_CALL, Player, PlayerNotice

_FAR_FUTURE_S = 365 * 86_400


class SignIn:
    __slots__ = (
        "_connection",
        "_expiry",
        "_inboxes",
        "_is_away",
        "_is_present",
        "_node",
        "_timing",
        "is_silent",
        "player_id",
    )

    def __init__(self, node: Node, connection: SocketConnection, timing: SocketTiming) -> None:
        self.player_id: str | None = None
        self._node, self._connection, self._timing = node, connection, timing
        self._inboxes: tuple[Inbox, ChallengeInbox] | tuple[()] = ()
        self._expiry: asyncio.TimerHandle | None = None
        self._is_away = False  # The client has said so.
        self.is_silent = False  # The client has not answered a roll call.
        self._is_present = False  # This socket is counted in the player's presence.

    def require_player_id(self) -> str:
        if self.player_id is None:
            raise Refusal("token_missing", "This socket has not signed in. Send `auth` with a token first.")
        return self.player_id

    async def accept(self, identity: Identity) -> None:
        """Signs the socket in with its first token, or renews that with a newer token of the same player."""
        store, player = self._node.store, identity.player
        if self.player_id not in (None, player.id):
            raise Refusal(
                "socket_of_another_player", "This socket belongs to another player. Open a new one."
            )
        games = [game.id for game in await self._node.play.active_games(player)]
        games += [
            game_id
            for game_id in player.live_games
            if not store.database.can_reach(game_id) and game_id not in games
        ]
        missed = await self._recent_news(player) if self.player_id is None else []
        if self.player_id is None:
            self._arrive(player)
        elif self._inboxes:
            self._inboxes[0].token_hash = player.token_hash
        self._connection.send(
            messages.Hello(wire.player_view(player), games, store.time.now_ms(), identity.expires_ms)
        )
        for news in missed:
            self._connection.send(news)
        self._connection.ping()
        if self._expiry is not None:
            self._expiry.cancel()
        if identity.expires_ms is not None:
            left_s = min((identity.expires_ms - store.time.now_ms()) / 1000, _FAR_FUTURE_S)
            self._expiry = asyncio.get_running_loop().call_later(left_s, self._expel, token_expired())

    def set_away(self, is_away: bool) -> None:
        player_id, self._is_away = self.require_player_id(), is_away
        if is_away:
            self._leave(player_id, silent_ms=0)
        else:
            self.hear_again()

    def hear_again(self) -> None:
        self.is_silent = False
        if (
            self.player_id is not None
            and self._connection.is_open
            and not (self._is_present or self._is_away)
        ):
            self._is_present = True
            self._node.store.presence.connect(self.player_id)

    def await_a_word(self) -> None:
        """Checks that the client is still there, since its player's turn has begun."""
        self._node.roll_call.after_quiet(self._call_roll_if_quiet)

    def close(self) -> None:
        if self._expiry is not None:
            self._expiry.cancel()
        for inbox in self._inboxes:
            inbox.close()
        self._inboxes = ()
        if self.player_id is not None:
            self._node.limits.connections_by_player.release(self.player_id)
            # A client that has stopped answering pings was gone before its socket closed.
            missing_s = self._connection.missing_s
            silent_ms = int(missing_s * 1000) if missing_s > 2 * self._node.timers.ping_interval_s else 0
            self._leave(self.player_id, silent_ms)

    def tell_of_game(self, game: Game) -> None:
        self._connection.send(
            messages.GameStarted(game.id, game_view(game, self._node.store.time.now_ms(), self.player_id))
        )

    async def _recent_news(self, player: Player) -> list[messages.GameNews]:
        store = self._node.store
        results = await store.result_news.recent(player.id, store.time.now_ms())
        return [
            *(messages.GameNews(game_id, "rematch_offered") for game_id in player.rematch_offers),
            *(messages.GameNews(game_id, "result", at_ms) for game_id, at_ms in results.items()),
        ]

    def _arrive(self, player: Player) -> None:
        node = self._node
        node.limits.connections_by_player.acquire(player.id)
        self.player_id = player.id
        structlog.contextvars.bind_contextvars(player_id=player.id)
        self._is_present = True
        node.store.presence.connect(player.id)
        self._inboxes = (
            Inbox(node.inbox_parts, player, self._on_game, self._on_notice),
            ChallengeInbox(node.inbox_parts, player.id, self._on_challenge),
        )

    def _leave(self, player_id: str, silent_ms: int) -> None:
        if self._is_present:
            self._is_present, store = False, self._node.store
            store.presence.disconnect(player_id, store.time.now_ms() - silent_ms, SOCKET_PATIENCE_MS)

    def _on_game(self, game: Game, heard_ms: int) -> None:
        self.tell_of_game(game)
        if self._is_away:  # An app in the background may still win by forfeit.
            store = self._node.store
            store.tasks.spawn(store.presence.note_coming(self.require_player_id()))
        self._timing.queued_start(game, self.require_player_id(), heard_ms)

    def _on_notice(self, notice: PlayerNotice) -> None:
        if refusal := reason_to_leave(notice):
            self._expel(refusal)
        elif notice.kind == RESULT_SET:
            tournament_id, round_number, board = notice.subject.split()
            self._connection.send(messages.ResultSet(tournament_id, int(round_number), int(board)))
        elif notice.kind == REMATCH_OFFERED:
            self._connection.send(messages.GameNews(notice.subject, "rematch_offered"))
        elif notice.kind == GAME_RESULT:
            game_id, at_ms = notice.subject.split()
            self._connection.send(messages.GameNews(game_id, "result", int(at_ms)))
        elif notice == ROLL_CALL and self._is_present:
            self._connection.ping()
            self._node.roll_call.after_ping(self._leave_if_silent)

    def _call_roll_if_quiet(self, since_s: float) -> None:
        """Every socket of the player's is called, since the player has gone only if none of them answers."""
        if self._connection.heard_s < since_s and self._is_present:
            store = self._node.store
            store.tasks.spawn(store.players.notify(self.require_player_id(), ROLL_CALL))

    def _leave_if_silent(self, since_s: float) -> None:
        if self._connection.heard_s < since_s:
            self.is_silent = True
            self._leave(self.require_player_id(), int((time.monotonic() - self._connection.heard_s) * 1000))

    def _on_challenge(self, challenge: Challenge) -> None:
        self._connection.send(messages.ChallengeChanged(challenge_view(challenge)))

    def _expel(self, refusal: Refusal) -> None:
        self._connection.send(messages.Error.of(None, refusal_for(refusal)))
        self._connection.close(DO_NOT_RETRY, refusal.code)
