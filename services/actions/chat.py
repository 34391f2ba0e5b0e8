"""Who may write in a game's chat, and what the operator does about what was written."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter

import structlog

from games.chat import without_line
from games.errors import Refusal
from games.game import Game
from games.house_rules import HouseRules
from matchmaking.meeting import Meetings
from runtime.errors import Unavailable
from store.app_events.event import AppEvent
from store.app_events.queue import record_event
from store.app_events.types.games import chat_posted_id
from store.app_events.types.safety import ChatDeleted
from store.archiving.finished import FinishedGames
from store.games.commit_loop import Games
from store.keys import partition_of
from store.players.bans import Bans
from store.players.histories import entry_of
from store.players.records import Players
from store.players.reports import Line, Reports, lines_by
from store.scrubbing import note_erasure
from store.transport.database import Database
from store.transport.time import TimeBase

GAMES_A_SEARCH = 200
LOOKUP_PATIENCE_S = 1.0

log = structlog.get_logger()


@dataclass(frozen=True)
class ChatPlace:
    """Where a search of chat continues: below `seq` in this history entry's game, then in older games."""

    entry: str
    seq: int = 0


@dataclass(frozen=True)
class Chatting:
    _database: Database
    _time: TimeBase
    _games: Games
    _players: Players
    _house_rules: HouseRules
    _meetings: Meetings
    _reports: Reports
    _finished: FinishedGames
    _bans: Bans

    async def require_may_chat(self, game: Game, player_id: str) -> None:
        """Raises Refusal if a setting, a ban, a block, a group or a preference forbids it."""
        game.side_of(player_id)
        # The operator's limit also holds for games that began before it was set.
        if "off" in (game.setup.settings.chat, self._house_rules.max_chat):
            raise Refusal("game_without_chat", "This game has no chat.")
        try:
            # The wait is short, since on a socket the player's next move waits behind this lookup.
            async with asyncio.timeout(LOOKUP_PATIENCE_S):
                ban, are_kept_apart, players = await asyncio.gather(
                    self._bans.in_force(player_id),
                    self._meetings.are_kept_apart(
                        game.account_ids,
                        seated_by_admin=game.setup.is_seated_by_admin and game.outcome is None,
                    ),
                    asyncio.gather(*map(self._players.find, game.account_ids)),
                )
        except (Unavailable, TimeoutError):
            if len(self._database.primaries) == 1:
                raise Unavailable("the players' records are out of reach") from None
            # The code `unavailable` would make the client drop a connection that still serves its game.
            raise Refusal(
                "chat_paused", "Chat is paused while part of the server's storage is away."
            ) from None
        if ban is not None and ban.scope != "rated":
            raise ban.refusal()
        unwilling = [player.id for player in players if player and not player.wants_chat]
        forbidden = [player.id for player in players if player and not player.membership.may_chat]
        if player_id in forbidden:
            raise Refusal("group_forbids_chat", "Your group has no chat.")
        if player_id in unwilling:
            raise Refusal("own_chat_off", "You have turned chat off.")
        # These cases get the same words, so that the refusal reveals neither a block nor a group.
        if are_kept_apart or unwilling or forbidden:
            raise Refusal("chat_unavailable", "Chat with this player is not available.")

    async def delete_line(self, game_id: str, seq: int, moderator: str | None = None) -> None:
        """Deletes one line of a game's chat. It is safe to repeat. Raises Refusal."""
        if await self._finished.rewrite(game_id, partial(without_line, seq=seq)):
            log.info("chat_deleted", game_id=game_id, seq=seq)
            await note_erasure(self._database)
        lines = (await self._games.get(game_id)).chat_lines
        posted = next((chat_posted_id(game_id, seq, line.at_ms) for line in lines if line.seq == seq), None)
        event = AppEvent.of(
            ChatDeleted(game_id, seq, moderator),
            self._time.now_ms(),
            identity=[game_id, seq],
            retracts=posted,
        )
        await record_event(self._database, partition_of(game_id), event)

    async def said_by(
        self, player_id: str, after: ChatPlace | None, count: int
    ) -> tuple[list[Line], ChatPlace | None]:
        """Returns the player's lines of chat, and where the search continues, or None if it is complete.

        The newest game comes first, and within each game the newest line.
        """
        found: list[Line] = []
        searched = 0
        async for entry, lines in self._lines_by_game(player_id, after):
            for line in reversed(lines):
                if after is None or (entry, line.seq) < (after.entry, after.seq):
                    if len(found) == count:
                        return found, ChatPlace(entry, line.seq + 1)
                    found.append(line)
            if (searched := searched + 1) == GAMES_A_SEARCH:
                return found, ChatPlace(entry)
        return found, None

    async def _lines_by_game(
        self, player_id: str, after: ChatPlace | None
    ) -> AsyncIterator[tuple[str, list[Line]]]:
        """Yields each game's history entry with the player's lines in that game.

        The only lines that remain of a deleted player are those that open reports have kept.
        """
        if await self._players.find(player_id) is not None:
            # A longer string sorts after the entry, so adding a character includes the entry's own game.
            async for game in self._finished.of_player(player_id, after.entry + "0" if after else None):
                yield entry_of(game), lines_by(player_id, game)
            return
        reports = await self._reports.all_naming("about", player_id)
        kept = {line for report in reports for line in await self._reports.chat_of(report)}
        for entry, lines in groupby(sorted(kept, reverse=True), attrgetter("game_entry")):
            if after is None or entry <= after.entry:
                yield entry, sorted(lines)
