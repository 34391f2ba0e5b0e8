"""The state of one game, as an immutable value."""

from msgspec import Struct

from clocks import Clock, Pair
from games.entries import Entry, Reason, Seat, Setup
from games.refusal import Refusal
from rules import Position

COLOR_NAMES = ("white", "black")
FREE_PLIES = 2  # each side's first move costs no time


class Outcome(Struct, frozen=True, gc=False):
    reason: Reason
    winner: int | None

    @property
    def score(self) -> Pair[float] | None:
        if self.reason == "aborted":
            return None
        return (0.5, 0.5) if self.winner is None else (1 - self.winner, self.winner)

    @property
    def result(self) -> str:
        if self.winner is not None:
            return ("1-0", "0-1")[self.winner]
        return "*" if self.reason == "aborted" else "1/2-1/2"


class Game(Struct, frozen=True, gc=False):
    setup: Setup
    position: Position
    clock: Clock | None
    log: bytes  # every entry so far, encoded
    checksum: int  # of the log: with `seq` it tells apart two histories of one length
    at_ms: int  # of the last entry
    waiting_since_ms: int  # when this turn began, moved on by the outages within it
    seq: int = 1
    ply: int = 0
    outcome: Outcome | None = None
    free_until_ms: Pair[int] = (0, 0)  # the end of each side's last excused span
    absent_since_ms: Pair[int | None] = (None, None)
    touched: int | None = None
    draw_offer: int | None = None
    draw_offered_at_ply: Pair[int | None] = (None, None)
    rematch_offer: int | None = None
    rematch_offers_made: int = 0
    rematch_game: str | None = None
    declined: tuple[str, int] | None = None  # the last offer declined, and by whom: repeating that is safe
    chats: int = 0
    settled: bool = False
    rating_changes: Pair[int] | None = None

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def cursor(self) -> str:
        return f"{self.seq}-{self.checksum:08x}"

    @property
    def seat_to_move(self) -> Seat:
        return self.setup.seats[self.position.turn]

    @property
    def account_ids(self) -> list[str]:
        """The people and bots at the board, each once."""
        return list(dict.fromkeys(seat.id for seat in self.setup.seats if seat.is_account))

    def find_side(self, player_id: str) -> int | None:
        """The player's side. One who holds both seats acts for the side to move."""
        turn = self.position.turn
        for side in (turn, 1 - turn):
            seat = self.setup.seats[side]
            if seat.id == player_id and seat.is_account:
                return side
        return None

    def side_of(self, player_id: str) -> int:
        side = self.find_side(player_id)
        if side is None:
            raise Refusal("not_a_player", f"You have no seat in game {self.id}.")
        return side

    def ended_by(self, *reasons: Reason) -> bool:
        return self.outcome is not None and self.outcome.reason in reasons

    def require_active(self) -> None:
        if self.outcome is not None:
            raise Refusal("game_over", f"The game is over: {self.outcome.reason.replace('_', ' ')}.")

    def require_turn(self, side: int) -> None:
        self.require_active()
        if side != self.position.turn:
            raise Refusal("not_your_turn", f"It is {COLOR_NAMES[self.position.turn]}'s turn.")


class Step(Struct, frozen=True, gc=False):
    """One entry, with the game on either side of it."""

    before: Game
    entry: Entry
    after: Game
