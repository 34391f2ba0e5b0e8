"""The WebSocket's own messages. A command is its HTTP body, with `type`, `game_id` and an optional `ref`."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from games.errors import RequestError
from games.view_types import ClockView, GameView, Instant
from services.v1 import wire
from services.v1.grounds import WithGrounds, fields_of
from services.v1.routes.challenges import ChallengeView
from store.lobby.list_news import ListName
from tournaments.view_types import TournamentId

Ref = Annotated[str, Meta(max_length=200)] | int | None
GameId = Annotated[str, Meta(max_length=64, examples=["q7ZvsdUF"])]


class Auth(wire.Request, kw_only=True, tag="auth"):
    """Signs the socket in, or renews its token before that expires."""

    token: str
    ref: Ref = None


class Ping(wire.Request, kw_only=True, tag="ping"):
    """Answered with `pong`."""

    ref: Ref = None


class Watch(wire.Request, kw_only=True, tag="watch"):
    """Answered with a snapshot, or with the events after `since` and then `synced`. Live events follow."""

    game_id: GameId
    since: str | int | None = None
    ref: Ref = None


class Unwatch(wire.Request, kw_only=True, tag="unwatch"):
    game_id: GameId
    ref: Ref = None


class WatchTournament(wire.Request, kw_only=True, tag="watch_tournament"):
    """Answered with a snapshot, or with the events after `since`. Live events follow.

    `tournament_id` may also be the tournament's code.
    """

    tournament_id: TournamentId
    since: str | int | None = None
    ref: Ref = None


class UnwatchTournament(wire.Request, kw_only=True, tag="unwatch_tournament"):
    tournament_id: TournamentId
    ref: Ref = None


class WatchLists(wire.Request, kw_only=True, tag="watch_lists"):
    """Asks for `list_changed` about these lists, in place of any asked for before. It lasts as long as the socket."""

    lists: Annotated[list[ListName], Meta(max_length=2)]
    ref: Ref = None


class Move(wire.MoveRequest, kw_only=True, tag="move"):
    game_id: GameId
    ref: Ref = None


class Draw(wire.DrawRequest, kw_only=True, tag="draw"):
    game_id: GameId
    ref: Ref = None


class Takeback(wire.TakebackRequest, kw_only=True, tag="takeback"):
    game_id: GameId
    ref: Ref = None


class Rematch(wire.RematchRequest, kw_only=True, tag="rematch"):
    game_id: GameId
    ref: Ref = None


class Resign(wire.SeatRequest, kw_only=True, tag="resign"):
    game_id: GameId
    ref: Ref = None


class Abort(wire.SeatRequest, kw_only=True, tag="abort"):
    game_id: GameId
    ref: Ref = None


class ClaimWin(wire.SeatRequest, kw_only=True, tag="claim_win"):
    game_id: GameId
    ref: Ref = None


class Touch(wire.TouchRequest, kw_only=True, tag="touch"):
    game_id: GameId
    ref: Ref = None


class Chat(wire.ChatRequest, kw_only=True, tag="chat"):
    """The same `text` with the same `ref` is stored once in a game, so sending it again is safe."""

    game_id: GameId
    ref: Ref = None


class Seek(wire.SeekRequest, kw_only=True, tag="seek"):
    """The match comes as `game_started`. The seek lapses with the socket."""

    ref: Ref = None


class CancelSeek(wire.Request, kw_only=True, tag="cancel_seek"):
    ref: Ref = None


class Away(wire.Request, kw_only=True, tag="away"):
    """While `away` is true, this socket does not make its player present, so an opponent may claim the win."""

    away: bool
    ref: Ref = None


GameCommand = Move | Draw | Takeback | Rematch | Resign | Abort | ClaimWin | Touch | Chat
GAME_COMMANDS = frozenset(get_args(GameCommand))
SessionMessage = (
    Auth | Watch | Unwatch | Seek | CancelSeek | Away | WatchTournament | UnwatchTournament | WatchLists
)
Command = SessionMessage | GameCommand  # A ping is answered at once, and all the others in a task.
ClientMessage = Auth | Ping | Command


class Hello(Struct, tag="hello"):
    """Follows a token. `games` are the ids of the player's active games.

    Unless `token_expires_at` is null, the socket is closed at that time if it has sent no fresher token.
    """

    player: wire.PlayerView
    games: list[str]
    now: Instant
    token_expires_at: Instant | None


class Pong(Struct, tag="pong"):
    now: Instant


class Synced(Struct, tag="synced"):
    """Ends the replay that a `watch` with `since` asked for."""

    game_id: str
    seq: int
    cursor: str
    clock: ClockView | None
    now: Instant


class GameStarted(Struct, tag="game_started"):
    """A new game of the player's, however it began. Watch it from its `cursor`."""

    game_id: str
    game: GameView


class ChallengeChanged(Struct, tag="challenge"):
    """A challenge to or from the player: each pending one after `hello`, then each new one or new `status`."""

    challenge: ChallengeView


class SeekEnded(Struct, tag="seek_ended"):
    """This socket's seek has lapsed, or another connection has cancelled or replaced it.

    The message comes within 5 s.
    """


class ResultSet(Struct, tag="result_set"):
    """An organiser has set the result of one of the player's boards. Read that board to see what counts."""

    tournament_id: str
    round: int
    board: int


class GameNews(Struct, tag="game_news"):
    """The opponent has offered a rematch, or a game has a result that the player may have missed.

    That is a ruling, a correction, or the end of a game of days or without a clock. Watch the game for the
    details. Recent news is repeated after each `hello`, so an offer may have ended. A result has the instant
    `at` which it came about, so that you can show each one once.
    """

    game_id: str
    kind: Literal["rematch_offered", "result"]
    at: Instant | None = None


class ListChanged(Struct, tag="list_changed"):
    """A public game has begun, or a public tournament has changed. It comes at most once in 5 s for each list."""

    list: ListName


class Ok(Struct, tag="ok", omit_defaults=True, gc=False):
    """The command with this `ref` is stored. `queued`: it waits for the matchmaker, and an event will tell.

    A seek or its cancellation also has the `status` and `game_id` that HTTP would answer.
    """

    ref: Ref
    queued: bool = False
    status: str | None = None
    game_id: str | None = None


class Error(WithGrounds, tag="error"):  # type: ignore[misc, call-arg]
    """A refusal. The socket stays open."""

    ref: Ref
    code: str
    detail: str

    @classmethod
    def of(cls, ref: Ref, error: RequestError) -> "Error":
        return cls(ref, **fields_of(error))


ServerMessage = (
    Hello
    | Pong
    | Synced
    | GameStarted
    | ChallengeChanged
    | SeekEnded
    | ResultSet
    | GameNews
    | ListChanged
    | Ok
    | Error
)
