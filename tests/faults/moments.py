"""The moments of a tournament at which a fault can do most harm. Some last milliseconds, so Redis is read directly."""

import contextlib
import time

from store.keys import DEFAULT_PREFIX, Key, Keys, partition_of
from tests.faults.stamps import now_ms
from tests.support.processes import PATIENCE_S
from tournaments import log, schedule

_KEYS = Keys(DEFAULT_PREFIX)
_LOOK_S = 0.001


class Lookout(contextlib.ExitStack):
    """Each moment is a method that says whether it has come for a tournament."""

    def __init__(self, redis, clubs):
        super().__init__()
        self._redis, self._clubs = redis, clubs
        self._primaries, self._clients, self._states = {}, {}, {}

    def wait_for(self, moment):
        """Returns the primary that holds the tournament for which it came."""
        deadline_s = time.monotonic() + 2 * PATIENCE_S
        while time.monotonic() < deadline_s:
            for tournament_id in filter(None, (club.tournament_id for club in self._clubs)):
                if (tournament := self._read(tournament_id)) and moment(self, tournament):
                    return self._primary_of(tournament_id)
            time.sleep(_LOOK_S)
        raise AssertionError(f"gave up waiting to strike {moment.__name__}")

    def while_pairing(self, tournament):
        due = _KEYS.due(partition_of(tournament.id), "round")
        return schedule.is_round_due(tournament, now_ms()) and self._client_for(tournament.id).exists(due)

    def while_games_start(self, tournament):
        return bool(tournament.unstarted_rounds)

    def at_the_last_result(self, tournament):
        """The round's last game has ended, and the tournament does not know yet."""
        if tournament.ends_ms or tournament.unstarted_rounds or len(tournament.in_play) != 1:
            return False
        [game_id] = map(tournament.game_id_of, tournament.in_play.values())
        deadlines = _KEYS.due(partition_of(game_id), "deadline")
        return self._client_for(game_id).zscore(deadlines, game_id) is None

    def before_a_next_game(self, tournament):
        """A match's game has been counted, and its next game has yet to be added."""
        return not tournament.ends_ms and schedule.are_games_due(tournament, now_ms())

    def while_a_next_game_starts(self, tournament):
        return any(tournament.rounds[number - 1].started_boards for number in tournament.unstarted_rounds)

    def _read(self, tournament_id):
        held, key = self._states.get(tournament_id), _KEYS.of(Key.TOURNAMENT, tournament_id)
        if records := self._client_for(tournament_id).lrange(key, held.seq if held else 0, -1):
            held = self._states[tournament_id] = log.replay(records, held)
        return held

    def _primary_of(self, owner):
        if owner not in self._primaries:
            primaries, key = self._redis.primaries(), _KEYS.of(Key.TOURNAMENT, owner)
            self._primaries[owner] = self._redis.primary_of(key) if len(primaries) > 1 else primaries[0]
        return self._primaries[owner]

    def _client_for(self, owner):
        if (primary := self._primary_of(owner)) not in self._clients:
            self._clients[primary] = self.enter_context(primary.client())
        return self._clients[primary]


MOMENTS = (
    Lookout.while_pairing,
    Lookout.while_games_start,
    Lookout.at_the_last_result,
    Lookout.before_a_next_game,
    Lookout.while_a_next_game_starts,
)
