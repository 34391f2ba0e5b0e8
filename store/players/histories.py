"""A player's two lists of games: the history of those not yet archived, and those not yet settled."""

import asyncio
from dataclasses import dataclass

import msgspec

from games.deadlines import minds_absence, unseen_opponent_id
from games.entries import Setup
from games.game import Game
from games.policy import policy_of
from store.archive import Archive
from store.archive_values import ArchivedGame
from store.fleet.formats import Formats, Newest
from store.fleet.presence import REQUEST_PATIENCE_MS
from store.keys import Key, partition_of
from store.players.records import Player, PlayerNotice, digest_of, parse_player
from store.transport.database import Database
from store.transport.link import Argument, Reply
from store.transport.replies import hash_fields
from store.transport.scripts import Script
from store.transport.time import TimeBase

HANDOVER_FIELDS = ("handovers", "archived_ms")  # These are fields of a player's record.
_TIME_DIGITS = 11
_FEW_GAMES = 3
# This value marks a live game that ignores its players' presence. The Lua scripts use it too.
BY_DAYS = b"days"
_ENTER, _DISCOUNT = Script("enter"), Script("discount")
_HAND_OVER = Script("hand_over", durable=False)


@dataclass(frozen=True)
class Handovers:
    """How often games have been handed over from a player's history in Redis to the archive."""

    count: int = 0
    newest_ms: int = 0  # No game that began later than this has left the history.


def entry_of(game: Game) -> str:
    """Returns the game's entry in a history. Entries sort by age, and serve as cursors in lists of games."""
    return entry_at(game.setup.created_ms, game.id)


def entry_at(created_ms: int, game_id: str) -> str:
    return f"{created_ms:0{_TIME_DIGITS}x}{game_id}"


def place_of(entry: str) -> tuple[int, str]:
    """Returns when an entry's game began, and the game's id."""
    return int(entry[:_TIME_DIGITS], 16), game_id_in(entry)


def game_id_in(entry: str) -> str:
    return entry[_TIME_DIGITS:]


def histories_of(setup: Setup) -> tuple[Key, ...]:
    """The kinds of key in which each of a game's players has its entry."""
    return (Key.HISTORY, Key.PUBLIC_HISTORY) if setup.settings.visibility == "public" else (Key.HISTORY,)


def newest_entries(key: str, before: str | None, count: int) -> tuple[Argument, ...]:
    """The command that reads a page of a sorted set of entries."""
    return "ZRANGE", key, f"({before}" if before else "+", "-", "BYLEX", "REV", "LIMIT", 0, count


class Histories:
    def __init__(self, database: Database, time: TimeBase, archive: Archive, formats: Formats) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._archive, self._formats = archive, formats

    async def enter(self, player_id: str, game: Game) -> Player | None:
        """Adds the game to the player's lists once, tells their connections, and returns the player."""
        reply = await self._enter(player_id, game, b"")
        # A count of handovers in place of the record means that the game may have left the history for the
        # archive. Entering such a game again would have it rated twice.
        while isinstance(reply, bytes):
            location = await self._archive.locate(game.id)
            if location.mark is not None or not location.is_in_redis:
                return parse_player(player_id, await self._call(player_id, "HGETALL"))
            reply = await self._enter(player_id, game, reply)
        return parse_player(player_id, reply)

    async def hand_over(self, game: ArchivedGame) -> None:
        """Takes a game out of its players' histories. The game must already be marked as archived."""
        arguments = entry_at(game.created_ms, game.id), game.created_ms
        await asyncio.gather(
            *(
                self._database.run(
                    partition_of(player_id),
                    _HAND_OVER,
                    [
                        self._keys.of(kind, player_id)
                        for kind in (Key.PLAYER, Key.HISTORY, Key.PUBLIC_HISTORY)
                    ],
                    *arguments,
                )
                for player_id in game.account_ids
            )
        )

    async def handovers(self, player_id: str) -> Handovers:
        return Handovers(
            *(int(number or 0) for number in await self._call(player_id, "HMGET", *HANDOVER_FIELDS))
        )

    async def has_played(self, player_id: str) -> bool:
        return await self.oldest(player_id) is not None or (await self.handovers(player_id)).count > 0

    async def _enter(self, player_id: str, game: Game, handovers_seen: bytes) -> list[bytes] | bytes:
        partition, now_ms = partition_of(player_id), self._time.now_ms()
        kinds = (Key.PLAYER, Key.LIVE, Key.PRESENCE, Key.AWAITED, *histories_of(game.setup))
        keys = [self._keys.of(kind, player_id) for kind in kinds]
        must_come = unseen_opponent_id(game) == player_id and self._formats.allows(Newest.DOUBLE_FORFEITS)
        plays_white = game.setup.seats[0].id == player_id
        reply: list[bytes] | bytes = await self._database.run(
            partition,
            _ENTER,
            [self._keys.due(partition, "presence"), *keys],
            player_id,
            game.id,
            entry_of(game),
            msgspec.msgpack.encode(PlayerNotice("game_started", game.id)),
            (1 if plays_white else -1) if policy_of(game.setup).from_the_lobby else 0,
            now_ms + REQUEST_PATIENCE_MS if minds_absence(game) else "",
            now_ms,
            BY_DAYS if policy_of(game.setup).by_days else b"",
            game.setup.created_ms,
            handovers_seen,
            int(must_come),
        )
        return reply

    async def discount(self, player_id: str, game: Game) -> None:
        """Stops counting the player's colour in a random game that ended unplayed. It is safe to repeat.

        It also notes the opponent, so that the two are not paired again at once.
        """
        await self.enter(player_id, game)  # The game's announcement, which enters it, may still be to come.
        keys, side = (
            [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.LIVE)],
            game.side_of(player_id),
        )
        arguments = (game.id, 1 if side else -1, digest_of(game.setup.seats[1 - side].id), game.at_ms)
        await self._database.run(partition_of(player_id), _DISCOUNT, keys, *arguments)

    async def live(self, player_id: str) -> list[str]:
        """Returns the ids of the player's live games, and of finished games that are not yet settled."""
        found = await self._database.call(
            partition_of(player_id), "HKEYS", self._keys.of(Key.LIVE, player_id)
        )
        return [game_id.decode() for game_id in found]

    async def live_by_minutes(self, player_id: str) -> list[str]:
        """Returns the ids of the player's live games, but not games of days. No game is read."""
        flat = await self._database.call(
            partition_of(player_id), "HGETALL", self._keys.of(Key.LIVE, player_id)
        )
        return [game_id for game_id, mark in hash_fields(flat).items() if mark != BY_DAYS]

    async def leave(self, player_id: str, game_id: str) -> None:
        partition = partition_of(player_id)
        await asyncio.gather(
            self._database.call(partition, "SREM", self._keys.of(Key.AWAITED, player_id), game_id),
            self._database.call(partition, "HDEL", self._keys.of(Key.LIVE, player_id), game_id, durable=True),
        )

    async def since(self, player_id: str, instant_ms: int) -> list[str]:
        """Returns the ids of the player's last few games, up to the first one older than the instant."""
        game_ids = []
        for created_ms, game_id in map(place_of, await self.page(player_id, None, _FEW_GAMES)):
            game_ids.append(game_id)
            if created_ms < instant_ms:
                break
        return game_ids

    async def page(
        self, player_id: str, before: str | None, count: int, *, public_only: bool = False
    ) -> list[str]:
        """Returns a page of the entries in the player's history, newest first."""
        key = self._keys.of(Key.PUBLIC_HISTORY if public_only else Key.HISTORY, player_id)
        command = newest_entries(key, before, count)
        return [entry.decode() for entry in await self._database.call(partition_of(player_id), *command)]

    async def oldest(self, player_id: str) -> str | None:
        found = await self._database.call(
            partition_of(player_id), "ZRANGE", self._keys.of(Key.HISTORY, player_id), 0, 0
        )
        return found[0].decode() if found else None

    async def forget(self, player_id: str, entry: str) -> None:
        # The full history comes last, so that after a crash its entry shows that the work is unfinished.
        for kind in (Key.PUBLIC_HISTORY, Key.HISTORY):
            await self._database.call(partition_of(player_id), "ZREM", self._keys.of(kind, player_id), entry)

    def _call(self, player_id: str, verb: str, *fields: str) -> Reply:
        return self._database.call(
            partition_of(player_id), verb, self._keys.of(Key.PLAYER, player_id), *fields
        )
