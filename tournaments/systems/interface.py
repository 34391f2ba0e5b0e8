"""What a system of play decides: its settings, who may still enter, who meets whom, the scores, and its end.

A system changes nothing itself. It returns entries or values, and only its `note_` methods, which
`transitions.py` calls, keep state up to date.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from tournaments.entries import EndReason, Entry, Regulations, WaitReason
from tournaments.pairing.crosstable import Crosstable, Standing
from tournaments.parts import Board, Competitor, Participant
from tournaments.state import Tournament
from tournaments.systems.bracket import Tie

T_co = TypeVar("T_co", covariant=True)
SheetKind = Literal["game", "forfeit", "bye", "requested_bye", "uncounted", "annulled", "early_draw"]


@dataclass(frozen=True)
class Caution:
    code: str
    detail: str


@dataclass(frozen=True)
class Calculation(Generic[T_co]):
    """Work that can take minutes. It belongs in a child process, and so must be picklable."""

    competitors: int
    work: Callable[[], T_co]


class Line(NamedTuple):
    """What one board gave one player. `points` is None until the result is known."""

    board: Board
    points: float | None
    kind: SheetKind


class SystemOfPlay:
    most_players: ClassVar[int]
    most_teams: ClassVar[int] = 0  # 0 if it has no team events
    has_bracket: ClassVar[bool] = False  # Even single players meet in matches, and `bracket` gives them all.
    most_replays: ClassVar[int] = 0  # how many of a match's legs that nobody came to are played again
    forfeits_leavers: ClassVar[bool] = False  # A player who leaves hands their opponents points or a match.

    # Settings

    @abstractmethod
    def defaults(self, *, of_teams: bool) -> Mapping[str, object]:
        """Returns the regulations that belong to this system, with their defaults. A request's others are ignored."""

    @abstractmethod
    def tiebreaks(self, typed: Sequence[str] | None, *, of_teams: bool) -> tuple[str, ...]:
        """Returns the codes for what the organiser typed, or the defaults. Raises ValueError."""

    def check(self, regulations: Regulations) -> None:
        """Raises Refusal for choices that do not fit this system."""

    def cautions(self, regulations: Regulations, competitors: int | None) -> Iterator[Caution]:
        return iter(())

    # Entry

    def require_open(self, tournament: Tournament) -> None:
        """Raises Refusal if it is too late for a new competitor."""

    def is_eliminated(self, tournament: Tournament, competitor: Competitor) -> bool:
        return False

    # Pairing. `InRounds` adds `draw`.

    def planned_rounds(self, tournament: Tournament) -> int | None:
        return None

    def bracket(self, tournament: Tournament) -> list[list[Tie]] | None:
        return None

    def is_pairing(self, tournament: Tournament, now_ms: int) -> bool:
        """Whether games can be due now that do not wait for a new round."""
        return False

    def next_games(self, free: Sequence[Participant], tournament: Tournament, now_ms: int) -> list[Entry]:
        """Returns the entry for those games. `free` holds an arena's players who are online and in no game."""
        return []

    # Scoring

    @abstractmethod
    def kind_of(self, tournament: Tournament, board: Board) -> SheetKind: ...

    @abstractmethod
    def sheet(self, tournament: Tournament, player: Participant) -> list[Line]:
        """Returns what each of the player's boards gave them, in order."""

    def annulled(self, tournament: Tournament) -> frozenset[Competitor]:
        """Returns the competitors none of whose games counts, for either side."""
        return frozenset()

    def crosstable(self, tournament: Tournament) -> Crosstable | None:
        """Returns what FIDE's tie-breaks and the TRF are made from, if the system has them."""
        return None

    @abstractmethod
    def rank(self, tournament: Tournament) -> Calculation[list[Standing]] | list[Standing] | None:
        """Returns the competitors' standings, or None if `tournament.ranking` always has them."""

    def keeps_derived(self, tournament: Tournament, entry: Entry) -> bool:
        """Whether all that `tournament.derive` holds is still right after this entry."""
        return False

    def note_player(self, tournament: Tournament, player: Participant) -> None:
        """The player's attendance has changed, or they have been disqualified or reinstated."""

    def note_board(self, tournament: Tournament, board: Board) -> None:
        """The board has been paired."""

    def note_result(self, tournament: Tournament, board: Board, *, is_first: bool) -> None:
        """The board has a result. Unless `is_first`, it had one before."""

    # The end

    @abstractmethod
    def reason_to_end(self, tournament: Tournament) -> EndReason | None:
        """Returns why the running tournament ends at its deadline, or None if it goes on."""

    def reason_to_wait(self, tournament: Tournament) -> WaitReason | None:
        """Returns why it cannot go on until players return or the organiser decides."""
        return tournament.stall
