"""The client that a player's program holds."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from typing import Any, NamedTuple, Self, TypeVar, Unpack

from arbiter_client import types
from arbiter_client._errors import ArbiterError
from arbiter_client._platform import Platform
from arbiter_client._session import News, Session
from arbiter_client._tokens import RenewToken
from arbiter_client.types import Game

T = TypeVar("T")
_Stop = Callable[[], None]


class GameUpdate(NamedTuple):
    """The whole Game after an event. The first event is a snapshot."""

    game: Game
    event: types.GameEvent | types.Synced


class TournamentUpdate(NamedTuple):
    """The whole Tournament, and the events since the update before."""

    tournament: types.Tournament
    events: list[types.TournamentEvent]


class Arbiter:
    """One player's client. Each command is sent until it is answered, and raises `ArbiterError` if refused.

    `renew_token` is awaited for a token if there is none, shortly before it expires, and when the server
    refuses it. It returns None if the player has signed out. If it raises, it is called again later.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        renew_token: RenewToken | None = None,
        platform: Platform | None = None,
    ) -> None:
        self._platform = platform or Platform()
        self._news_readers: set[Callable[[News | ArbiterError], None]] = set()
        self._session = Session(url, token, renew_token, self._platform, self._tell)
        self.api = self._session.api
        """A method for each HTTP route: rooms, challenges, the computer, puzzles, tournaments and the rest."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def is_online(self) -> bool:
        """Whether the socket is open and, if there is a token, signed in."""
        return self._session.connection.is_online

    @property
    def banned(self) -> ArbiterError | None:
        """The error that told of the player's ban, until a later call finds the ban lifted."""
        return self._session.banned

    @property
    def token(self) -> str | None:
        return self._session.tokens.current

    @token.setter
    def token(self, token: str | None) -> None:
        self._session.set_token(token)

    @property
    def player_id(self) -> str | None:
        """The player's id, once the socket has signed in."""
        return self._session.own_games.player_id

    def now_ms(self) -> int:
        """Returns the server's time, for `remaining_ms`."""
        return self._session.connection.time.now_ms()

    async def sign_up(self, name: str | None = None) -> types.SignedUp:
        """Makes a guest, and plays as them. Keep the token, since it is their only way back."""
        guest = await self.api.sign_up(name=name)
        self.token = guest["token"]
        return guest

    async def request(
        self, method: str, path: str, body: object = None, *, query: Mapping[str, object] | None = None
    ) -> Any:
        """Calls an HTTP route, and tries a few times more while the server is away. Returns JSON, or else text."""
        return await self._session.http.request(method, path, body, query=query)

    def connect(self) -> None:
        """Opens the socket, or checks at once that it still works."""
        self._session.connection.probe()

    def enter_background(self) -> None:
        """Closes the socket once the player's last move is stored, so that the server can have them notified."""
        self._session.enter_background()

    def enter_foreground(self) -> None:
        """Reconnects, and resumes every watch and the seek."""
        self._session.enter_foreground()

    def set_away(self, is_away: bool) -> None:
        """Says that the player has left the board but not the app, or is back. Their opponent sees them as gone."""
        self._session.set_away(is_away)

    async def close(self) -> None:
        """Ends every watch, command and seek, for good."""
        self._session.close()
        await self._platform.close()

    async def find_game(self, **settings: Unpack[types.SeekRequest]) -> Game:
        """Looks for an opponent, across reconnects. Cancelling the task cancels the seek.

        The code of the error is `seek_ended` if the seek was cancelled or replaced in another way.
        """
        found, on_end = _future_result()
        self._session.seeker.start(dict(settings), on_end)
        try:
            game: Game = await found
        finally:
            self._session.seeker.abandon(on_end)
        return game

    async def cancel_seek(self) -> None:
        """Ends the seek. If it has just been matched, its game still comes as the news `game_started`."""
        answered, on_result = _future_result()
        self._session.seeker.cancel(on_result)
        await answered

    def news(self) -> AsyncGenerator[News, None]:
        """Yields each new game and challenge, each result that an organiser sets, and each change of the connection.

        News from before the first iteration is not kept. It raises `ArbiterError` if the player is banned, or if their token is refused for good.
        """

        def subscribe(put: Callable[[News | ArbiterError], None]) -> _Stop:
            self._news_readers.add(put)
            self._session.connection.open_if_idle()
            return lambda: self._news_readers.discard(put)

        return _stream(subscribe)

    def watch(self, game_id: str) -> AsyncGenerator[GameUpdate, None]:
        """Yields the whole Game, now and after each event. It goes on after the end, for the rematch."""
        watches = self._session.watches
        return _stream(lambda put: watches.add(game_id, lambda *update: put(GameUpdate(*update)), put))

    def watch_tournament(self, id_or_code: str) -> AsyncGenerator[TournamentUpdate, None]:
        """Yields the tournament now, and about once a second while it changes. A large field is slower."""
        watches = self._session.tournaments
        return _stream(
            lambda put: watches.add(id_or_code, lambda *update: put(TournamentUpdate(*update)), put)
        )

    def watch_turns(self, on_turn: Callable[[Game], Awaitable[object]]) -> _Stop:
        """Runs `on_turn` once for each turn of the player's, in all their games, also those that start later.

        Each run is a task of its own, so no game waits for another. Returns a function that stops it.
        """

        async def take_turn(game: Game) -> None:
            await on_turn(game)

        return self._session.follow_turns(lambda game: self._platform.spawn(take_turn(game)))

    async def move(self, game: Game, move: str) -> types.Ok:
        """Plays a move, in UCI or SAN, as the next move of `game`. It is refused if the game has moved on."""
        for turns in self._session.turns:
            turns.note_move(game["id"])
        return await self._act("move", game["id"], move=move, ply=game["ply"] + 1, seen=_seen_in(game))

    async def draw(self, game_id: str, action: types.DrawAction = "offer") -> types.Ok:
        """Offers, answers or claims a draw. In a watched game, a resent copy cannot act in a later position."""
        game = self._session.watches.game(game_id)
        return await self._act("draw", game_id, action=action, ply=game and game["ply"])

    async def takeback(self, game_id: str, action: types.TakebackAction = "offer") -> types.Ok:
        """Asks for a takeback, or answers. In a watched game this takes effect once, however often it is sent."""
        return await self._act(
            "takeback", game_id, action=action, seen=_seen_in(self._session.watches.game(game_id))
        )

    async def rematch(self, game_id: str, action: types.RematchAction = "offer") -> types.Ok:
        return await self._act("rematch", game_id, action=action)

    async def resign(self, game_id: str, color: types.Color | None = None) -> types.Ok:
        """Resigns. A game on one device needs the `color` that resigns."""
        return await self._act("resign", game_id, color=color)

    async def abort(self, game_id: str) -> types.Ok:
        return await self._act("abort", game_id)

    async def claim_win(self, game_id: str) -> types.Ok:
        return await self._act("claim_win", game_id)

    async def touch(self, game_id: str, square: str) -> types.Ok:
        return await self._act("touch", game_id, square=square)

    async def chat(self, game_id: str, text: str) -> types.Ok:
        return await self._act("chat", game_id, text=text)

    async def watch_lists(self, lists: list[types.ListName]) -> types.Ok:
        """Asks for the news `list_changed` about these public lists. Ask again at each `online`."""
        return await self._send("watch_lists", lists=lists)

    async def _act(self, kind: str, game_id: str, **fields: object) -> types.Ok:
        return await self._send(kind, game_id=game_id, **fields)

    async def _send(self, kind: str, **fields: object) -> types.Ok:
        answered, on_result = _future_result()
        self._session.commands.send({"type": kind, **fields}, on_result)
        ok: types.Ok = await answered
        return ok

    def _tell(self, news: News | ArbiterError) -> None:
        for put in self._news_readers:
            put(news)


def _seen_in(game: Game | None) -> int | None:
    """With the `seq` that the player has seen, the server can drop a command that a takeback has overtaken."""
    return game["seq"] if game and game["takebacks"] else None


def _future_result() -> tuple[asyncio.Future[Any], Callable[[object], None]]:
    """Returns a future, and the function that gives it a result or an `ArbiterError`."""
    future = asyncio.get_running_loop().create_future()

    def resolve(result: object) -> None:
        if future.cancelled():
            return
        if isinstance(result, ArbiterError):
            future.set_exception(result)
        else:
            future.set_result(result)

    return future, resolve


async def _stream(
    subscribe: Callable[[Callable[[T | ArbiterError], None]], _Stop],
) -> AsyncGenerator[T, None]:
    """Yields what the subscription puts, until the client is closed. Any other `ArbiterError` is raised."""
    queue: asyncio.Queue[T | ArbiterError] = asyncio.Queue()
    stop = subscribe(queue.put_nowait)
    try:
        while not isinstance(item := await queue.get(), ArbiterError):
            yield item
    finally:
        stop()
    if item.code != "closed":
        raise item
