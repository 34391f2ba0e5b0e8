"""One socket's conversation: who it is, what it watches and seeks, and the answer to each message."""

import asyncio
import time

import structlog

from games import commands
from games.events import events_since, snapshot_of
from games.game import Game
from games.refusal import Refusal
from games.views import clock_view, game_view
from services.channel import Watch
from services.edge.auth import Identity
from services.edge.jwts import token_expired
from services.edge.limits import MAX_WATCHES
from services.game import messages, wire
from services.game.line import DO_NOT_RETRY, PING_INTERVAL_S, TRY_LATER, Line
from services.game.problems import refusal_for
from services.game.routes.challenges import challenge_view
from services.game.socket_seek import SocketSeek
from services.inbox import ChallengeInbox, Inbox, reason_to_leave
from services.node import Node
from store.challenges import Challenge
from store.players import PlayerNotice
from store.presence import SOCKET_PATIENCE_MS

_FAR_FUTURE_S = 365 * 86_400


class Session:
    __slots__ = ("_address", "_expiry", "_inboxes", "_node", "_player_id", "_seek", "_watches", "line")

    def __init__(self, node: Node, transport: asyncio.Transport, address: str) -> None:
        self.line = Line(transport, self._renew_seek)
        self._node, self._address = node, address
        self._player_id: str | None = None
        self._inboxes: tuple[Inbox | ChallengeInbox, ...] = ()
        self._expiry: asyncio.TimerHandle | None = None
        self._watches: dict[str, Watch] = {}
        self._seek: SocketSeek | None = None

    def charge(self, message: messages.ClientMessage) -> None:
        limits = self._node.limits
        if self._player_id is None:
            limits.requests_by_address.take(self._address)
        else:
            is_move = isinstance(message, (messages.Move, messages.Touch))
            (limits.moves if is_move else limits.requests_by_player).take(self._player_id)

    async def handle(self, message: messages.ClientMessage, now_ms: int) -> None:
        """Gives a message with a `ref` exactly one answer."""
        try:
            if isinstance(message, messages.Move):
                command = commands.Move(
                    self._me(), message.move, message.ply, self.line.round_trips.typical_ms
                )
                await self._node.play.move(message.game_id, command, now_ms)
                answer = None
            else:
                answer = await self._carry_out(message, now_ms)
        except Exception as error:
            with structlog.contextvars.bound_contextvars(game_id=getattr(message, "game_id", None)):
                self.refuse(message.ref, error)
        else:
            if message.ref is not None:
                self.line.send(answer or messages.Ok(message.ref))

    def refuse(self, ref: messages.Ref, error: Exception) -> None:
        refusal = refusal_for(error)
        self.line.send(messages.Error(ref, refusal.code, refusal.detail))

    async def sign_in_by_header(self, identity: Identity) -> None:
        try:
            await self._sign_in(identity)
        except Refusal as refusal:
            self.refuse(None, refusal)
            self.line.close(TRY_LATER, refusal.code)

    def end(self) -> None:
        self.line.finish()
        store = self._node.store
        for watch in self._watches.values():
            watch.close()
        if self._expiry is not None:
            self._expiry.cancel()
        for inbox in self._inboxes:
            inbox.close()
        if self._seek is not None:
            self._seek.drop()
        if self._player_id is not None:
            self._node.limits.connections_by_player.release(self._player_id)
            silent_s = time.monotonic() - self.line.heard_s
            # A client that has stopped answering pings was last here when it was last heard.
            silent_ms = int(silent_s * 1000) if silent_s > 2 * PING_INTERVAL_S else 0
            store.presence.disconnect(self._player_id, store.time.now_ms() - silent_ms, SOCKET_PATIENCE_MS)

    def _me(self) -> str:
        if self._player_id is None:
            raise Refusal("unauthorized", "This socket may only watch. Send `auth` with a token first.")
        return self._player_id

    async def _carry_out(self, message: messages.ClientMessage, now_ms: int) -> messages.Ok | None:
        match message:
            case messages.Auth():
                await self._sign_in(await self._node.auth.identify(message.token.strip()))
            case messages.Ping():
                self.line.send(messages.Pong(self._node.store.time.now_ms()))
            case messages.Watch():
                await self._watch(message.game_id, message.since)
            case messages.Unwatch():
                self._unwatch(message.game_id)
            case messages.Seek():
                game_id = await self._place_seek(message)
                return messages.Ok(message.ref, status="matched" if game_id else "waiting", game_id=game_id)
            case messages.CancelSeek():
                game_id = await self._my_seek().cancel()
                return messages.Ok(message.ref, status="matched" if game_id else "cancelled", game_id=game_id)
            case _:
                return messages.Ok(message.ref, queued=await self._command(message, now_ms) is None)
        return None

    async def _command(self, message: messages.GameCommand, now_ms: int) -> Game | None:
        play, game_id, me = self._node.play, message.game_id, self._me()
        match message:
            case messages.Draw():
                return await play.draw(game_id, message.command(me, self.line.round_trips.typical_ms), now_ms)
            case messages.Rematch():
                return await play.rematch(game_id, me, message.action, now_ms)
            case messages.Resign():
                return await play.resign(game_id, me, wire.side_named(message.color), now_ms)
            case messages.Abort():
                return await play.abort(game_id, me, now_ms)
            case messages.Touch():
                return await play.touch(game_id, me, message.square, now_ms)
            case messages.Chat():
                self._node.limits.chat.take(me)
                return await play.chat(game_id, me, message.text, now_ms)
        return await play.claim_win(game_id, me, now_ms)

    async def _sign_in(self, identity: Identity) -> None:
        node, player = self._node, identity.player
        if self._player_id not in (None, player.id):
            raise Refusal("not_allowed", "This socket belongs to another player. Open a new one.")
        games = [game.id for game in await node.play.active_games(player)]
        games += [
            game_id
            for game_id in player.live_games
            if not node.store.can_reach(game_id) and game_id not in games
        ]
        if self._player_id is None:
            node.limits.connections_by_player.acquire(player.id)
            self._player_id = player.id
            structlog.contextvars.bind_contextvars(player_id=player.id)
            node.store.presence.connect(player.id)
            self._inboxes = (
                Inbox(node.store, node.signals, player, self._on_game_started, self._on_notice),
                ChallengeInbox(node.store, node.signals, player.id, self._on_challenge),
            )
        self.line.send(messages.Hello(wire.player_view(player), games, node.store.time.now_ms()))
        self.line.ping()
        if self._expiry is not None:
            self._expiry.cancel()
        if identity.expires_ms is not None:
            left_s = min((identity.expires_ms - node.store.time.now_ms()) / 1000, _FAR_FUTURE_S)
            self._expiry = asyncio.get_running_loop().call_later(left_s, self._expel, token_expired())

    def _on_game_started(self, game: Game) -> None:
        self.line.send(messages.GameStarted(game.id, game_view(game, self._node.store.time.now_ms())))

    def _on_notice(self, notice: PlayerNotice) -> None:
        if refusal := reason_to_leave(notice):
            self._expel(refusal)

    def _on_challenge(self, challenge: Challenge) -> None:
        self.line.send(messages.ChallengeChanged(challenge_view(challenge)))

    def _expel(self, refusal: Refusal) -> None:
        self.refuse(None, refusal)
        self.line.close(DO_NOT_RETRY, refusal.code)

    async def _watch(self, game_id: str, since: str | int | None) -> None:
        self._unwatch(game_id)
        watch = await self._node.hub.watch(game_id, self._player_id, self.line.deliver)
        self._watches[game_id] = watch
        if not self.line.is_open:
            watch.close()
        if len(self._watches) > MAX_WATCHES:
            # A bot need not unwatch the games that it is done with.
            finished = (
                name for name, other in self._watches.items() if other.game.outcome and other is not watch
            )
            self._unwatch(next(finished, game_id))
        if not watch.is_open:
            raise Refusal("not_allowed", f"A socket may watch at most {MAX_WATCHES} live games.")
        game, now_ms = watch.game, self._node.store.time.now_ms()
        events = events_since(game, since)
        if events is None:
            self.line.send(snapshot_of(game, now_ms))
        else:
            self.line.send(
                *events, messages.Synced(game.id, game.seq, game.cursor, clock_view(game.clock), now_ms)
            )

    def _unwatch(self, game_id: str) -> None:
        if watch := self._watches.pop(game_id, None):
            watch.close()

    async def _place_seek(self, message: messages.Seek) -> str | None:
        game_id, is_older = await self._my_seek().place(message)
        if game_id is not None and is_older and message.ref is None:  # then nothing else would say so
            self._on_game_started(await self._node.store.games.load(game_id))
        return game_id

    def _my_seek(self) -> SocketSeek:
        self._seek = self._seek or SocketSeek(self._node, self._me())
        if not self.line.is_open:
            self._seek.drop()
        return self._seek

    def _renew_seek(self) -> None:
        """Only for a client that still answers, so that the seek of a silent one lapses."""
        if self._seek is not None and time.monotonic() - self.line.heard_s < 1.5 * PING_INTERVAL_S:
            self._seek.renew()
