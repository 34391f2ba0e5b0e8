"""Calls for a screening of those whom a finished tournament has put on its podium."""

from store.fair_play.screenings import Screenings, Subject
from store.tournaments.logs import Tournaments
from tournaments.table import Table

# Most tournaments are among a few friends, and their podiums would use up the engine's time.
_FEWEST_PLAYERS = 8


async def screen_podium(tournaments: Tournaments, screenings: Screenings, tournament_id: str) -> None:
    tournament = await tournaments.find(tournament_id)
    if tournament is None or tournament.placings is None or tournament.player_count < _FEWEST_PLAYERS:
        return
    for row in Table.of_placings(tournament, tournament.placings).podium:
        for player in tournament.competitor(row.player).players:
            if await screenings.find(subject := Subject(player.seat.id, tournament.id)) is None:
                await screenings.ask("screen_routine", subject)
