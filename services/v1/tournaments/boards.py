"""Tournaments: rounds, boards and games."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.errors import Refusal
from games.list_views import GameSummary
from runtime.tasks import in_slices
from services.routing.calls import Call
from services.routing.tournament_calls import get_organised, get_visible
from services.v1 import wire
from services.v1.game_pages import summary_for
from services.v1.paging import Limit
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH, REFUSALS, path_number
from tournaments import organising
from tournaments.match_views import match_view, ties_in
from tournaments.pairing.crosstable import GameResult
from tournaments.parts import Board
from tournaments.state import Tournament
from tournaments.systems import system_of
from tournaments.table import BoardResult
from tournaments.view_types import BracketRoundView, PairingView, RoundView
from tournaments.views import pairing_view, requested_bye_view

_BY_FORFEIT: dict[BoardResult, GameResult] = {"1-0": "+/-", "0-1": "-/+", "0-0": "-/-"}
_MATCHES_A_SLICE = 10

routes = Routes()
BoardCursor = Annotated[
    str, Meta(pattern=r"^[0-9]{1,9}-[0-9]{1,9}$", description="The `next` of the page before")
]


class BoardsQuery(wire.Request):
    cursor: BoardCursor | None = None
    limit: Limit = 100


class TournamentGamesQuery(BoardsQuery):
    status: Literal["active", "finished"] | None = None


class BoardsPage(Struct):
    pairings: list[PairingView]
    next: str | None


class TournamentGamesPage(Struct):
    games: list[GameSummary]
    next: str | None


class Bracket(Struct):
    rounds: list[BracketRoundView]


class BoardResultRequest(wire.Request):
    """`0-0` gives neither a point. With `forfeit`, the game counts as not played, for pairing and tie-breaks."""

    result: BoardResult
    forfeit: bool = False

    def stored(self) -> GameResult:
        if self.forfeit and self.result in _BY_FORFEIT:
            return _BY_FORFEIT[self.result]
        if self.forfeit:
            raise Refusal("conflicting_field", "A draw cannot be a `forfeit`.", field="forfeit")
        return self.result


@routes("GET", f"{PATH}/rounds/{{round}}", token="optional")
async def get_round(call: Call) -> RoundView:
    """Read a round's pairings and results."""
    tournament, number = await get_visible(call), path_number(call, "round")
    tournament = await call.actions.organising.when(
        tournament, lambda now: number not in now.unstarted_rounds
    )
    if not 1 <= number <= tournament.round:
        raise Refusal("no_such_round", f"Round {number} has not been paired.")
    paired = tournament.rounds[number - 1]
    pairings = await in_slices(paired.boards, partial(pairing_view, tournament), 100)
    matches = await in_slices(ties_in(tournament, number), partial(match_view, tournament), _MATCHES_A_SLICE)
    return RoundView(number, pairings, list(map(requested_bye_view, paired.requested_byes)), matches)


@routes("GET", f"{PATH}/bracket", token="optional", refuses=("not_allowed",))
async def get_bracket(call: Call) -> Bracket:
    """Read a knockout's bracket, with the rounds to come. Before the start it shows the seeding as it stands."""
    tournament = await _with_games_started(call)
    if (bracket := system_of(tournament).bracket(tournament)) is None:
        raise Refusal("not_a_knockout", "Only a knockout has a bracket.")
    view = partial(match_view, tournament)
    return Bracket(
        [
            BracketRoundView(number, await in_slices(ties, view, _MATCHES_A_SLICE))
            for number, ties in enumerate(bracket, 1)
        ]
    )


@routes("GET", f"{PATH}/rounds/{{round}}/boards/{{board}}", token="optional")
async def get_board(call: Call) -> PairingView:
    """Read one board, with the result that the standings count. A game's `tournament` names its board."""
    tournament = await get_visible(call)
    board = organising.get_board(tournament, path_number(call, "round"), path_number(call, "board"))
    tournament = await call.actions.organising.when(tournament, lambda now: now.has_started(board))
    return pairing_view(tournament, board)


@routes("PUT", f"{PATH}/rounds/{{round}}/boards/{{board}}", token="player_or_admin", refuses=REFUSALS)
async def set_board_result(call: Call, body: BoardResultRequest) -> PairingView:
    """Set or correct a result, for the standings. A game that is still in play is ended. Ratings do not follow."""
    tournament, result = await get_organised(call), body.stored()
    place = path_number(call, "round"), path_number(call, "board")
    tournament = await call.actions.organising.set_result(tournament, *place, result, call.viewer_id)
    tournament = await call.actions.organising.when(tournament, lambda now: place not in now.in_play)
    return pairing_view(tournament, organising.get_board(tournament, *place))


@routes("GET", f"{PATH}/boards", token="optional")
async def list_boards(call: Call, query: BoardsQuery) -> BoardsPage:
    """List the boards in play, by round and board."""
    tournament = await _with_games_started(call)
    boards, following = _page(tournament, query, "active")
    return BoardsPage([pairing_view(tournament, board) for board in boards], following)


@routes("GET", f"{PATH}/games", token="optional")
async def list_tournament_games(call: Call, query: TournamentGamesQuery) -> TournamentGamesPage:
    """List the games, by round and board."""
    store, tournament = call.node.store, await _with_games_started(call)
    summaries = []
    boards, following = _page(tournament, query, query.status)
    for board in boards:
        if game := await store.games.find(tournament.game_id_of(board)):
            summaries.append(await summary_for(call, game))
    return TournamentGamesPage(summaries, following)


async def _with_games_started(call: Call) -> Tournament:
    tournament = await get_visible(call)
    latest = tournament.round
    return await call.actions.organising.when(tournament, lambda now: latest not in now.unstarted_rounds)


def _page(tournament: Tournament, query: BoardsQuery, status: str | None) -> tuple[list[Board], str | None]:
    round_number, number = map(int, (query.cursor or "1-0").split("-"))
    later: Iterable[Board]
    if status == "active":
        later = (board for place, board in tournament.in_play.items() if place > (round_number, number))
    else:
        later = _with_games_after(tournament, max(1, round_number), number)
        later = (board for board in later if status is None or not board.is_in_play)
    found = list(islice(later, query.limit + 1))
    page = found[: query.limit]
    return page, f"{page[-1].round}-{page[-1].number}" if len(found) > len(page) else None


def _with_games_after(tournament: Tournament, round_number: int, number: int) -> Iterator[Board]:
    for paired in tournament.rounds[round_number - 1 :]:
        yield from (board for board in paired.boards[number:] if board.has_game)
        number = 0
