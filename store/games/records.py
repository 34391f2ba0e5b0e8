"""Games in Redis: reading and writing them, with the cache that saves a read."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec import Struct
from prometheus_client import Counter

from games import commands, due, log
from games.errors import NoSuchGame
from games.game import Game, Step
from runtime.pacing import Pacer, Share
from store.errors import Unavailable
from store.games.cache import GameCache
from store.games.tally import count_step
from store.keys import COMMANDS_SUFFIX, Key, partition_of
from store.record_format import parse_record, record_of, version_of
from store.sql.archive import Archive
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script
from store.transport.time import TimeBase

CACHED_GAMES = 20_000  # live ones, of the usual length
_LIVE_CACHE_BYTES = CACHED_GAMES * 16_000
_FINISHED_CACHE_BYTES = 48_000_000
_ENTRIES_READ_ALONG = 8
ANNOUNCE_FALLBACK_MS = 2_000  # whoever creates a game announces it; this is for when they die first

CONFLICTS = Counter("arbiter_commit_conflicts_total", "Commits that found the game changed, and began again")
_COMMIT, _CREATE, _ENQUEUE, _REWRITE = (Script(name) for name in ("commit", "create", "enqueue", "rewrite"))
_LOAD, _LOAD_DURABLY = Script("load", durable=False), Script("load")
_VERSIONS = Script("versions", durable=False)


class Queued(Struct, frozen=True, array_like=True):
    """A command that waits for the matchmaker. A stored format."""

    id: bytes
    at_ms: int
    command: commands.Queueable


class CommandResult(Struct, frozen=True, array_like=True):
    """What became of a queued command."""

    id: bytes
    code: str | None = None
    detail: str = ""


class Notice(Struct, frozen=True, array_like=True, gc=False):
    """What a commit publishes."""

    origin: bytes
    previous_version: bytes
    count: int
    entries: bytes
    answer: CommandResult | None


CommitListener = Callable[[str, Sequence[Step], CommandResult | None], None]

_encode = msgspec.msgpack.Encoder().encode
_decode_queued = msgspec.msgpack.Decoder(Queued).decode
_decode_notice = msgspec.msgpack.Decoder(Notice).decode


class Records:
    def __init__(
        self, database: Database, pacer: Pacer | None = None, archive: Archive | None = None
    ) -> None:
        self.notice_turns = False
        self.turn_kind: due.Kind = "webhook"  # until format 3, since an older release knows no other
        # A process is told of its own commits directly, and skips their echo.
        self.on_commit: CommitListener = lambda game_id, steps, answer: None
        # Called when a commit failed in a way that leaves open whether it was stored.
        self.on_doubt: Callable[[str], None] = lambda game_id: None
        # Whether this process listens to a game, and has both its players. Their moves then need no echo.
        self.serves_both_players: Callable[[str], bool] = lambda game_id: False
        self._database, self._keys = database, database.keys
        self._pacer = pacer or Pacer()
        self._archive = archive or Archive(database, TimeBase(database))
        # Apart, so that no amount of reading old games costs a live game its place.
        self._live, self._finished = GameCache(_LIVE_CACHE_BYTES), GameCache(_FINISHED_CACHE_BYTES)
        self._half_replayed: dict[str, Game] = {}
        self._origin = secrets.token_bytes(8)

    def cached(self, game_id: str) -> Game | None:
        """A live game as it was last seen. Only Redis knows whether it still is so."""
        return self._live.get(game_id)

    def last_seen(self, game_id: str) -> Game | None:
        """Likewise, live or finished."""
        return self._live.get(game_id) or self._finished.get(game_id)

    def remember(self, game: Game) -> None:
        if game.outcome is None:
            self._live.put(game)
        else:
            self._live.drop(game.setup.id)
            self._finished.put(game)
        if game.seq - game.scoresheet.seq > log.MOST_UNREAD_ENTRIES:
            log.read_on(game, _ENTRIES_READ_ALONG)

    def channel_of(self, game_id: str) -> str:
        return self._keys.of(Key.GAME, game_id)

    def read_notice(self, payload: bytes) -> Notice | None:
        """None for this process's own."""
        notice = _decode_notice(payload)
        return None if notice.origin == self._origin else notice

    async def load(self, game_id: str, *, durable: bool = False) -> tuple[Game, list[Queued]]:
        """The game and its waiting commands. `durable` also makes sure that a replica has them."""
        script = _LOAD_DURABLY if durable else _LOAD
        record, waiting, known = None, [], self.last_seen(game_id)
        if game_id.isascii() and game_id.isalnum():  # other text could spell the name of another key
            partition = partition_of(game_id)
            keys = [*self._keys_of(partition, game_id), self._keys.at(partition, Key.ARCHIVED)]
            held = version_of(known) if known else b""
            record, waiting, mark = await self._database.run(partition, script, keys, held, game_id)
            if mark is not None:
                record = held if mark == held else (await self._archive.get(game_id, mark)).record
        if record is None:
            self._live.drop(game_id)
            raise NoSuchGame(game_id)
        return await self.restore(game_id, record, known), [_decode_queued(raw) for raw in waiting]

    async def restore(self, game_id: str, record: bytes, known: Game | None = None) -> Game:
        """The game in a record, wherever that was stored. It is cached, and cheap to read at any length."""
        game = known = known or self.last_seen(game_id)
        if game is None or not record.startswith(version_of(game)):
            game = await self._pacer.run(self._replay(game_id, record, known), Share("replays", game_id))
        if game.seq - game.scoresheet.seq > log.MOST_UNREAD_ENTRIES:
            await self._pacer.run(_fill_scoresheet(game), Share("replays", game_id))
        latest = self.last_seen(game_id)
        if latest is None or latest is known or latest.seq <= game.seq:  # or else a commit has come between
            self.remember(game)
        return game

    async def _replay(self, game_id: str, record: bytes, game: Game | None) -> Game:
        """A long log is replayed in slices. All who want it meanwhile go on from where the furthest has got."""
        stored, seq = parse_record(record)
        try:
            while True:
                others = (game, self._half_replayed.get(game_id), self.last_seen(game_id))
                starts = [other for other in others if other and stored.startswith(other.log)]
                game = max(starts, key=lambda start: start.seq, default=None)
                if seq <= log.MOST_UNREAD_ENTRIES or (game and seq - game.seq <= _ENTRIES_READ_ALONG):
                    return log.restore(stored, seq, game)
                game = self._half_replayed[game_id] = log.restore_slice(stored, seq, game)
                await asyncio.sleep(0)
        finally:
            self._half_replayed.pop(game_id, None)

    async def stored_versions(self, partition: int, game_ids: Iterable[str]) -> list[bytes]:
        game_ids = list(game_ids)
        keys = [
            self._keys.at(partition, Key.ARCHIVED),
            *(self._keys.game(partition, one) for one in game_ids),
        ]
        versions: list[bytes] = await self._database.run(partition, _VERSIONS, keys, *game_ids)
        return versions

    async def create(self, game: Game) -> bool:
        """False if the id is taken."""
        partition = partition_of(game.id)
        work = due.work_caused(None, game, notice_turns=self.notice_turns, turn_kind=self.turn_kind)
        keys, filings = self._filings(
            partition, [*work, due.event_of(game), ("announce", game.id, game.at_ms + ANNOUNCE_FALLBACK_MS)]
        )
        keys = [self.channel_of(game.id), self._keys.at(partition, Key.ARCHIVED), *keys]
        created = await self._database.run(
            partition, _CREATE, keys, game.id, record_of(game), game.at_ms, *filings
        )
        if created:
            self.remember(game)
        return bool(created)

    async def append(
        self,
        game: Game,
        steps: Sequence[Step],
        head: Queued | None = None,
        answer: CommandResult | None = None,
    ) -> bool:
        """Stores the steps, if the game is unchanged and `head` is its first waiting command.

        With an answer, that command is removed. A finished game's commits may pass waiting commands.
        """
        game_id, partition = game.setup.id, partition_of(game.setup.id)
        after = steps[-1].after if steps else game
        expected, entries = version_of(game), b"".join([step.encoded for step in steps])
        work = due.work_caused(game, after, notice_turns=self.notice_turns, turn_kind=self.turn_kind)
        keys, filings = self._filings(partition, work + due.events_caused(steps))
        try:
            stored = await self._database.run(
                partition,
                _COMMIT,
                self._keys_of(partition, game_id) + keys,
                expected,
                version_of(after),
                entries,
                _encode(Notice(self._origin, expected, len(steps), entries, answer)),
                head.id if head else b"" if game.outcome is None else b"any",
                b"pop" if answer else b"",
                after.at_ms,
                b"1" if answer is None and self.serves_both_players(game_id) else b"0",
                *filings,
            )
        except BaseException:
            self.on_doubt(game_id)
            raise
        if not stored:
            CONFLICTS.inc()
            await self._archive.bring_back(game)
            return False
        self.remember(after)
        self.on_commit(game_id, steps, answer)
        for step in steps:
            count_step(step)
        return True

    async def enqueue(self, game_id: str, queued: Queued) -> None:
        partition = partition_of(game_id)
        marks, due_commands = self._keys.at(partition, Key.ARCHIVED), self._keys.due(partition, "commands")
        keys = [*self._keys_of(partition, game_id), marks, due_commands]
        if not await self._database.run(partition, _ENQUEUE, keys, game_id, _encode(queued), queued.at_ms):
            raise Unavailable(f"too many commands are waiting in game {game_id}: is a matchmaker running?")

    async def rewrite(self, game: Game, rewritten: Game) -> bool:
        """Replaces a record whole, which compresses a finished game."""
        changed = rewritten.log != game.log
        # This notice continues no version of the game, so its watchers read it again.
        notice = _encode(Notice(b"", b"", 0, b"", None)) if changed else b""
        arguments = (version_of(game), record_of(rewritten), notice)
        keys = [self.channel_of(game.id)]
        if not (stored := await self._database.run(partition_of(game.id), _REWRITE, keys, *arguments)):
            await self._archive.bring_back(game)
        return bool(stored)

    def _keys_of(self, partition: int, game_id: str) -> list[str]:
        key = self._keys.game(partition, game_id)
        return [key, key + COMMANDS_SUFFIX]

    def _filings(
        self, partition: int, work: Sequence[tuple[str, str, int | None]]
    ) -> tuple[list[str], list[Argument]]:
        keys: list[str] = []
        arguments: list[Argument] = []
        for kind, subject, due_ms in work:
            keys.append(self._keys.due(partition, kind))
            arguments += (subject, b"" if due_ms is None else due_ms)
        return keys, arguments


async def _fill_scoresheet(game: Game) -> None:
    while game.seq - game.scoresheet.seq > log.MOST_UNREAD_ENTRIES:
        log.read_on(game, log.ENTRIES_A_SLICE)
        await asyncio.sleep(0)
