"""Writes a backup into the stores, where services may be running, and files the work that completes it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from clocks import Outage
from games import credits, due, log
from games.deadlines import minds_absence
from games.due import Kind
from games.game import Game
from games.policy import policy_of
from runtime.errors import Unavailable
from store.backup.archived import RowRestore, is_row
from store.backup.event_feed import clear_feed, is_of_feed, restore_feed
from store.backup.file import BackupError, BackupFile, Item
from store.backup.keyspace import Keyspace, is_data, kind_of, shows_use
from store.backup.lasting import LastingActs
from store.backup.outline import game_id_of, may_follow, outline_of
from store.fleet.formats import FORMAT
from store.fleet.presence import REQUEST_PATIENCE_MS
from store.fleet.roster import UPGRADE_PATIENCE_MS
from store.keys import COMMANDS_SUFFIX, LOBBY, InBackup, Key, partition_of
from store.players.histories import entry_of
from store.players.records import Player, parse_player
from store.record_format import parse_record, record_of
from store.scrubbing import note_erasure
from store.store import Store

_ITEMS_AT_ONCE = 200
_VALUES_AT_ONCE = 20_000
_CLEARING_PASSES = 3  # Running services may write keys that an earlier pass has already cleared.
_ADDED_TO = {kind for kind in Key if kind.in_backup is InBackup.ADDED_TO}


class Restore:
    def __init__(self, store: Store, backup: BackupFile) -> None:
        self._store, self._database, self._keyspace = store, store.database, Keyspace(store.database)
        self._backup, self._header = backup, backup.header
        self._services = {
            partition: service for service in self._header.services for partition in service.partitions
        }
        # For each game, this lists the players who have it among their live games.
        self._listed_by: defaultdict[str, list[str]] = defaultdict(list)
        # Due work is written last, since a running worker would drop what it cannot find yet.
        self._work: list[Item] = []
        self._rows = RowRestore(store)
        self._lasting = LastingActs(store)
        self._recent_rows: list[Item] = []

    async def run(self, *, overwrite: bool, on_written: Callable[[list[Item]], None]) -> None:
        """Restores the backup. Raises BackupError, or Unavailable if nothing has been touched yet."""
        if self._header.data_format > FORMAT:
            raise BackupError(f"the backup needs Arbiter {self._header.release} or newer: upgrade")
        if not overwrite and await self._is_in_use():
            raise BackupError(
                "Redis already holds players or games. To delete them and restore, pass --overwrite"
            )
        needed = self._header.data_format
        if needed == FORMAT and await self._store.formats.is_held():
            raise BackupError(
                f"the backup is in format {needed}, and an older one is held: run `arbiter upgrade` first"
            )
        await self._rows.begin(overwrite=overwrite)
        await self._store.roster.leave_older_formats(needed)
        if await self._store.roster.raise_format(needed, UPGRADE_PATIENCE_MS) < needed:
            raise BackupError(
                f"the backup is in format {needed}, which a running process of an older release cannot read:"
                " stop or upgrade that first"
            )
        await self._lasting.read()
        await self._keyspace.write(Item(LOBBY, Key.RESTORING, "string", [b"1"]))
        try:
            await self._replace_all(on_written)
        except Unavailable as error:
            raise BackupError(f"it stopped part way ({error}). Run it again with --overwrite") from None

    async def _replace_all(self, on_written: Callable[[list[Item]], None]) -> None:
        await self._clear()
        await self._rows.clear()
        await clear_feed(self._store)
        for batch in _batches(self._backup.items()):
            await self._write(batch)
            on_written(batch)
        await self._write_recent_rows()
        await self._rows.finish()
        await self._lasting.revoke_again()
        # The games that are still listed here are not in the backup, because they had expired.
        for game_id, player_ids in self._listed_by.items():
            for player_id in player_ids:
                await self._store.histories.leave(player_id, game_id)
        await self._record_outage()
        for batch in _batches(self._work):
            await asyncio.gather(*(self._keyspace.write(item, merge=True) for item in batch))
        await note_erasure(self._database)  # Redis's file still holds all that the restore has replaced.
        await self._confirm()

    async def _is_in_use(self) -> bool:
        async for places in self._keyspace.scan():
            if any(shows_use(name) for _, name in places):
                return True
        return False

    async def _clear(self) -> None:
        for _ in range(_CLEARING_PASSES):
            async for places in self._keyspace.scan():
                await self._keyspace.remove(
                    place for place in places if is_data(place[1]) and kind_of(place[1]) not in _ADDED_TO
                )

    async def _write(self, batch: list[Item]) -> None:
        """Writes a batch. A game is written after its queued commands and its players, as in the file."""
        await restore_feed(self._store, [item for item in batch if is_of_feed(item)])
        batch = [item for item in batch if not is_of_feed(item)]
        rows, batch = [item for item in batch if is_row(item)], [item for item in batch if not is_row(item)]
        await asyncio.gather(*(self._write_key(item) for item in batch if not game_id_of(item.name)))
        await asyncio.gather(*(self._write_game(item) for item in batch if game_id_of(item.name)))
        await self._rows.write([item for item in rows if not self._sets_aside(item)])

    def _sets_aside(self, row: Item) -> bool:
        """Keeps a row for `_write_recent_rows` if its game may be missing from a player's saved record.

        That happens when the player was read before the game was counted. Returns whether it kept the row.
        """
        outline = outline_of(row.values[0])
        if outline.setup.id in self._listed_by or may_follow(outline.changed_ms, self._header.started_ms):
            self._recent_rows.append(row)
            return True
        return False

    async def _write_recent_rows(self) -> None:
        """Writes the rows that were set aside. Call it once every player has been written.

        All these games are entered in the histories before any is handed over, since a handover would make an
        older game look as if it had been counted.
        """
        to_settle = set()
        for row in self._recent_rows:
            game = log.restore(*parse_record(row.values[0]))
            await self._forget_deleted(game, listed_by := self._listed_by.pop(game.id, []))
            if await self._conclude(game, is_listed=bool(listed_by)):
                to_settle.add(game.id)
        for batch in _batches(self._recent_rows):
            await self._rows.write(batch, to_settle)

    async def _write_key(self, item: Item) -> None:
        kind, _, owner = item.name.partition(":")
        if kind == Key.DUE:
            self._work.append(item)
            return
        if kind in _ADDED_TO:
            await self._keyspace.write(self._lasting.without_older(item), merge=True)
            return
        if kind == Key.TOKENS and self._lasting.holds_back(owner, item):
            return
        await self._keyspace.write(self._lasting.with_revocation(owner, item) if kind == Key.PLAYER else item)
        if kind == Key.PLAYER:
            player = parse_player(owner, item.values)
            if player is None or await self._lasting.delete_again(player):
                self._file("erase", owner)
            else:
                await self._store.players.rank(player)
                await self._list_in_groups(player)
        elif kind == Key.GROUPS:
            await self._store.groups.announce()
        elif kind == Key.LIVE:
            for game_id in item.values[::2]:
                self._listed_by[game_id.decode()].append(owner)
        elif kind == Key.GAME and owner.endswith(COMMANDS_SUFFIX):
            self._file("commands", owner.removesuffix(COMMANDS_SUFFIX))
        elif kind == Key.TOURNAMENT:
            await self._store.tournament_lists.file_for_players(item.values)
            self._file("tournament", owner)
        elif item.name == Key.STARTS:
            for game_id in item.values[::2]:
                self._file("start", game_id.decode(), partition=LOBBY)

    async def _list_in_groups(self, player: Player) -> None:
        if player.membership.groups:
            await self._store.groups.announce()  # The groups themselves may come later in the file.
            await self._store.memberships.list_again(player.id, player.membership)
            self._file("regroup", player.id)  # One of their groups may have changed during the backup.

    async def _write_game(self, item: Item) -> None:
        record = item.values[0]
        outline = outline_of(record)
        listed_by = self._listed_by.pop(outline.setup.id, [])
        if outline.settled and self._store.archive.name is not None:
            self._file("archive", outline.setup.id)
        if outline.settled and not listed_by and not may_follow(outline.changed_ms, self._header.started_ms):
            await self._keyspace.write(item)
            return
        game = self._with_outages_credited(log.restore(*parse_record(record)))
        await self._keyspace.write(replace(item, values=[record_of(game)]))
        await self._forget_deleted(game, listed_by)
        if game.outcome is None:
            await self._resume(game)
        else:
            await self._conclude(game, is_listed=bool(listed_by))

    async def _forget_deleted(self, game: Game, listed_by: list[str]) -> None:
        # These players were deleted during the backup.
        for player_id in set(listed_by) - set(game.account_ids):
            await self._store.histories.leave(player_id, game.id)
            await self._store.histories.forget(player_id, entry_of(game))

    def _with_outages_credited(self, game: Game) -> Game:
        """Credits the time since the backup before the game is written, so that no service flags it."""
        now_ms = max(self._store.time.now_ms(), game.at_ms)
        steps = credits.pending(game, self._outages(partition_of(game.id), now_ms), now_ms)
        return steps[-1].after if steps else game

    def _outages(self, partition: int, now_ms: int) -> list[Outage]:
        service = self._services[partition]
        return [*service.outages, Outage(service.until_ms, max(now_ms, service.until_ms))]

    async def _resume(self, game: Game) -> None:
        await self._store.public_games.enter(game)
        for kind, subject, due_ms in due.work_caused(None, game, notice_turns=False):
            if kind != "webhook":  # The webhooks that were still to be sent are in the backup.
                self._file(kind, subject, due_ms)
        for player_id in game.account_ids:
            if await self._store.histories.enter(player_id, game) is None:
                # This player registered during the backup, and comes later in the file.
                self._file("announce", game.id)
            if policy_of(game.setup).from_the_lobby:
                await self._database.call(
                    LOBBY, "HSET", self._database.keys.lobby(Key.BUSY), player_id, game.id
                )
            if minds_absence(game):
                self._file("presence", player_id, self._store.time.now_ms() + REQUEST_PATIENCE_MS)

    async def _conclude(self, game: Game, *, is_listed: bool) -> bool:
        """Returns whether the game is still to be settled, for one of its players at least."""
        new_to = await self._players_who_lack(game)
        for player_id in new_to:
            await self._store.histories.enter(player_id, game)
        if needs_settling := bool(not game.settled or is_listed or new_to or game.corrections):
            self._file("settle", game.id, game.at_ms)
        if game.rematch_offer is not None:
            for player_id in game.account_ids:
                await self._store.players.note_rematch_offer(player_id, game.id)
        return needs_settling

    async def _players_who_lack(self, game: Game) -> list[str]:
        """Returns the game's players whose history neither holds the game nor has handed it over."""
        lacking = []
        for player_id in game.account_ids:
            history = self._database.keys.of(Key.HISTORY, player_id)
            is_held = await self._database.call(partition_of(player_id), "ZSCORE", history, entry_of(game))
            if (
                not is_held
                and game.setup.created_ms > (await self._store.histories.handovers(player_id)).newest_ms
            ):
                lacking.append(player_id)
        return lacking

    def _file(
        self, kind: Kind, subject: str, due_ms: int | None = None, partition: int | None = None
    ) -> None:
        values = [subject.encode(), b"%d" % (due_ms or self._store.time.now_ms())]
        home = partition_of(subject) if partition is None else partition
        self._work.append(Item(home, f"{Key.DUE}:{kind}", "zset", values))

    async def _record_outage(self) -> None:
        """Records the time since the backup as an outage.

        If no game service is running, the first heartbeat adds the time from now on as a second outage.
        """
        for beats in list(self._store.heartbeats.logs.values()):
            home, now_ms = beats.partitions[0], self._store.time.now_ms()
            spans = b"".join(b"%d-%d " % (span.start_ms, span.end_ms) for span in self._outages(home, now_ms))
            values = [b"last", b"%d" % now_ms, b"outages", spans]
            await self._keyspace.write(Item(home, Key.HEARTBEATS, "hash", values), merge=True)

    async def _confirm(self) -> None:
        """Waits for each primary's replica, where there is one, and then marks the restore as finished."""
        for primary in list(self._database.primaries.values()):
            await self._database.call(primary.partitions[0], "PING", durable=True)
        await self._store.continuity.accept()
        await self._database.call(LOBBY, "DEL", self._database.keys.lobby(Key.RESTORING), durable=True)


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    values = 0
    for item in items:
        batch.append(item)
        values += len(item.values)
        if len(batch) == _ITEMS_AT_ONCE or values >= _VALUES_AT_ONCE:
            yield batch
            batch, values = [], 0
    yield batch
