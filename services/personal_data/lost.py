"""Players whose record was lost with Redis's data, but whose games, tournaments or events are in SQL."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from games.emails import NAMELESS
from games.view_types import GameView
from games.views import game_view
from services.personal_data.games import PlayersGames
from services.players.tokens import is_player_id
from store.app_events.outbox import Outbox
from store.archive import Archive
from store.archive_values import Search
from store.archiving.finished import FinishedGames
from store.event_feed.feed import EventFeed
from store.games.commit_loop import Games
from store.keys import partition_of
from store.players.deletions import Deletions
from store.players.histories import Histories
from store.players.records import Player, Players
from store.tournaments.lists import TournamentLists
from store.transport.time import TimeBase


@dataclass(frozen=True)
class LostPlayers:
    _time: TimeBase
    _archive: Archive
    _games: Games
    _players: Players
    _deletions: Deletions
    _histories: Histories
    _finished: FinishedGames
    _outbox: Outbox
    _event_feed: EventFeed
    _tournament_lists: TournamentLists
    _players_games: PlayersGames

    async def find_lost(self, player_id: str) -> Player | None:
        """Returns what is still known of a player who has no record and is not being erased.

        Returns None for any other player, and if nothing that is stored names this one.
        """
        if not is_player_id(player_id) or await self._players.find(player_id) is not None:
            return None
        if await self._is_being_erased(player_id) or await self._archive.tables_in_use() is None:
            return None
        for row in await self._archive.search(Search(player_id=player_id), None, 1):
            # The row may be an older copy of a game in Redis, from which the player has been erased.
            game = await self._games.find(row.id)
            for seat in (game or row.summary).setup.seats:
                if seat.id == player_id and seat.is_account:
                    return Player(player_id, seat.name)
        lists = self._tournament_lists
        first_event = await anext(self._event_feed.naming(player_id), None)
        if first_event is not None or await lists.count(lists.of_player(player_id)):
            return Player(player_id, NAMELESS)
        return None

    async def export_games(self, player: Player) -> AsyncIterator[GameView]:
        """Returns the games in the player's history, and then any that only the archive knows.

        The latter are from before Redis lost its data, so a record that was made since does not list them.
        """
        listed = await self._players_games.export(player)
        # Once any game of a player's has been handed over to the archive, their history is read from there,
        # and so is complete.
        if (await self._histories.handovers(player.id)).count or await self._archive.tables_in_use() is None:
            return listed

        async def with_unlisted() -> AsyncIterator[GameView]:
            listed_ids = set()
            async for view in listed:
                listed_ids.add(view.id)
                yield view
            async for game in self._finished.search(Search(player_id=player.id)):
                if game.id not in listed_ids and game.find_side(player.id) is not None:
                    yield game_view(game, self._time.now_ms(), player.id)

        return with_unlisted()

    async def _is_being_erased(self, player_id: str) -> bool:
        """The tombstone is read first, since it is removed only after the erasure of events is filed."""
        if await self._deletions.is_unfinished(player_id):
            return True
        return player_id in await self._outbox.forgettings([partition_of(player_id)])
