"""Players whose record went with Redis's data, while the database still holds their games, tournaments and events."""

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
    _players: Players
    _deletions: Deletions
    _histories: Histories
    _finished: FinishedGames
    _outbox: Outbox
    _event_feed: EventFeed
    _tournament_lists: TournamentLists
    _players_games: PlayersGames

    async def find_lost(self, player_id: str) -> Player | None:
        """What is known of a player who has no record and is not being erased. None if nothing stored names them."""
        if not is_player_id(player_id) or await self._players.find(player_id) is not None:
            return None
        if await self._is_being_erased(player_id) or await self._archive.tables_in_use() is None:
            return None
        for row in await self._archive.search(Search(player_id=player_id), None, 1):
            for seat in row.summary.setup.seats:
                if seat.id == player_id and seat.is_account:
                    return Player(player_id, seat.name)
        lists = self._tournament_lists
        first_event = await anext(self._event_feed.naming(player_id), None)
        if first_event is not None or await lists.count(lists.of_player(player_id)):
            return Player(player_id, NAMELESS)
        return None

    async def export_games(self, player: Player) -> AsyncIterator[GameView]:
        """Their listed games, and then those from before a loss, of which a new record of theirs knows nothing."""
        listed = await self._players_games.export(player)
        # The list of a player who has handed any game over is read from the archive, and so is whole.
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
        """The tombstone is read first, since it goes only after the work on their events is filed."""
        if await self._deletions.is_unfinished(player_id):
            return True
        return player_id in await self._outbox.forgettings([partition_of(player_id)])
