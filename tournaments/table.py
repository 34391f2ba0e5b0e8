"""The table of results: what each board scored, and who ranks where. Every view and file only formats it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from tournaments import crosstables
from tournaments.entries import Placing
from tournaments.pairing.arena import Ranking
from tournaments.pairing.crosstable import FORFEITS, PLAYED, POINTS, Result, Standing, with_shared_ranks
from tournaments.parts import Board, Competitor, Participant, Team
from tournaments.schedule import awaits_no_result
from tournaments.state import Tournament
from tournaments.systems import has_rounds, system_of
from tournaments.systems.interface import Line

BoardResult = Literal["1-0", "0-1", "1/2-1/2", "0-0"]

_SHOWN: dict[tuple[float, float], BoardResult] = {
    (1, 0): "1-0",
    (0, 1): "0-1",
    (0.5, 0.5): "1/2-1/2",
    (0.5, 0): "1/2-1/2",
    (0, 0): "0-0",
}
_PODIUM_RANKS = 3
# A rank that more than two share, as in a knockout that was cut short, is not on the podium.
_MOST_TO_A_STEP = 2


class Score(NamedTuple):
    """A board's result, as people write it."""

    result: BoardResult | None
    is_forfeit: bool
    is_annulled: bool  # A side has left a round robin too early.
    counts: bool
    is_early_draw: bool  # An arena gives no points for it.


def score_of(tournament: Tournament, board: Board, result: Result | None = None) -> Score:
    """An event passes its own `result`, since the board's may have been corrected later."""
    result, kind = result or board.result, system_of(tournament).kind_of(tournament, board)
    return Score(
        result and _SHOWN[POINTS[result]],
        result in FORFEITS,
        kind == "annulled",
        kind not in ("annulled", "uncounted"),
        kind == "early_draw" and result == board.result,
    )


def sheet_of(tournament: Tournament, player: Participant) -> list[Line]:
    return system_of(tournament).sheet(tournament, player)


def points_of(tournament: Tournament, player: Participant) -> float:
    if player.key in tournament.ranking:
        return tournament.ranking.score(player.key).points
    return sum(line.points or 0 for line in sheet_of(tournament, player))


def game_points_of(tournament: Tournament, team: Team) -> float:
    annulled = system_of(tournament).annulled(tournament)
    counted = (match for match in team.matches if annulled.isdisjoint(match.sides))
    return sum(crosstables.game_points_of(tournament, match)[match.sides.index(team)] for match in counted)


class Listed:
    """Standings that have been worked out whole. They are read in the same way as an arena's `Ranking`."""

    def __init__(self, rows: list[Standing]) -> None:
        self._rows, self._places = rows, {row.player: place for place, row in enumerate(rows)}

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def place(self, key: str) -> int:
        return self._places[key]

    def page(self, offset: int, limit: int) -> list[Standing]:
        return self._rows[offset : offset + limit]

    def copy(self) -> "Listed":
        return self


Order = Listed | Ranking


class Orders(NamedTuple):
    """The standings of the competitors, and of the players. They differ only in a team event."""

    competitors: Order
    players: Order

    @classmethod
    def of(cls, tournament: Tournament, ranked: list[Standing]) -> "Orders":
        listed = Listed(ranked)
        return cls(listed, Listed(_players_by_points(tournament)) if tournament.has_teams else listed)


class Table:
    """Without `orders`, the table reads the ranking that an arena keeps as it goes."""

    def __init__(self, tournament: Tournament, orders: Orders | None) -> None:
        self._tournament = tournament
        self.competitors, self.players = orders or Orders(tournament.ranking, tournament.ranking)

    @classmethod
    def of_placings(cls, tournament: Tournament, placings: Sequence[Placing]) -> "Table":
        orders = Orders.of(tournament, as_standings(tournament, placings)) if has_rounds(tournament) else None
        return cls(tournament, orders)

    def row_of(self, player: Participant) -> Standing | None:
        return self.players.page(self.players.place(player.key), 1)[0] if player.key in self.players else None

    def is_level(self, row: Standing) -> bool:
        """Whether only the pairing number puts this competitor above or below a neighbour."""
        order, tournament = self.competitors, self._tournament
        if not (row.player in order and tournament.rounds) or system_of(tournament).has_bracket:
            return False
        place = order.place(row.player)
        near = [*order.page(place - 1, 1 if place else 0), *order.page(place + 1, 1)]
        return any(self._merit(other) == self._merit(row) for other in near)

    @cached_property
    def podium(self) -> list[Standing]:
        """The best three ranks of a finished event that has one winner, without those who never came to a game."""
        tournament = self._tournament
        if tournament.status != "finished" or not awaits_no_result(tournament):
            return []
        top = self.competitors.page(0, _PODIUM_RANKS + _MOST_TO_A_STEP)
        steps = [list(rows) for rank, rows in groupby(top, lambda row: row.rank) if rank <= _PODIUM_RANKS]
        if not steps or len(steps[0]) > 1:
            return []
        rows = [row for step in steps if len(step) <= _MOST_TO_A_STEP for row in step]
        placed = [row for row in rows if self._has_turned_up(tournament.competitor(row.player))]
        boards = (board for paired in tournament.rounds for board in paired.boards)
        kinds = (
            system_of(tournament).kind_of(tournament, board) for board in boards if board.result in PLAYED
        )
        return placed if "game" in kinds else []

    def _merit(self, row: Standing) -> object:
        competitor = self._tournament.competitor(row.player)
        return row.points, row.tiebreaks, self._is_struck_out(competitor)

    def _is_struck_out(self, competitor: Competitor) -> bool:
        return competitor.is_disqualified or competitor in system_of(self._tournament).annulled(
            self._tournament
        )

    def _has_turned_up(self, competitor: Competitor) -> bool:
        players: Iterable[Participant] = competitor.players
        if isinstance(competitor, Team):
            players = (player for player in self._tournament.participants if player.team is competitor)
        lines = (line for player in players for line in sheet_of(self._tournament, player))
        has_played = any(
            (line.kind == "game" and line.points is not None)
            or (line.kind == "forfeit" and line.points and line.board.has_game)
            for line in lines
        )
        return has_played and not self._is_struck_out(competitor)


def placings_of(tournament: Tournament, ranked: list[Standing] | None) -> tuple[Placing, ...]:
    return tuple(
        Placing(
            tournament.competitor(row.player).index,
            row.rank,
            row.number,
            row.points,
            (*row.tiebreaks.values(),),
        )
        for row in ranked or ()
    )


def as_standings(tournament: Tournament, placings: Sequence[Placing]) -> list[Standing]:
    """Returns the final standings as they were stored, which no later change of the rules can alter."""
    return [
        Standing(
            one.rank,
            one.number,
            tournament.competitor_at(one.competitor).key,
            one.points,
            dict(zip(tournament.regulations.tiebreaks, one.tiebreaks, strict=False)),
        )
        for one in placings
    ]


def _players_by_points(tournament: Tournament) -> list[Standing]:
    """Ranks a team event's players by their own points, and numbers them in order of entry. Ranks are shared."""
    listed = [player for player in tournament.participants if player.is_listed]
    numbers = {player: number for number, player in enumerate(listed, 1)}
    points = {player: points_of(tournament, player) for player in listed}
    ranked = with_shared_ranks(listed, lambda player: (player.is_disqualified, -points[player]))
    return [Standing(rank, numbers[player], player.key, points[player], {}) for rank, player in ranked]
