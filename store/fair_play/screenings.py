"""The screenings that wait, as due work, and the latest that was done of each subject."""

from typing import Literal, NamedTuple, get_args

import msgspec
from msgspec import Struct

from clocks.time_control import DAY_MS
from fair_play.evidence import JudgedGame
from store.due.filing import file_once
from store.keys import Key, partition_of
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

# The kinds of work, most urgent first: for a moderator, for an organiser, and after a cheap signal.
ScreeningKind = Literal["screen_asked", "screen_event", "screen_routine"]
SCREENING_KINDS: tuple[ScreeningKind, ...] = get_args(ScreeningKind)

_KEPT_MS = 90 * DAY_MS  # after the player's last screening
_SAVE = Script("save_screening")


class Subject(NamedTuple):
    """Whose games are screened: their latest, or with `tournament_id` their latest in that tournament."""

    player_id: str
    tournament_id: str = ""

    def __str__(self) -> str:
        return f"{self.tournament_id} {self.player_id}"

    @classmethod
    def parse(cls, text: str) -> "Subject":
        tournament_id, _, player_id = text.partition(" ")
        return cls(player_id, tournament_id)


class Screening(Struct, frozen=True, array_like=True):
    """What one engine found in a subject's games. A stored format."""

    engine: str
    done_ms: int
    games: tuple[JudgedGame, ...]


_decode = msgspec.msgpack.Decoder(Screening).decode


class Screenings:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    async def ask(self, kind: ScreeningKind, subject: Subject, place: int = 0) -> None:
        """Files the work, unless it waits already. Of those filed together, the lowest `place` comes first."""
        due_ms = self._time.now_ms() + place
        await file_once(self._database, partition_of(subject.player_id), kind, str(subject), due_ms)

    async def is_waiting(self, kind: ScreeningKind, subject: Subject) -> bool:
        partition = partition_of(subject.player_id)
        return (
            await self._database.call(partition, "ZSCORE", self._keys.due(partition, kind), str(subject))
            is not None
        )

    async def find(self, subject: Subject) -> Screening | None:
        key = self._keys.of(Key.SCREENINGS, subject.player_id)
        raw = await self._database.call(partition_of(subject.player_id), "HGET", key, subject.tournament_id)
        return None if raw is None else _decode(raw)

    async def save(self, subject: Subject, screening: Screening) -> None:
        keys = [self._keys.of(kind, subject.player_id) for kind in (Key.SCREENINGS, Key.PLAYER)]
        arguments = (subject.tournament_id, msgspec.msgpack.encode(screening), _KEPT_MS)
        await self._database.run(partition_of(subject.player_id), _SAVE, keys, *arguments)
