"""The common part of the systems that are played in rounds."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from tournaments import crosstables
from tournaments.entries import EndReason, WaitReason
from tournaments.pairing.crosstable import FORFEITS, POINTS, Circles, Crosstable, Draw, Entrant, Standing
from tournaments.pairing.standings import standings
from tournaments.pairing.tiebreaks import read_tiebreaks
from tournaments.parts import Board, Participant
from tournaments.state import Tournament
from tournaments.systems.interface import Calculation, Line, SheetKind, SystemOfPlay


class Field(NamedTuple):
    """Who is there for the next round, by their keys."""

    present: frozenset[str]
    resting: tuple[str, ...]  # They have asked for a bye.
    paused: int  # how many competitors seem cut off
    heard_from: int  # how many of those present do not. A team can be present by its reserves alone.
    is_forced: bool  # The round has stalled, and the organiser has said to go on.

    @property
    def is_too_small(self) -> bool:
        """Whether fewer than two are there, or most seem cut off."""
        return len(self.present) < 2 or self.heard_from < self.paused


class InRounds(SystemOfPlay):
    seats_paused: ClassVar[bool] = False  # A player who failed to come to their last game gets the next one.

    @abstractmethod
    def draw(
        self, tournament: Tournament, field: Field, mates: Circles
    ) -> Calculation[Draw | None] | Draw | WaitReason:
        """Returns the next round, or why it must wait. A calculation gives None if no pairing is legal."""

    def kind_of(self, tournament: Tournament, board: Board) -> SheetKind:
        if board.black is None and board.result not in FORFEITS:
            return "bye" if board.number else "requested_bye"
        if (annulled := self.annulled(tournament)) and not annulled.isdisjoint(tournament.sides_of(board)):
            return "annulled"
        return "forfeit" if board.result in FORFEITS else "game"

    def sheet(self, tournament: Tournament, player: Participant) -> list[Line]:
        def line(board: Board) -> Line:
            kind, side = self.kind_of(tournament, board), player is not board.white
            return Line(
                board, board.result and (0 if kind == "annulled" else POINTS[board.result][side]), kind
            )

        return list(map(line, player.boards))

    def reason_to_end(self, tournament: Tournament) -> EndReason | None:
        if tournament.round >= (self.planned_rounds(tournament) or 0):
            return "completed"
        left = (one for one in tournament.competitors if one.may_play_on)
        return None if next(left, None) and next(left, None) else "too_few_players"


class WithCrosstable(InRounds):
    """A system that is ranked by FIDE's tie-breaks, and has a TRF."""

    name: ClassVar[Literal["swiss", "round_robin"]]
    player_tiebreaks: ClassVar[tuple[str, ...]]  # the defaults
    team_tiebreaks: ClassVar[tuple[str, ...]]

    def tiebreaks(self, typed: Sequence[str] | None, *, of_teams: bool) -> tuple[str, ...]:
        if typed is None:
            return self.team_tiebreaks if of_teams else self.player_tiebreaks
        return read_tiebreaks(typed, of_teams=of_teams)

    def crosstable(self, tournament: Tournament) -> Crosstable:
        members = (player for player in tournament.participants if player.team is not None)
        return Crosstable(
            self.name,
            crosstables.entrants_of(tournament),
            crosstables.rounds_of(tournament),
            self.planned_rounds(tournament) or 0,
            frozenset(one.key for one in self.annulled(tournament)),
            frozenset(one.key for one in tournament.competitors if one.is_disqualified),
            tuple(paired.kept_apart for paired in tournament.rounds),
            tournament.regulations.team_boards,
            tuple(Entrant(player.key, player.name, player.rating) for player in members),
        )

    def rank(self, tournament: Tournament) -> Calculation[list[Standing]] | list[Standing]:
        table = self.crosstable(tournament)
        work = partial(standings, table, tournament.regulations.tiebreaks)
        # Before the first round there are no tie-breaks to work out.
        return Calculation(len(table.entrants), work) if table.rounds else work()
