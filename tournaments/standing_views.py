"""The table of results, as clients see it."""

from msgspec.structs import asdict

from games.views import COLORS
from tournaments import crosstables
from tournaments import view_types as types
from tournaments.card import Card
from tournaments.pairing.crosstable import Standing
from tournaments.pairing.tiebreaks import UNRATED_COUNTS_AS, uses_ratings
from tournaments.parts import Participant, Team
from tournaments.state import Tournament
from tournaments.systems import has_rounds, system_of
from tournaments.systems.interface import Line
from tournaments.table import Table, game_points_of, points_of, sheet_of
from tournaments.views import entrant_view, note_on, state_of, team_name_view

MAX_SHEET_ENTRIES = 30  # An arena's crosstable shows only this many of each player's latest games.


def player_in(tournament: Tournament, row: Standing) -> Participant:
    return tournament.participants[int(row.player)]


def standing_view(tournament: Tournament, table: Table, row: Standing) -> types.StandingView:
    player = player_in(tournament, row)
    score = tournament.ranking.score(player.key) if player.key in tournament.ranking else None
    return types.StandingView(
        row.rank,
        row.number,
        entrant_view(player),
        player.rating,
        player.seat.kind == "bot",
        row.points,
        row.tiebreaks,
        state_of(tournament, player),
        score.games if score else sum(bool(board.black and board.result) for board in player.boards),
        score is not None and score.doubled,
        table.is_level(row),
        (player.team or player) in system_of(tournament).annulled(tournament),
        team_name_view(player.team),
    )


def crosstable_row(tournament: Tournament, table: Table, row: Standing) -> types.CrosstableRowView:
    player = player_in(tournament, row)

    def entry(line: Line) -> types.SheetEntryView:
        board = line.board
        side = int(player is not board.white)
        opponent = table.row_of(board.players[1 - side]) if board.black else None
        return types.SheetEntryView(
            board.round,
            board.number or None,
            opponent.number if opponent else None,
            COLORS[side] if board.black else None,
            line.points,
            line.kind,
            tournament.game_id_of(board) if board.has_game else None,
        )

    sheet = sheet_of(tournament, player)
    shown = sheet if has_rounds(tournament) else sheet[-MAX_SHEET_ENTRIES:]
    return types.CrosstableRowView(
        **asdict(standing_view(tournament, table, row)), results=list(map(entry, shown))
    )


def team_view(tournament: Tournament, table: Table, row: Standing) -> types.TeamView:
    team, system = tournament.competitor(row.player), system_of(tournament)
    assert isinstance(team, Team)
    return types.TeamView(
        team.id,
        team.name,
        row.rank,
        row.number,
        crosstables.rating_of(tournament, team),
        row.points,
        game_points_of(tournament, team),
        row.tiebreaks,
        [
            types.TeamPlayerView(
                one.seat.id, one.name, one.rating, state_of(tournament, one), points_of(tournament, one)
            )
            for one in team.players
        ],
        table.is_level(row),
        team in system.annulled(tournament),
        system.is_eliminated(tournament, team),
        team.is_removed,
    )


def podium_views(
    tournament: Tournament, table: Table
) -> tuple[list[types.PodiumPlace], list[types.TeamPodiumPlace]]:
    """Returns the podium of players and that of teams. One of the two is always empty."""
    places = [(row, tournament.competitor(row.player)) for row in table.podium]
    return (
        [
            types.PodiumPlace(row.rank, entrant_view(one), row.points)
            for row, one in places
            if isinstance(one, Participant)
        ],
        [
            types.TeamPodiumPlace(row.rank, types.TeamNameView(one.id, one.name), row.points)
            for row, one in places
            if isinstance(one, Team)
        ],
    )


def note_on_standings(tournament: Tournament, table: Table, card: Card) -> str | None:
    notes = [note_on(card)]
    if annulled := sorted(system_of(tournament).annulled(tournament), key=lambda one: one.index):
        names = ", ".join(one.name for one in annulled)
        notes.append(f"No game counts of those who left before completing half of theirs: {names}.")
    if card.is_final and any(map(table.is_level, table.podium)):
        first = (
            "the higher rating, and then the earlier entry,"
            if has_rounds(tournament)
            else "the earlier entry"
        )
        notes.append(f"Where points and all tie-breaks are level, {first} ranks first.")
    uses_rating = any(map(uses_ratings, tournament.regulations.tiebreaks))
    if uses_rating and any(one.is_listed and one.rating is None for one in tournament.participants):
        notes.append(f"In tie-breaks, a player without a rating counts as {UNRATED_COUNTS_AS}.")
    return " ".join(filter(None, notes)) or None
