"""A simulated player who seeks no games, and plays those that a tournament gives them."""

import random

from tests.faults.player import Player
from tests.faults.seat import Seat

NO_SHOW_CHANCE = 0.05
ALWAYS_A_NO_SHOW = (1, 2)  # a round and a board, so that even a short run has some
POLL_S = 0.5


class TournamentSeat(Seat):
    """Its games are short, so that many rounds fit between two faults."""

    def __init__(self, player_id, game_id, seed, journal):
        super().__init__(player_id, game_id, seed, journal)
        script = random.Random(f"{seed} {game_id} board")
        self.wants_rematch, self._last_ply = False, script.randint(3, 7)
        self._lacks_a_player = script.random() < NO_SHOW_CHANCE
        self._absentee = script.choice(["white", "black"])
        self._draws_armageddon = script.random() < 0.5

    def _commands(self, chance, leaving):
        place = self.game["tournament"]
        lacks_a_player = self._lacks_a_player or (place["round"], place["board"]) == ALWAYS_A_NO_SHOW
        if lacks_a_player and self.color == self._absentee and self.game["ply"] < 2 and not leaving:
            self._journal.no_shows.append([self.id, self.color])
            return []
        if self.game["black_initial_ms"] and self._draws_armageddon:
            self._ending = "draw"
        return super()._commands(chance, leaving)


class Entrant(Player):
    """On a socket they rely on `game_started` and `hello`. Over HTTP they poll the tournament for `me`."""

    seat_type = TournamentSeat
    tournament_id, may_be_paused = None, False

    def is_seated_at(self, game_id):
        return game_id in self._open_seats

    async def _wind_up(self, seat):
        if not self.uses_http:
            return await super()._wind_up(seat)
        await self._leave(seat)  # the next round does not wait for this game to be settled
        return 0

    async def _find_game(self):
        if not (self.uses_http and self.tournament_id):
            return POLL_S
        answer = await self._ask({"type": "read_tournament", "tournament_id": self.tournament_id})
        game_id = (answer.get("me") or {}).get("game_id")
        if game_id is None or game_id in self._seats:
            return POLL_S
        self._sit_down(game_id)
        return 0


class Absentee(Entrant):
    """Enters, and then makes no request and has no connection. A game between two of them ends 0-0."""

    async def run(self):
        self._journal.absentees.append(self.client.id)
        self.is_connected = True  # No fault needs to wait for this player's return.
        await self._line.aclose()
