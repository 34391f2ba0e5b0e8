"""One socket's conversation: answers each message that its reader has decoded."""

import asyncio
import socket
import time
from functools import partial
from typing import assert_never

import structlog

from games.errors import Refusal, RequestError
from runtime.pacing import Share
from services.edge.auth import Identity
from services.edge.privacy import needs_token
from services.fair_time.transports import SocketTiming
from services.node import Node
from services.v1.problems import refusal_for
from services.v1.websocket import game_commands, messages
from services.v1.websocket.connection import TRY_LATER, SocketConnection
from services.v1.websocket.seek import SocketSeek
from services.v1.websocket.sign_in import SignIn
from services.v1.websocket.tournament_watches import TournamentWatches
from services.v1.websocket.watches import Watches
from store.lobby.list_news import ListName

_MOVES = (messages.Move, messages.Touch)
# Commands that are closer together than this are quick play, where a change in lag must be measured soon.
_QUICK_PLAY_MS = 5_000
log = structlog.get_logger()


class Session:
    __slots__ = (
        "_address",
        "_commanded_ms",
        "_node",
        "_origin",
        "_seek",
        "_sign_in",
        "_tournaments",
        "_watches",
        "connection",
        "timing",
    )

    def __init__(
        self, node: Node, transport: asyncio.Transport, tcp: socket.socket, address: str, origin: str
    ) -> None:
        self.connection = SocketConnection(transport, self._renew_seek, node.timers)
        self._node, self._address, self._origin = node, address, origin
        self.timing = SocketTiming(node.ledger, tcp, self.connection.once_written)
        self._sign_in = SignIn(node, self.connection, self.timing)
        self._watches = Watches(node, self.connection, self._sign_in, self.timing)
        self._commanded_ms = 0
        self._seek: SocketSeek | None = None
        self._tournaments: TournamentWatches | None = None

    @property
    def player_id(self) -> str | None:
        return self._sign_in.player_id

    def hear(self, now_s: float) -> None:
        """Notes that the client has sent a frame."""
        self.connection.heard_s = now_s
        if self._sign_in.is_silent:
            self._sign_in.hear_again()

    def pong(self, ping: messages.Ping) -> None:
        self.connection.send(messages.Pong(self._node.store.time.now_ms()))
        if ping.ref is not None:
            self.connection.send(messages.Ok(ping.ref))
        # A client that wakes up and pings thus learns at once whether its seek still stands.
        self._renew_seek()

    def charge(self, message: messages.ClientMessage | None) -> None:
        """Counts a message against the rate limits. None stands for a message that could not be decoded."""
        self._node.limits.admit(self._address, self._sign_in.player_id, is_move=isinstance(message, _MOVES))

    def share_for(self, message: messages.ClientMessage) -> Share | None:
        shares = self._node.shares
        return (shares.of_moves if isinstance(message, _MOVES) else shares.of)(
            self._address, self._sign_in.player_id
        )

    async def handle(self, message: messages.Command, now_ms: int) -> None:
        """Carries out a message, and never raises. A message with a `ref` gets exactly one answer."""
        try:
            if isinstance(message, messages.GameCommand):
                player_id = self._sign_in.require_player_id()
                if now_ms - self._commanded_ms < _QUICK_PLAY_MS:
                    self.connection.ping_next_round()
                self._commanded_ms = now_ms
                round_trip_ms = min(
                    self.connection.round_trips.typical_ms, self._node.settings.max_lag_credit_ms
                )
                try:
                    is_stored = await game_commands.carry_out(
                        self._node, message, player_id, round_trip_ms, now_ms
                    )
                except Refusal:
                    # A refusal must not reveal a private game. Only a player's command can succeed, so
                    # checking here is enough, and a move that is played never pays for the check.
                    await self._node.privacy.require_sight(message.game_id, player_id)
                    raise
                if not self.connection.is_open:
                    self.timing.gave_up(self._node.store.records.cached(message.game_id), player_id, now_ms)
                answer = messages.Ok(message.ref, not is_stored)
            else:
                answer = await self._carry_out(message, now_ms)
        except Exception as error:
            with structlog.contextvars.bound_contextvars(game_id=getattr(message, "game_id", None)):
                self.refuse(message.ref, error)
                if isinstance(message, messages.Move) and isinstance(error, RequestError) and self.player_id:
                    log.info("move_refused", player_id=self.player_id, ply=message.ply, code=error.code)
        else:
            if message.ref is not None:
                self.connection.send(answer)

    def refuse(self, ref: messages.Ref, error: Exception) -> None:
        self.connection.send(messages.Error.of(ref, refusal_for(error)))

    async def sign_in_by_header(self, identity: Identity, arrived_ms: int) -> None:
        try:
            await self._sign_in.accept(identity)
            self.timing.let_in(arrived_ms)
        except RequestError as error:
            self.refuse(None, error)
            self.connection.close(TRY_LATER, error.code)

    def end(self) -> None:
        self.connection.finish()
        self._watches.close()
        self._node.list_hub.watch(self._tell_of_list, ())
        if self._tournaments is not None:
            self._tournaments.close()
        if self._seek is not None:
            self._seek.drop()
        self._sign_in.close()

    async def _carry_out(self, message: messages.SessionMessage, now_ms: int) -> messages.Ok:
        if needs_token(self._node.settings, "WS", str(message.__struct_config__.tag)):
            self._sign_in.require_player_id()
        match message:
            case messages.Auth():
                await self._authenticate(message.token.strip(), now_ms)
            case messages.Away():
                self._sign_in.set_away(message.away)
            case messages.Watch():
                sight = await self._node.privacy.require_sight(message.game_id, self.player_id)
                await self._watches.add(message.game_id, message.since, sight, now_ms)
            case messages.Unwatch():
                self._watches.remove(message.game_id)
            case messages.WatchTournament():
                await self._my_tournaments().add(message.tournament_id, message.since)
            case messages.UnwatchTournament():
                self._my_tournaments().remove(message.tournament_id)
            case messages.WatchLists():
                self._node.list_hub.watch(
                    self._tell_of_list, message.lists if self.connection.is_open else ()
                )
            case messages.Seek():
                game_id = await self._place_seek(message)
                return messages.Ok(message.ref, status="matched" if game_id else "waiting", game_id=game_id)
            case messages.CancelSeek():
                game_id = await self._my_seek().cancel()
                return messages.Ok(message.ref, status="matched" if game_id else "cancelled", game_id=game_id)
            case _:
                assert_never(message)
        return messages.Ok(message.ref)

    def _tell_of_list(self, name: ListName) -> None:
        self.connection.send(messages.ListChanged(name))

    async def _authenticate(self, token: str, arrived_ms: int) -> None:
        node = self._node
        identity = await node.auth.identify(token)
        if is_first := self.player_id is None:
            # From the first sign-in on, the player is charged instead of the address.
            node.limits.admit(self._address, identity.player.id)
            node.shares.pass_on(node.store.pacer.current, self._address, identity.player.id)
        await self._sign_in.accept(identity)
        if is_first:
            self.timing.let_in(arrived_ms)

    async def _place_seek(self, message: messages.Seek) -> str | None:
        try:
            game_id, is_older = await self._my_seek().place(message)
        finally:
            self.connection.ping_next_round()  # Each tick renews the seek.
        # A game that began before this seek gets no new `game_started`. Without a `ref` no `ok` names it
        # either, so the client is told here.
        if game_id is not None and is_older and message.ref is None:
            self._sign_in.tell_of_game(await self._node.store.games.get(game_id))
        return game_id

    def _my_tournaments(self) -> TournamentWatches:
        self._tournaments = self._tournaments or TournamentWatches(
            self._node, self.connection, self._sign_in, self._address, self._origin
        )
        return self._tournaments

    def _my_seek(self) -> SocketSeek:
        self._seek = self._seek or SocketSeek(
            self._node, self._sign_in.require_player_id(), partial(self.connection.send, messages.SeekEnded())
        )
        if not self.connection.is_open:
            self._seek.drop()
        return self._seek

    def _renew_seek(self) -> None:
        """Renews the seek only while the client still answers, so that a silent client's seek lapses."""
        if self._seek is not None and self._seek.is_placed:
            self.connection.ping_next_round()
            if time.monotonic() - self.connection.heard_s < 1.5 * self._node.timers.ping_interval_s:
                self._seek.renew()
