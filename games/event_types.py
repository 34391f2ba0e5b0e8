"""The events that clients are sent. The API descriptions are generated from them."""

from msgspec import UNSET, UnsetType

from games.view_types import ClockView, Color, GameView, Instant, OutcomeView, RatingChanges, View


class _Dated(View, kw_only=True):
    at: Instant = 0  # As a keyword, `at` comes after whatever fields a subclass adds.


class GameEvent(_Dated, tag_field="type"):
    game_id: str
    seq: int
    cursor: str


class Snapshot(GameEvent, tag="snapshot"):
    """Replaces all that the client holds of this game. A takeback is also sent as a snapshot."""

    game: GameView


class Started(GameEvent, tag="started"):
    """Always the first event."""


class MoveEvent(GameEvent, tag="move"):
    ply: int
    uci: str
    san: str
    fen: str
    turn: Color
    legal: list[str]
    checkers: list[str]
    clock: ClockView | None
    draw_offer: Color | None
    claimable: str | None
    abort_at: Instant | None
    claim_win_at: Instant | None
    outcome: OutcomeView | None


class FinishedEvent(GameEvent, tag="finished"):
    """The game has ended. This event follows every ending, even one by a move such as a mate."""

    outcome: OutcomeView | None
    clock: ClockView | None


class CorrectedEvent(GameEvent, tag="corrected"):
    """The operator has changed the result. Another `settled` follows."""

    outcome: OutcomeView | None


class SettledEvent(GameEvent, tag="settled"):
    """Ratings and career are now up to date."""

    rating_changes: RatingChanges | None


class PlayerEvent(GameEvent):
    by: Color


class DrawOfferedEvent(PlayerEvent, tag="draw_offered"):
    pass


class DrawDeclinedEvent(PlayerEvent, tag="draw_declined"):
    pass


class TakebackOfferedEvent(PlayerEvent, tag="takeback_offered"):
    """The offer stands until it is answered, or until anybody moves."""


class TakebackDeclinedEvent(PlayerEvent, tag="takeback_declined"):
    pass


class RematchOfferedEvent(PlayerEvent, tag="rematch_offered"):
    pass


class RematchDeclinedEvent(PlayerEvent, tag="rematch_declined"):
    pass


class RematchLapsedEvent(PlayerEvent, tag="rematch_lapsed"):
    """One of the players started another game. `by` had made the offer."""


class RematchStartedEvent(GameEvent, tag="rematch_started"):
    rematch_game: str


class AddedTime(View):
    color: Color
    ms: int


class ClockEvent(GameEvent, tag="clock"):
    """The timers have changed.

    Time was given back for an outage or for the server's own delay, or the operator added time. `added` is
    present only when the operator did.
    """

    clock: ClockView | None
    abort_at: Instant | None
    claim_win_at: Instant | None
    added: AddedTime | UnsetType = UNSET


class PresenceEvent(PlayerEvent, tag="presence"):
    """A player has gone or come back. `claim_win_at` is set while the player to move is away."""

    present: bool
    claim_win_at: Instant | None


class TouchedEvent(PlayerEvent, tag="touched"):
    """A player has touched a piece, and cannot claim a draw on this move.

    `square` is the first piece touched, even when a second touch narrows `legal`.
    """

    square: str
    legal: list[str]


class ChatEvent(PlayerEvent, tag="chat"):
    """A line of chat. Show nothing if `text` is empty: the line was deleted, or is not for this reader."""

    text: str


class CommandRefusedEvent(PlayerEvent, tag="command_refused"):
    """A queued command failed, or a move was refused as a possible late copy of one that was taken back.

    With the reason `position_in_play` the computer waits, because its opponent has this position in a live game.
    `code` and `reason` are an error's, without the reason's values.
    """

    command: str
    code: str
    reason: str | UnsetType = UNSET


Event = (
    Snapshot
    | Started
    | MoveEvent
    | FinishedEvent
    | CorrectedEvent
    | SettledEvent
    | DrawOfferedEvent
    | DrawDeclinedEvent
    | TakebackOfferedEvent
    | TakebackDeclinedEvent
    | RematchOfferedEvent
    | RematchDeclinedEvent
    | RematchLapsedEvent
    | RematchStartedEvent
    | ClockEvent
    | PresenceEvent
    | TouchedEvent
    | ChatEvent
    | CommandRefusedEvent
)
