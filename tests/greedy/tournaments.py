"""The largest tournaments, for a greedy organiser. Their boards have results, and no stored games."""

import functools
import random
import secrets
import time

from msgspec.structs import replace

from games.entries import Seat
from store.store import open_store
from tests.tournaments.hall import Hall
from tournaments import log, organising

# Each stops between two rounds, and waits for its organiser.
_EVENTS = [
    ("knockout", 256, 7, {"third_place": True}),
    ("swiss", 500, 3, {"team_boards": 4, "team_size": 5}),
    ("swiss", 500, 2, {}),
]


class _RecordingHall(Hall):
    def __init__(self, *arguments, **choices):
        self.entries = []
        super().__init__(*arguments, **choices)

    def store(self, entries):
        self.entries += entries
        return super().store(entries)


@functools.cache
def _played():
    halls, chance = [], random.Random(1)
    for system, players, rounds, choices in _EVENTS:
        halls.append(hall := _RecordingHall(system, players, start=False, pause_ms=None, **choices))
        hall.now_ms = round(time.time() * 1000)
        hall.do(organising.start)
        for number in range(1, rounds + 1):
            hall.do(organising.call_round, number)
            while boards := hall.pair():
                for board in (board for board in boards if board.is_in_play):
                    hall.end(board, chance.choice([0, 1, "draw"]))
    return halls


async def plant_tournaments(redis_url, organiser_id):
    """Stores them as if they had been played, which would take minutes. Returns their ids."""
    ids = []
    async with open_store(redis_url) as store:
        for hall in _played():
            ids.append(secrets.token_hex(4))
            created = replace(
                hall.tournament.created, at_ms=hall.now_ms, id=ids[-1], organiser=Seat(organiser_id, "Greedy")
            )
            # The whole log is stored at once, since the director would pair a round of one that is half there.
            records = log.records_of([created, *hall.entries])
            assert await store.tournaments._append(created.id, 0, 0, records, wakes_director=True)
    return ids
