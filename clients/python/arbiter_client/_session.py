"""Joins the parts of the protocol: passes each message to its part, and resumes them all on a new socket."""

from collections.abc import Callable
from typing import Any, Literal, TypedDict, cast

from arbiter_client._api import Api
from arbiter_client._commands import CommandResult, Commands
from arbiter_client._connection import Connection, Message
from arbiter_client._errors import BAD_TOKEN, ArbiterError
from arbiter_client._game import remaining_ms
from arbiter_client._http import Http
from arbiter_client._own_games import OwnGames
from arbiter_client._platform import Platform
from arbiter_client._seeker import Seeker
from arbiter_client._timers import Timers
from arbiter_client._tokens import RenewToken, Tokens
from arbiter_client._tournament_watches import TournamentWatches
from arbiter_client._turns import Turns
from arbiter_client._watches import Watches
from arbiter_client.types import ChallengeChanged, Game, GameNews, GameStarted, Hello, ListChanged, ResultSet


class ConnectionChanged(TypedDict):
    type: Literal["online", "offline"]


News = Hello | GameStarted | ChallengeChanged | ResultSet | GameNews | ListChanged | ConnectionChanged

# These commands apply only to the socket that carried them, so a new socket gets new ones and no copies.
_FOR_ONE_SOCKET = ("auth", "watch", "watch_tournament", "watch_lists", "seek", "away")
_SHORT_OF_TIME_MS = 20_000
# A token is renewed this long before it expires, or halfway there if it has less than twice that left.
_RENEWAL_LEAD_MS = 60_000
# This keeps the client from asking in a loop if the app returns the old token.
_LEAST_RENEWAL_WAIT_MS = 500


class Session:
    def __init__(
        self,
        url: str,
        token: str | None,
        renew_token: RenewToken | None,
        platform: Platform,
        tell: Callable[[News | ArbiterError], None],
    ) -> None:
        """`tell` is also given the error of a ban, or of a token that has been dropped."""
        self.banned: ArbiterError | None = None
        self.tokens = Tokens(token, renew_token, platform, self._note_signed_out)
        self.http = Http(url, platform, self.tokens, self)
        self.api = Api(self.http)
        self.connection = Connection(
            f"ws{self.http.url.removeprefix('http')}/v1/ws", platform, self.tokens, self
        )
        self.commands = Commands(self.connection, platform, self._note_answered)
        self.watches = Watches(self.connection, self.commands)
        self.tournaments = TournamentWatches(self.connection, self.commands, platform, self.api)
        self.own_games = OwnGames(self.watches, self._note_new_game)
        self.seeker = Seeker(self.connection, self.commands, self.own_games)
        self.turns: set[Turns] = set()
        self._platform, self._tell, self._timers = platform, tell, Timers(platform)
        self._is_closed = self._is_away = self._is_in_background = self._is_known_offline = False

    def set_token(self, token: str | None) -> None:
        self.tokens.set(token)
        self._timers.stop("renewal")
        if not self.tokens.current:
            self.own_games.player_id = None
        if self.banned:
            self.connection.open_if_used()
        self.banned = None
        self.connection.sign_in_again()

    def follow_turns(self, on_turn: Callable[[Game], None]) -> Callable[[], None]:
        """Returns a function that stops it."""

        def stop() -> None:
            self.turns.discard(turns)
            turns.stop()

        def report(error: ArbiterError) -> None:
            if error.code not in ("closed", "banned"):
                self._platform.report_error(error)

        turns = Turns(self.commands, self.watches, self.own_games, on_turn, report)
        self.turns.add(turns)
        if self.connection.is_online:
            self._follow(self.own_games.ids)
        self.connection.open_if_idle()
        return stop

    def set_away(self, is_away: bool) -> None:
        if is_away != self._is_away:
            self._is_away = is_away
            self._tell_away()

    def enter_background(self) -> None:
        self._is_in_background = True
        self._rest_if_idle()

    def enter_foreground(self) -> None:
        if self._is_in_background and self.connection.is_online:
            self.seeker.place()
        self._is_in_background = False
        self.connection.probe()

    def close(self) -> None:
        self._is_closed = True
        self.turns.clear()
        self._stop(closed := ArbiterError("closed", "The client was closed."))
        self._tell(closed)

    def permit_opening(self) -> bool:
        """A call that comes after the app has closed the client fails, and opens nothing."""
        if self._is_closed:
            self.close()
        return not self._is_closed

    def _stop(self, error: ArbiterError) -> None:
        """Closes the socket, and ends all that is under way with the error."""
        self.connection.close()
        self._timers.stop_all()
        self.seeker.end(error)
        self.watches.fail_all(error)
        self.tournaments.fail_all(error)
        self.commands.withdraw_where(lambda _: True, error)

    def is_awaiting_answer(self) -> bool:
        return self.commands.is_waiting()

    def is_short_of_time(self) -> bool:
        return any(
            remaining_ms(game["clock"], color, self.connection.time.now_ms()) < _SHORT_OF_TIME_MS
            for game in self.watches.games
            if game["clock"] and game["clock"]["running"]
            for color in ("white", "black")
            if game[color]["id"] == self.own_games.player_id
        )

    def on_online(self) -> None:
        self._is_known_offline = False
        self.commands.withdraw_where(lambda message: message["type"] in _FOR_ONE_SOCKET)
        waiting = self.commands.waiting
        # The games come first, so that the events of a resent move reach this socket.
        self.watches.resume()
        self.commands.resend(waiting)
        self.tournaments.resume()
        if not self._is_in_background:
            self.seeker.place()
        if self._is_away:
            self._tell_away()
        self._tell({"type": "online"})
        self._rest_if_idle()

    def on_lost(self) -> None:
        if not self._is_known_offline:
            self._is_known_offline = True
            self._tell({"type": "offline"})

    def on_message(self, message: Message) -> None:
        typed = cast(Any, message)
        match message:
            case {"type": "ok"}:
                self.commands.settle(message["ref"], message)
            case {"type": "error"}:
                self._note_error(message["ref"], ArbiterError(message["code"], message["detail"], message))
            case {"type": "hello"}:
                self._note_hello(typed)
            case {"type": "challenge" | "result_set" | "game_news" | "list_changed"}:
                self._tell(typed)
            case {"type": "seek_ended"}:
                self.seeker.note_ended()
            case {"type": "game_started"}:
                self.own_games.note_started(message["game"])
            case {"type": kind, "tournament_id": _, "seq": _, "cursor": _} if kind.startswith("tournament_"):
                self.tournaments.advance(typed, self.own_games.player_id)
            case {"game_id": game_id, "seq": _, "cursor": _}:
                if message.get("outcome"):
                    self.own_games.note_finished(game_id)
                self.watches.advance(typed)

    def on_ban(self, ban: ArbiterError) -> None:
        """Each refusal is told, since a reader of the news may have begun after the first."""
        self.banned = ban
        self._stop(ban)
        self._tell(ban)

    def on_success(self, method: str, path: str) -> None:
        """Many routes answer a banned player too, but none under /v1/me does. After an act, the socket finds out."""
        if self.banned and path.startswith("/v1/me"):
            self.banned = None
            self.connection.open_if_used()
        elif self.banned and method != "GET":
            self.connection.open_if_used()

    def _rest_if_idle(self) -> None:
        """In the background the socket stays only until the player's last acts have been answered."""
        if self._is_in_background and all(sent["type"] in _FOR_ONE_SOCKET for sent in self.commands.waiting):
            self.connection.close()
            self.on_lost()

    def _tell_away(self) -> None:
        self.commands.withdraw(type="away")
        if self.connection.is_online and self.connection.token:
            self.commands.send({"type": "away", "away": self._is_away})

    def _follow(self, game_ids: list[str]) -> None:
        for turns in self.turns:
            for game_id in game_ids:
                turns.follow(game_id)

    def _note_hello(self, hello: Hello) -> None:
        self.banned = None
        self.tokens.note_accepted(self.connection.token)
        if not self.connection.is_online:
            return  # The app is in the background.
        if (expires_ms := hello.get("token_expires_at")) and self.tokens.can_renew:
            self._renew_before(expires_ms)
        self.own_games.note_hello(hello)
        self._follow(hello["games"])
        self._tell(hello)

    def _note_new_game(self, game: Game) -> None:
        if game["mode"] == "random":
            self.seeker.end(game)
        if game["tournament"]:
            self.tournaments.read_again(game["tournament"]["id"])
        self._follow([game["id"]])
        self._tell(GameStarted(type="game_started", game_id=game["id"], game=game))

    def _note_answered(self, message: Message) -> None:
        if "game_id" in message:
            for turns in self.turns:
                turns.check(message["game_id"])
        self._rest_if_idle()

    def _note_error(self, ref: str | None, error: ArbiterError) -> None:
        if error.code == "banned":
            self.on_ban(error)
        elif self.connection.token and error.code in BAD_TOKEN:
            # A command that met this refusal is kept for the next socket.
            self.tokens.note_refused(self.connection.token, error)
            self.connection.sign_in_again()
        elif not self.connection.is_online:
            self.connection.reconnect()  # Only `auth` has been sent so far, so the server could not check the token.
        elif ref is not None:
            self.commands.settle(ref, error)
        elif error.code == "not_found" and "game_id" in error.problem:
            self.watches.fail(error.problem["game_id"], error)
        elif error.code == "not_found":
            self.tournaments.resume()  # The server has ended a tournament's watch, and does not say which.

    def _note_signed_out(self, error: ArbiterError) -> None:
        self.set_token(None)  # The client carries on as a spectator, until the app sets a new token.
        # The player's acts fail with the real cause, and not for want of a token on the next socket.
        self.seeker.end(error)
        self.commands.withdraw_where(lambda message: message["type"] not in _FOR_ONE_SOCKET, error)
        self._tell(error)

    def _renew_before(self, expires_ms: int) -> None:
        left_ms = expires_ms - self.connection.time.now_ms()
        wait_ms = max(_LEAST_RENEWAL_WAIT_MS, left_ms - min(_RENEWAL_LEAD_MS, left_ms / 2))
        self._timers.start("renewal", wait_ms, lambda: self._platform.spawn(self._renew(expires_ms)))

    async def _renew(self, expires_ms: int) -> None:
        """Gives the open socket a fresh token. A socket that opens later sets its own timer."""

        def on_result(result: CommandResult) -> None:
            if isinstance(result, ArbiterError):
                self.connection.sign_in_again()
            elif result:
                self.connection.token = token

        if not self.connection.is_online:
            return
        try:
            await self.tokens.renew()
        except Exception:
            if self.connection.is_online:
                self._renew_before(expires_ms)
            raise
        if (token := self.tokens.current) and self.connection.is_online:
            self.commands.send({"type": "auth", "token": token}, on_result)
