"""A player's tournaments, for the export of all that is stored about them."""

from msgspec import Struct

from games.view_types import Instant
from services.tournaments.leaving import entries_of
from store.histories import game_id_in
from store.store import Store
from tournaments.views import points_of


class ExportedTournament(Struct):
    """`entered_as` and `points` are null for an organiser who did not play."""

    id: str
    name: str
    created_at: Instant
    organiser: bool
    entered_as: str | None
    points: float | None


async def exported_tournaments(store: Store, player_id: str) -> list[ExportedTournament]:
    found = []
    async for entry in entries_of(store, player_id):
        if (tournament := await store.tournaments.find(game_id_in(entry))) is None:
            continue
        player, is_organiser = tournament.by_id.get(player_id), tournament.is_organised_by(player_id)
        name, points = (player.seat.name, points_of(tournament, player)) if player else (None, None)
        if player or is_organiser:
            title, created_ms = tournament.regulations.name, tournament.created_ms
            found.append(ExportedTournament(tournament.id, title, created_ms, is_organiser, name, points))
    return found
