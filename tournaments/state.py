"""The state of one tournament.

Unlike a game, a tournament is mutable: copying 5,000 players for each result would cost more than all the
other work. Only `log.py` changes a tournament, and only by applying entries that are already stored.
"""

import hashlib
import string
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from games.entries import Seat
from games.errors import Refusal
from tournaments.entries import (
    Amended,
    Attendance,
    Created,
    EndReason,
    Entered,
    Entry,
    Placing,
    Regulations,
    Reseated,
)
from tournaments.systems import arena, crosstable, round_robin
from tournaments.systems.crosstable import Result

TournamentStatus = Literal["created", "running", "finished", "cancelled"]

RECENT_ENTRIES = 1_000  # A watcher who has missed more entries gets a snapshot.
_GAME_ID_ALPHABET = string.ascii_letters + string.digits


@dataclass(slots=True, eq=False)
class Participant:
    index: int
    seat: Seat
    entered_seq: int
    attendance: Attendance = "active"
    is_listed: bool = False  # The standings list everybody but those who left before the start.
    listed_seq: int = 0  # when `is_listed` last changed
    changes: int = 0  # how often the player has changed their attendance or byes
    byes: tuple[int, ...] = ()
    boards: list["Board"] = field(default_factory=list)
    history: arena.History = field(default_factory=arena.History)

    @property
    def key(self) -> str:
        """The player's key in the pairing systems. Unlike their id, it outlives their account."""
        return str(self.index)

    @property
    def playing(self) -> "Board | None":
        return self.boards[-1] if self.boards and self.boards[-1].is_in_play else None


@dataclass(slots=True, eq=False)
class Board:
    round: int
    number: int  # 0 for a requested bye
    white: Participant
    black: Participant | None
    result: Result | None  # The organiser may set the result while the game is still in play.
    has_game: bool
    is_in_play: bool
    counted: bool = True
    is_corrected: bool = False  # The organiser has set the result.
    game_corrections: int = 0
    game_id: str = ""  # a cache for `Tournament.game_id_of`

    @property
    def players(self) -> tuple[Participant, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)


@dataclass(slots=True)
class Round:
    boards: list[Board]
    requested_byes: list[Board]
    at_ms: int
    as_played: tuple[crosstable.Board, ...] | None = None  # a cache of this round as the crosstable has it


@dataclass(frozen=True, slots=True)
class Logged:
    seq: int
    checksum: int
    entry: Entry


class Tournament:
    def __init__(self, created: Created) -> None:
        self.id, self.code, self.secret = created.id, created.code, created.secret
        self.organiser, self.created = created.organiser, created
        # The `seq` and the entry that say who each player is, by index. The key None is the organiser.
        self.namings: dict[int | None, tuple[int, Created | Entered | Reseated]] = {None: (1, created)}
        # Each amendment holds the tournament's name, so erasing the organiser must find them, by `seq`.
        self.amendments: dict[int, Amended] = {}
        self.regulations: Regulations = created.regulations
        self.created_ms = self.at_ms = created.at_ms
        self.seq = self.checksum = 0
        self.recent: deque[Logged] = deque(maxlen=RECENT_ENTRIES)
        self.status: TournamentStatus = "created"
        self.reason: EndReason | None = None
        self.started_ms: int | None = None
        self.finished_ms: int | None = None
        self.participants: list[Participant] = []
        self.by_id: dict[str, Participant] = {}
        self.player_count = 0  # counts only the players who are listed
        self.vouched_seq = 0  # when the admin last entered a player whom groups kept from the field
        self.rounds: list[Round] = []
        self.board_count = 0
        self.organiser_entries = 0  # how many amendments and results the organiser has entered
        self.in_play: dict[tuple[int, int], Board] = {}  # by round and number
        self.adjudicated: set[Board] = set()  # boards that are in play, but have a result from the organiser
        self.unstarted_rounds: list[int] = []  # the rounds whose games may not all exist yet
        # When the tournament started, a round was paired or a game ended, whichever is last.
        self.quiet_since_ms = 0
        self.is_round_called = self.is_field_closed = False
        self.scheduled_round_ms: int | None = None  # the date that the organiser has set for the next round
        # The players who came or left since the field was closed.
        self.moved_since_closing: set[Participant] = set()
        # The indices of players who have heard of the next round's start, and may since have dropped out of
        # that round. They are not told again if they come back.
        self.forewarned: set[int] = set()
        # None until the tournament is concluded, and again after a corrected result.
        self.placings: tuple[Placing, ...] | None = None
        self.has_concluded = False  # This stays true when a correction clears `placings`.
        # The attributes below are used only by an arena.
        self.ranking = arena.Ranking()
        self.free_since_ms: dict[Participant, int] = {}
        self.ends_ms: int | None = None
        self.extended_until_ms = 0
        self.uncounted_games = 0  # how many games ended after the arena's time was up

    @property
    def cursor(self) -> str:
        return cursor_of(self.seq, self.checksum)

    @property
    def round(self) -> int:
        return len(self.rounds)

    @property
    def is_arena(self) -> bool:
        return self.regulations.system == "arena"

    @property
    def is_over(self) -> bool:
        return self.finished_ms is not None

    @property
    def is_at_rest(self) -> bool:
        """Whether nothing but a correction or an erasure can still change the tournament."""
        return self.placings is not None and not self.in_play and not self.unstarted_rounds

    @property
    def planned_rounds(self) -> int | None:
        if (cycles := self.regulations.cycles) is None:
            return self.regulations.rounds
        return round_robin.round_count(self.player_count, cycles) if self.player_count > 1 else 0

    def is_organised_by(self, player_id: str | None) -> bool:
        return self.organiser is not None and self.organiser.is_account and self.organiser.id == player_id

    @property
    def named_ids(self) -> list[str]:
        """The ids of its entrants, in order of entry, and of its organiser."""
        organiser = [self.organiser.id] if self.organiser is not None and self.organiser.is_account else []
        return list(dict.fromkeys([*self.by_id, *organiser]))

    def names(self, player_id: str | None) -> bool:
        return player_id in self.by_id or self.is_organised_by(player_id)

    def admits(self, player_id: str | None) -> bool:
        """Whether the player is its organiser, or an entrant who has not been removed."""
        if self.is_organised_by(player_id):
            return True
        participant = self.by_id.get(player_id or "")
        return participant is not None and participant.attendance != "removed"

    def is_in_field(self, player_id: str | None) -> bool:
        """Whether the player is an entrant who is in the standings, and has not been removed."""
        participant = self.by_id.get(player_id or "")
        return participant is not None and participant.is_listed and participant.attendance != "removed"

    def is_vouched_for(self, participant: Participant) -> bool:
        """Whether the player was in the field when the admin last entered somebody across groups.

        Two such players meet whatever their groups.
        """
        return participant.listed_seq <= self.vouched_seq

    def find_board(self, round_number: int, number: int) -> Board | None:
        boards = self.rounds[round_number - 1].boards if 1 <= round_number <= self.round else []
        return boards[number - 1] if 1 <= number <= len(boards) else None

    def game_id_of(self, board: Board) -> str:
        """Returns the id of a board's game.

        The id also depends on the players, since after a restore a board may be paired anew while its old
        game still exists.
        """
        if not board.game_id:
            text = " ".join(map(str, (board.round, board.number, *(one.index for one in board.players))))
            digest = hashlib.blake2b(text.encode(), key=self.secret, digest_size=8).digest()
            board.game_id = "".join([_GAME_ID_ALPHABET[byte % len(_GAME_ID_ALPHABET)] for byte in digest])
        return board.game_id

    def require_not_over(self) -> None:
        if self.is_over:
            raise Refusal(
                "tournament_cancelled" if self.status == "cancelled" else "tournament_finished",
                f"The tournament is {self.status}.",
            )


class NoSuchTournament(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__("no_such_tournament", f"There is no tournament {name[:40]!r}.")


def cursor_of(seq: int, checksum: int) -> str:
    return f"{seq}-{checksum:08x}"
