"""Tournaments: standings."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from runtime.tasks import in_slices
from services.routing.calls import Call
from services.routing.tournament_calls import get_visible
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH
from tournaments.card import card_of
from tournaments.pairing.crosstable import Standing
from tournaments.standing_views import crosstable_row, note_on_standings, podium_views, standing_view
from tournaments.state import Tournament
from tournaments.table import Order
from tournaments.view_types import CrosstableRowView, PodiumPlace, StandingView

routes = Routes()
Offset = Annotated[str, Meta(pattern=r"^[0-9]{1,9}$", description="The `next` of the page before")]


class StandingsQuery(wire.Request):
    """With `player`, the answer is the page that this player is on."""

    cursor: Offset | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    player: str | None = None


class CrosstableQuery(StandingsQuery):
    limit: Annotated[int, Meta(ge=1, le=100)] = 50


class StandingsPage(Struct):
    """The standings include every event up to `seq`.

    `note` says why the tournament ended, and which games do not count. `podium` is empty until the standings
    are `final`, and in a team event.
    """

    standings: list[StandingView]
    next: str | None
    final: bool
    note: str | None
    seq: int
    podium: list[PodiumPlace]


class CrosstablePage(Struct):
    """The standings, each with its player's results. In an arena those are the last 30."""

    standings: list[CrosstableRowView]
    next: str | None
    final: bool
    note: str | None
    seq: int
    podium: list[PodiumPlace]


@routes("GET", f"{PATH}/standings", token="optional")
async def get_standings(call: Call, query: StandingsQuery) -> StandingsPage:
    """Read the standings, best first. They follow each result."""
    tournament = await get_visible(call)
    card, table = card_of(tournament, call.now_ms), await call.node.standings.of(tournament)
    rows, following = _page(tournament, table.players, query)
    views = await in_slices(rows, partial(standing_view, tournament, table), 100)
    note, (podium, _) = note_on_standings(tournament, table, card), podium_views(tournament, table)
    return StandingsPage(views, following, card.is_final, note, card.seq, podium)


@routes("GET", f"{PATH}/crosstable", token="optional")
async def get_crosstable(call: Call, query: CrosstableQuery) -> CrosstablePage:
    """Read the standings with every player's results."""
    tournament = await get_visible(call)
    card, table = card_of(tournament, call.now_ms), await call.node.standings.of(tournament)
    rows, following = _page(tournament, table.players, query)
    views = await in_slices(rows, partial(crosstable_row, tournament, table), 4)
    note, (podium, _) = note_on_standings(tournament, table, card), podium_views(tournament, table)
    return CrosstablePage(views, following, card.is_final, note, card.seq, podium)


def _page(tournament: Tournament, ranking: Order, query: StandingsQuery) -> tuple[list[Standing], str | None]:
    offset, player = int(query.cursor or 0), tournament.by_id.get(query.player or "")
    if query.cursor is None and player is not None and player.key in ranking:
        offset = ranking.place(player.key) // query.limit * query.limit
    end = offset + query.limit
    return ranking.page(offset, query.limit), str(end) if end < len(ranking) else None
