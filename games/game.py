"""The state of one game, as a value."""

from dataclasses import dataclass, field
from typing import Final, final

from clocks import Clock, Pair
from clocks.spans import Span
from games.entries import Chatted, Corrected, Entry, Finished, Reason, Ruling, Seat, Setup, Undone
from games.errors import Refusal
from games.scoresheet import Scoresheet
from rules import Position

COLOR_NAMES = ("white", "black")
FREE_PLIES: Final = 2  # each side's first move costs no time


@dataclass(frozen=True)
class Outcome:
    reason: Reason
    winner: int | None
    ruling: Ruling | None = None
    by: int | None = None  # the side that aborted, resigned, left or did not come

    @staticmethod
    def of(entry: Finished | Corrected) -> "Outcome":
        if isinstance(entry, Corrected):
            return Outcome("ruling", entry.winner, entry.ruling)
        by = entry.by
        if entry.winner is not None and entry.reason in ("resignation", "abandoned", "forfeit"):
            by = 1 - entry.winner
        return Outcome(entry.reason, entry.winner, entry.ruling, by)

    @property
    def void(self) -> bool:
        return self.ruling is not None and self.ruling.void

    @property
    def is_double_forfeit(self) -> bool:
        """Whether neither player came, so that both have lost."""
        return self.reason == "forfeit" and self.winner is None

    @property
    def score(self) -> Pair[float] | None:
        if self.void or self.reason == "aborted":
            return None
        if self.is_double_forfeit:
            return 0, 0
        return (0.5, 0.5) if self.winner is None else (1 - self.winner, self.winner)

    @property
    def result(self) -> str:
        """One of the PGN standard's four results, which are all that clients know. So 0-0 is `*`."""
        if self.winner is not None:
            return ("1-0", "0-1")[self.winner]
        return "*" if self.score is None or self.is_double_forfeit else "1/2-1/2"


@dataclass(frozen=True)
class Takebacks:
    """What a game remembers of its takebacks."""

    last_seq: int = 0  # the `seq` of the latest takeback, or 0 if there has been none
    undone: tuple[Undone, ...] = ()  # the moves that were taken back, in the order of their takebacks
    keys: tuple[bytes, ...] = ()  # key digests of the requests that offered, declined or made a takeback
    # Each pair is an undone move's `seq`, and when a possible copy of that move was first refused.
    doubted: tuple[tuple[int, int], ...] = ()
    asked: Pair[int] = (0, 0)  # how often each side has asked for a takeback
    asked_in_turn: Pair[int] = (0, 0)  # the `turn_seq` of each side's last offer
    last_ms: int = 0  # when the latest takeback was made


@dataclass(frozen=True)
class ChatLine:
    seq: int
    at_ms: int
    entry: Chatted


_NO_TAKEBACKS: Final = Takebacks()


@final
@dataclass
class Game:
    """A game as of one entry of its log. Treat it as immutable.

    The class is not frozen, since that would make it slow to copy. Code that changes a game, such as
    `log.advance`, writes only to a fresh copy of its own.
    """

    setup: Setup
    position: Position
    clock: Clock | None
    # The log is kept as a head and a short tail, so that adding an entry copies only the tail.
    log_head: bytes
    checksum: int  # The log's checksum tells apart two histories that have the same `seq`.
    at_ms: int  # the time of the last entry
    waiting_since_ms: int  # when this turn began, moved later by all the time that `excused` covers
    log_tail: bytes = b""
    seq: int = 1
    ply: int = 0
    outcome: Outcome | None = None
    free_until_ms: Pair[int] = (0, 0)  # the end of each side's last outage and its grace
    absent_since_ms: Pair[int | None] = (None, None)
    touched: int | None = None
    draw_offer: int | None = None
    draw_offered_at_ply: Pair[int | None] = (None, None)
    rematch_offer: int | None = None
    rematch_offers_made: int = 0
    rematch_game: str | None = None
    # The kind of offer that was last declined, and by which side. A repeat of that decline is no error.
    declined: tuple[str, int] | None = None
    settled: bool = False
    rating_changes: Pair[int] | None = None
    # The scoresheet only caches what the log says, so it takes no part in comparing games.
    scoresheet: Scoresheet["Game"] = field(default_factory=Scoresheet, compare=False, repr=False)
    moves_after_touches: tuple[int, ...] = ()  # the moves that a second touch still allows
    # The `seq` of the entry that began this turn. Unlike a ply, it is never used for two turns.
    turn_seq: int = 1
    moved_ms: int | None = None  # when the last move that stands was made
    finished_ms: int | None = None
    takeback_offer: int | None = None
    takebacks: Takebacks = _NO_TAKEBACKS
    corrections: int = 0  # how often the result has been corrected
    chat_lines: tuple[ChatLine, ...] = ()
    # The spans of this turn that do not count: outages, and the server's delays where no clock runs.
    excused: tuple[Span, ...] = ()

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin.setup = self.setup
        twin.position = self.position
        twin.clock = self.clock
        twin.log_head = self.log_head
        twin.checksum = self.checksum
        twin.at_ms = self.at_ms
        twin.waiting_since_ms = self.waiting_since_ms
        twin.log_tail = self.log_tail
        twin.seq = self.seq
        twin.ply = self.ply
        twin.outcome = self.outcome
        twin.free_until_ms = self.free_until_ms
        twin.absent_since_ms = self.absent_since_ms
        twin.touched = self.touched
        twin.moves_after_touches = self.moves_after_touches
        twin.draw_offer = self.draw_offer
        twin.draw_offered_at_ply = self.draw_offered_at_ply
        twin.rematch_offer = self.rematch_offer
        twin.rematch_offers_made = self.rematch_offers_made
        twin.rematch_game = self.rematch_game
        twin.declined = self.declined
        twin.settled = self.settled
        twin.rating_changes = self.rating_changes
        twin.scoresheet = self.scoresheet
        twin.turn_seq = self.turn_seq
        twin.moved_ms = self.moved_ms
        twin.finished_ms = self.finished_ms
        twin.takeback_offer = self.takeback_offer
        twin.takebacks = self.takebacks
        twin.corrections = self.corrections
        twin.chat_lines = self.chat_lines
        twin.excused = self.excused
        return twin

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def log(self) -> bytes:
        """Every entry so far, encoded."""
        return self.log_head + self.log_tail

    @property
    def memory_bytes(self) -> int:
        """An estimate of the memory that the game takes once its scoresheet is filled in."""
        return 6_000 + 100 * self.seq + 2 * len(self.log_head)

    @property
    def cursor(self) -> str:
        return f"{self.seq}-{self.checksum.to_bytes(4).hex()}"

    @property
    def seat_to_move(self) -> Seat:
        return self.setup.seats[self.position.turn]

    @property
    def turn_began_ms(self) -> int:
        return max(self.moved_ms or self.setup.created_ms, self.takebacks.last_ms)

    @property
    def timed_from_ms(self) -> int:
        """When this turn began or, on a running clock, when the last span credited in this turn ends."""
        clock = self.clock
        return self.turn_began_ms if clock is None or clock.running is None else clock.at_ms

    @property
    def is_clock_running(self) -> bool:
        return self.clock is not None and self.clock.running is not None

    @property
    def account_ids(self) -> list[str]:
        """The people and bots at the board, each once."""
        return list(dict.fromkeys(seat.id for seat in self.setup.seats if seat.is_account))

    @property
    def was_played(self) -> bool:
        """Whether a finished game counts for ratings, and in the alternation of a player's colours."""
        return self.ply >= FREE_PLIES and (self.outcome is None or self.outcome.score is not None)

    def was_taken_back_after(self, seq: int | None) -> bool:
        return seq is not None and seq < self.takebacks.last_seq

    def bound_moves(self, touched: int) -> list[int]:
        """Returns the moves that the player may still make, having first touched that square."""
        return list(self.moves_after_touches) or self.position.touch_moves(touched)

    def find_side(self, player_id: str) -> int | None:
        """Returns the player's side, or None. A player who holds both seats acts for the side to move."""
        turn = self.position.turn
        if self._sits_at(turn, player_id):
            return turn
        return 1 - turn if self._sits_at(1 - turn, player_id) else None

    def _sits_at(self, side: int, player_id: str) -> bool:
        seat = self.setup.seats[side]
        return seat.id == player_id and seat.is_account

    def side_of(self, player_id: str) -> int:
        side = self.find_side(player_id)
        if side is None:
            raise Refusal("not_a_player", f"You have no seat in game {self.id}.")
        return side

    def shows_all_chat_to(self, reader_id: str | None) -> bool:
        return reader_id is not None and self.find_side(reader_id) is not None

    def shows_spectators(self, line: Chatted) -> bool:
        return self.setup.settings.chat == "everyone" and not line.for_players

    def ended_by(self, *reasons: Reason) -> bool:
        return self.outcome is not None and self.outcome.reason in reasons

    def require_active(self) -> None:
        if self.outcome is not None:
            raise Refusal("game_over", f"The game is over: {self.outcome.reason.replace('_', ' ')}.")

    def require_turn(self, side: int) -> None:
        self.require_active()
        if side != self.position.turn:
            raise Refusal("not_your_turn", f"It is {COLOR_NAMES[self.position.turn]}'s turn.")


@final
@dataclass(init=False)
class Step:
    """One entry, with the game before and after it."""

    before: Game
    entry: Entry
    after: Game
    encoded: bytes  # the entry, as the log has it

    def __init__(self, before: Game, entry: Entry, after: Game, encoded: bytes) -> None:
        self.before = before
        self.entry = entry
        self.after = after
        self.encoded = encoded
