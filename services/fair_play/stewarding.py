"""Keeps each player's conduct up to date as their games are settled, and acts on what it shows."""

from dataclasses import dataclass

from msgspec.structs import replace

from fair_play import conduct as patterns
from fair_play.conduct import Conduct
from games.game import Game
from services.fair_play.casework import Casework
from store.fair_play.conducts import Conducts
from store.fair_play.screenings import Screenings, Subject
from store.fleet.formats import Formats, Newest


@dataclass(frozen=True)
class Stewarding:
    _formats: Formats
    _conducts: Conducts
    _screenings: Screenings
    _casework: Casework

    async def note_game(self, game: Game) -> None:
        """Adds a finished game to its players' conduct. It is safe to repeat."""
        if game.settled or game.corrections or not patterns.is_watched(game):
            return
        if not self._formats.allows(Newest.FAIR_PLAY):
            return
        for side, seat in enumerate(game.setup.seats):
            if seat.is_account:
                await self._note_side(game, side)

    async def _note_side(self, game: Game, side: int) -> None:
        seat = game.setup.seats[side]
        while True:
            old = await self._conducts.of(seat.id)
            new = patterns.after_game(old, game, side)
            # The work is filed before the conduct is stored, so that a crash between them loses neither.
            if seat.kind == "person" and new.rated_games != old.rated_games:
                new = await self._follow_up(seat.id, new)
            if await self._conducts.swap(seat.id, old, new):
                return

    async def _follow_up(self, player_id: str, conduct: Conduct) -> Conduct:
        for pattern, game_ids in patterns.patterns_in(conduct).items():
            await self._casework.open_case(player_id, pattern, game_ids)
        if not patterns.calls_for_screening(conduct):
            return conduct
        await self._screenings.ask("screen_routine", Subject(player_id))
        return replace(conduct, unscreened_games=0)
