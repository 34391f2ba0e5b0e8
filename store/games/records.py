"""Games in Redis: reading and writing them, with the cache that saves a read."""

import asyncio
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

import msgspec
from msgspec import Struct
from prometheus_client import Counter

from games import commands, due, log
from games.errors import Grounds, NoSuchGame, Refusal
from games.game import Game, Step
from games.policy import policy_of
from runtime.errors import Unavailable
from runtime.pacing import Pacer, Share
from store.archive import Archive
from store.fleet.roster import Roster
from store.games.cache import GameCache
from store.games.tally import count_step
from store.keys import COMMANDS_SUFFIX, Key, partition_of
from store.record_format import parse_record, record_of, version_of
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script

_LIVE_CACHE_BYTES = 20_000 * 16_000  # This is room for 20,000 live games of the usual length.
_FINISHED_CACHE_BYTES = 48_000_000
_ENTRIES_READ_ALONG = 8
# Due work announces a game after this time, in case the process that created it has died.
ANNOUNCE_FALLBACK_MS = 2_000

CONFLICTS = Counter("arbiter_commit_conflicts_total", "Commits that found the game changed, and began again")
_COMMIT, _CREATE, _ENQUEUE, _REWRITE = (Script(name) for name in ("commit", "create", "enqueue", "rewrite"))
_LOAD, _LOAD_DURABLY = Script("load", durable=False), Script("load")
_VERSIONS = Script("versions", durable=False)
_FILE_TURN, _RELEASE = Script("file_turn"), Script("release", durable=False)


class Queued(Struct, frozen=True, array_like=True):
    """A command that waits for the matchmaker. This is a stored format."""

    id: bytes
    at_ms: int
    command: commands.Queueable


class CommandResult(Struct, frozen=True, array_like=True):
    """What became of a queued command."""

    id: bytes
    code: str | None = None
    detail: str = ""
    grounds: Grounds | None = None

    @classmethod
    def of(cls, command_id: bytes, refusal: Refusal | None) -> "CommandResult":
        return cls(command_id, refusal.code, refusal.detail, refusal.grounds) if refusal else cls(command_id)


class Notice(Struct, frozen=True, array_like=True, gc=False):
    """The message that a commit publishes on its game's channel."""

    origin: bytes
    previous_version: bytes
    count: int
    entries: bytes
    answer: CommandResult | None


class GameListener(Protocol):
    """Follows one game in this process.

    The listener is told of this process's own commits directly, and skips their echo from pub/sub.
    """

    def on_commit(self, steps: Sequence[Step], answer: CommandResult | None) -> None: ...

    def resync(self) -> None:
        """Reads the game again. It is called when a commit has failed, but may have been stored."""

    def is_watched_by(self, player_id: str) -> bool:
        """Returns whether this process is sending the game to the player, and counts them as present."""

    def serves_both_players(self) -> bool:
        """Returns whether both players watch the game in this process.

        If they do, their moves are published only when another process listens too.
        """


_encode = msgspec.msgpack.Encoder().encode
_decode_queued = msgspec.msgpack.Decoder(Queued).decode
_decode_notice = msgspec.msgpack.Decoder(Notice).decode


class Records:
    def __init__(
        self,
        database: Database,
        pacer: Pacer,
        archive: Archive,
        roster: Roster,
        listeners: Mapping[str, GameListener],
    ) -> None:
        """`listeners` is keyed by game id. A game service passes the channels of `services/live/hub.py`."""
        self._database, self._keys, self._pacer = database, database.keys, pacer
        self._archive, self._roster, self._listeners = archive, roster, listeners
        # The two caches are separate, so that reading old games never evicts a live game.
        self._live, self._finished = GameCache(_LIVE_CACHE_BYTES), GameCache(_FINISHED_CACHE_BYTES)
        self._half_replayed: dict[str, Game] = {}
        self._origin = secrets.token_bytes(8)

    def cached(self, game_id: str) -> Game | None:
        """Returns a live game from the cache. Redis may hold a newer version."""
        return self._live.get(game_id)

    def last_seen(self, game_id: str) -> Game | None:
        """Returns a live or finished game from the cache. Redis may hold a newer version."""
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
        """Decodes a published notice. Returns None if this process published it."""
        notice = _decode_notice(payload)
        return None if notice.origin == self._origin else notice

    async def load(self, game_id: str, *, durable: bool = False) -> tuple[Game, list[Queued]]:
        """Returns the game and its queued commands. `durable` also makes sure that a replica has them."""
        script = _LOAD_DURABLY if durable else _LOAD
        record, waiting, known = None, [], self.last_seen(game_id)
        if game_id.isascii() and game_id.isalnum():  # Any other id could spell the name of another key.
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
        """Returns the game in a record from Redis or the archive, and caches it.

        Its scoresheet is brought up to date, so that the game is cheap to read at any length.
        """
        game = known = known or self.last_seen(game_id)
        if game is None or not record.startswith(version_of(game)):
            game = await self._pacer.run(self._replay(game_id, record, known), Share("replays", game_id))
        if game.seq - game.scoresheet.seq > log.MOST_UNREAD_ENTRIES:
            await self._pacer.run(_fill_scoresheet(game), Share("replays", game_id))
        latest = self.last_seen(game_id)
        # A newer version that was committed meanwhile must keep its place in the cache.
        if latest is None or latest is known or latest.seq <= game.seq:
            self.remember(game)
        return game

    async def _replay(self, game_id: str, record: bytes, game: Game | None) -> Game:
        """Replays a log, in slices if it is long.

        Callers who want the same game at once share the work: each continues from the furthest state so far.
        """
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
        """Stores a new game. Returns False if its id is taken."""
        partition = partition_of(game.id)
        work = due.work_caused(None, game, notice_turns=self._roster.are_turns_wanted)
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
        """Stores the steps if the game is unchanged and `head` is its first queued command.

        Returns whether they were stored. Without a `head`, a live game must have no queued command, while a
        finished game may have some. With an `answer`, the `head` is removed from the queue.
        """
        game_id, partition = game.setup.id, partition_of(game.setup.id)
        after = steps[-1].after if steps else game
        expected, entries = version_of(game), b"".join([step.encoded for step in steps])
        listener, notice_turns = self._listeners.get(game_id), self._roster.are_turns_wanted
        is_watching = notice_turns and listener is not None and listener.is_watched_by(after.seat_to_move.id)
        work = due.work_caused(game, after, notice_turns=notice_turns, is_turn_watched=is_watching)
        keys, filings = self._filings(partition, work + due.events_caused(steps))
        may_skip_echo = answer is None and listener is not None and listener.serves_both_players()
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
                b"1" if may_skip_echo else b"0",
                *filings,
            )
        except BaseException:
            if listener := self._listeners.get(game_id):
                listener.resync()
            raise
        if not stored:
            CONFLICTS.inc()
            await self._archive.bring_back(game)
            return False
        self.remember(after)
        # A first watcher may have come while the script ran, so the listener is looked up again.
        if listener := self._listeners.get(game_id):
            listener.on_commit(steps, answer)
        for step in steps:
            count_step(step)
        return True

    async def file_turn_notice(self, game: Game, now_ms: int) -> None:
        """Files `turn.waiting` for the player to move, who has gone, unless this turn has had one."""
        if self._roster.are_turns_wanted and due.awaits_a_person(game):
            partition, due_ms = partition_of(game.id), max(now_ms, due.turn_notice_ms(game))
            keys = [self._keys.due(partition, "turn")]
            await self._database.run(partition, _FILE_TURN, keys, due.turn_subject(game.id), due_ms, now_ms)

    def withdraw_turn_notice(self, game: Game) -> None:
        """Withdraws the notice that another process has filed for this turn, and waits for nothing."""
        if self._roster.are_turns_wanted and not policy_of(game.setup).by_days:
            partition, filed_for_ms = partition_of(game.id), due.turn_notice_ms(game)
            keys = [self._keys.due(partition, "turn")]
            # The script compares the due time, so a late call cannot withdraw the next turn's notice.
            self._database.run(
                partition, _RELEASE, keys, due.turn_subject(game.id), filed_for_ms, ""
            ).cancel()

    async def enqueue(self, game_id: str, queued: Queued) -> None:
        partition = partition_of(game_id)
        marks, due_commands = self._keys.at(partition, Key.ARCHIVED), self._keys.due(partition, "commands")
        keys = [*self._keys_of(partition, game_id), marks, due_commands]
        if not await self._database.run(partition, _ENQUEUE, keys, game_id, _encode(queued), queued.at_ms):
            raise Unavailable(f"too many commands are waiting in game {game_id}: is a matchmaker running?")

    async def rewrite(self, game: Game, rewritten: Game) -> bool:
        """Replaces a game's record, compressing it if the game is over. Returns False if `game` is stale."""
        changed = rewritten.log != game.log
        # This notice follows on from no version of the game, which makes the watchers read the game again.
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
