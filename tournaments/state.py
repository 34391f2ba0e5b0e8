"""The state of one tournament.

Unlike a game, a tournament is mutable: copying 5,000 players for each result would cost more than all the
other work. Only a replay of stored entries changes a tournament for good: see `transitions.py`.
"""

import hashlib
import string
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from games.errors import Refusal
from tournaments.entries import (
    Amended,
    Created,
    EndReason,
    Entered,
    Entry,
    Placing,
    Regulations,
    Reseated,
    WaitReason,
)
from tournaments.namesakes import Namesakes
from tournaments.pairing import arena
from tournaments.parts import Board, Competitor, Participant, Round, Team

T = TypeVar("T")
TournamentStatus = Literal["created", "running", "finished", "cancelled"]

RECENT_ENTRIES = 1_000  # A watcher who has missed more entries gets a snapshot.
_GAME_ID_ALPHABET = string.ascii_letters + string.digits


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
        self.namesakes = Namesakes()
        self.teams: list[Team] = []
        self.co_organisers: list[Participant] = []
        self.link_digest: bytes | None = None
        self.player_count = 0  # counts only the players who are listed
        self.vouched_seq = 0  # when the admin last entered a player whom groups kept from the field
        self.rounds: list[Round] = []
        self.board_count = 0
        self.organiser_entries = 0  # how many changes and results the organisers have entered
        self.in_play: dict[tuple[int, int], Board] = {}  # by round and number
        self.adjudicated: set[Board] = set()  # boards that are in play, but have a result from the organiser
        self.unstarted_rounds: list[int] = []  # the rounds whose games may not all exist yet
        # When the tournament started, a round was paired or a game ended, whichever is last.
        self.quiet_since_ms = 0
        self.is_round_called = self.is_field_closed = False
        self.scheduled_round_ms: int | None = None  # the date that the organiser has set for the next round
        self.stall: WaitReason | None = None  # why the next round cannot be paired, until the next change
        self.has_stalled = False  # The next round has stalled at least once.
        # After a stall, the round waits until then for players who are still away.
        self.gathering_until_ms = 0
        # The players who came or left since the field was closed.
        self.moved_since_closing: set[Participant] = set()
        # The indices of players who have heard of the next round's start, and may since have dropped out of
        # that round. They are not told again if they come back.
        self.forewarned: set[int] = set()
        # None until the tournament is concluded, and again after a corrected result.
        self.placings: tuple[Placing, ...] | None = None
        self.has_concluded = False  # This stays true when a correction clears `placings`.
        # Whether a round robin also annuls players who stopped coming. One that concluded before format 4 does not.
        self.annuls_no_shows = True
        # What `derive` has worked out since the last change that bears on it.
        self.derived: dict[object, Any] = {}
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
    def first_open_round(self) -> int:
        """The first round that is neither paired nor closed for pairing."""
        return self.round + 1 + self.is_field_closed

    @property
    def has_teams(self) -> bool:
        return self.regulations.team_boards is not None

    @property
    def competitors(self) -> list[Competitor]:
        """The teams or players that are paired and ranked, in order of entry."""
        everybody: Sequence[Competitor] = self.teams if self.has_teams else self.participants
        return [one for one in everybody if one.is_listed]

    @property
    def competitor_count(self) -> int:
        return len(self.competitors) if self.has_teams else self.player_count

    def competitor(self, key: str) -> Competitor:
        return self.teams[int(key[1:])] if key.startswith("t") else self.participants[int(key)]

    def competitor_at(self, index: int) -> Competitor:
        return self.teams[index] if self.has_teams else self.participants[index]

    def derive(self, work: Callable[["Tournament"], T]) -> T:
        """Returns `work(self)`, which is worked out only once for each state."""
        if work not in self.derived:
            self.derived[work] = work(self)
        found: T = self.derived[work]
        return found

    @property
    def is_over(self) -> bool:
        return self.finished_ms is not None

    @property
    def is_at_rest(self) -> bool:
        """Whether nothing but a correction or an erasure can still change the tournament."""
        return self.placings is not None and not self.in_play and not self.unstarted_rounds

    def is_created_by(self, player_id: str | None) -> bool:
        return self.organiser is not None and self.organiser.is_account and self.organiser.id == player_id

    def is_organised_by(self, player_id: str | None) -> bool:
        return self.is_created_by(player_id) or self.by_id.get(player_id or "") in self.co_organisers

    def is_overseen_by(self, player_id: str | None) -> bool:
        """Whether the player is an organiser who does not play in the tournament."""
        return self.is_organised_by(player_id) and self.find_entrant(player_id) is None

    @property
    def named_ids(self) -> list[str]:
        """The ids of its entrants, in order of entry, and of its organisers."""
        organiser = [self.organiser.id] if self.organiser is not None and self.organiser.is_account else []
        return list(dict.fromkeys([*self.by_id, *organiser]))

    def names(self, player_id: str | None) -> bool:
        return player_id in self.by_id or self.is_organised_by(player_id)

    def admits(self, player_id: str | None) -> bool:
        """Whether the player is an organiser, or an entrant who has not been removed."""
        if self.is_organised_by(player_id):
            return True
        participant = self.by_id.get(player_id or "")
        return participant is not None and participant.attendance not in (None, "removed")

    def is_in_field(self, player_id: str | None) -> bool:
        """Whether the player is an entrant who is in the standings, and has not been removed."""
        participant = self.by_id.get(player_id or "")
        return participant is not None and participant.is_listed and participant.attendance != "removed"

    def is_vouched_for(self, participant: Participant) -> bool:
        """Whether the player was in the field when the admin last entered somebody across groups.

        Two such players meet whatever their groups.
        """
        return participant.listed_seq <= self.vouched_seq

    def find_entrant(self, player_id: str | None) -> Participant | None:
        player = self.by_id.get(player_id or "")
        return None if player is None or player.attendance is None else player

    def get_entrant(self, player_id: str) -> Participant:
        if (player := self.find_entrant(player_id)) is None:
            raise Refusal("no_such_entrant", f"There is no player {player_id[:40]!r} in this tournament.")
        return player

    def find_board(self, round_number: int, number: int) -> Board | None:
        boards = self.rounds[round_number - 1].boards if 1 <= round_number <= self.round else []
        return boards[number - 1] if 1 <= number <= len(boards) else None

    def has_started(self, board: Board) -> bool:
        """Whether the board's game is known to exist, if it has one."""
        return board.number <= self.rounds[board.round - 1].started_boards

    def sides_of(self, board: Board) -> tuple[Competitor, ...]:
        return (
            board.players
            if board.slot is None
            else self.rounds[board.round - 1].matches[board.slot.match - 1].sides
        )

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
