"""Opens Redis and the archive, and builds the parts of the store.

A use case takes the parts that it needs, and never the whole `Store`.
"""

import contextlib
from collections.abc import AsyncIterator, Mapping

from runtime.errors import Unavailable
from runtime.pacing import Pacer
from runtime.tasks import Tasks
from store.app_events.outbox import Outbox
from store.archive import Archive
from store.archiving.archiver import Archiver
from store.archiving.finished import FinishedGames
from store.archiving.game_search import GameSearch
from store.archiving.pruning import Pruning
from store.archiving.retention import Retention
from store.archiving.unarchived import Unarchived
from store.due.workers import DueWorkers
from store.event_feed.feed import EventFeed
from store.event_feed.recall import Recall
from store.event_feed.redactions import Redactions
from store.fair_play.cases import Cases
from store.fair_play.conducts import Conducts
from store.fair_play.screenings import Screenings
from store.fair_play.voidings import Voidings
from store.fleet.clearance import Clearance
from store.fleet.continuity import Continuity
from store.fleet.formats import Formats
from store.fleet.heartbeats import Heartbeats
from store.fleet.presence import Presence
from store.fleet.roster import Roster
from store.games.commit_loop import Games
from store.games.public_games import PublicGames
from store.games.records import GameListener, Records
from store.games.referee import Referee
from store.games.reviews import Reviews
from store.keys import DEFAULT_PREFIX, Keys
from store.lobby.bulks import Bulks
from store.lobby.challenges import Challenges
from store.lobby.invitations import Invitations
from store.lobby.list_news import ListNews
from store.lobby.rooms import Rooms
from store.lobby.seeks import Lobby
from store.players.bans import Bans
from store.players.blocks import Blocks
from store.players.deletions import Deletions
from store.players.enrolments import Enrolments
from store.players.groups import Groups
from store.players.histories import Histories
from store.players.memberships import Memberships
from store.players.merges import Merges
from store.players.named_players import NamedPlayers
from store.players.rating_history import RatingHistory
from store.players.records import Players
from store.players.reports import Reports
from store.players.result_news import ResultNews
from store.players.standings import Standings
from store.players.users import Users
from store.puzzles import Puzzles
from store.sql.address import parse_database_url
from store.tournaments.closed_entrants import ClosedEntrants
from store.tournaments.lists import TournamentLists
from store.tournaments.logs import Tournaments
from store.tournaments.shelf import Shelf
from store.transport.address import parse_address
from store.transport.database import Database
from store.transport.feed import Feed
from store.transport.time import SYNC_INTERVAL_S, TimeBase


class Store:
    def __init__(self, url: str, prefix: str, game_listeners: Mapping[str, GameListener]) -> None:
        self.database = database = Database(parse_address(url), Keys(prefix))
        self.time = time = TimeBase(database)
        self.formats = Formats(database)
        self.roster = Roster(database, time, self.formats)
        self.feed = Feed(database)
        self.heartbeats = Heartbeats(database, self.feed, time)
        self.presence = Presence(database, self.heartbeats, time)
        self.pacer = Pacer()
        self.tasks = Tasks()  # These tasks are stopped before Redis is closed.
        self.archive = archive = Archive(database, time)
        self.continuity = Continuity(database, archive, time)
        self.retention = Retention(database)
        self.records = Records(database, self.pacer, archive, self.roster, game_listeners)
        self.clearance = Clearance(self.heartbeats)
        referee = Referee(self.heartbeats, self.presence, time, self.clearance)
        self.games = Games(self.records, self.heartbeats, referee, time, self.formats)
        self.bans = Bans(database, time)
        self.players = Players(database, time, self.bans)
        self.groups = Groups(database, time, self.tasks)
        self.memberships = Memberships(database, time, self.groups)
        self.enrolments = Enrolments(database, time)
        self.standings = Standings(database, self.formats)
        self.users = Users(database, time, self.standings)
        self.deletions = Deletions(database, time, self.players, self.bans)
        self.blocks = Blocks(database, time)
        self.reports = Reports(database)
        self.merges = Merges(database, time)
        self.histories = Histories(database, time, archive, self.formats)
        self.archiver = Archiver(database, archive, self.histories, time)
        self.finished = FinishedGames(self.games, self.records, self.histories, archive, self.archiver)
        self.game_search = GameSearch(
            self.games, self.histories, archive, Unarchived(database, time), self.memberships
        )
        self.outbox = Outbox(database, time)
        self.event_feed = EventFeed(database, self.feed, archive, time, self.outbox)
        self.redactions = Redactions(database, archive, self.outbox, self.event_feed, time)
        self.recall = Recall(database, time, archive, self.players, self.users, self.deletions, self.bans)
        self.pruning = Pruning(database, archive, self.records, self.histories, self.redactions, self.reports)
        self.list_news = ListNews(database, self.tasks)
        self.public_games = PublicGames(database, self.games, self.list_news)
        self.rating_history = RatingHistory(database, self.histories, archive)
        self.lobby = Lobby(database, time)
        self.invitations = Invitations(database, time)
        self.rooms = Rooms(database, time, self.invitations)
        self.challenges = Challenges(database, time, self.invitations)
        self.bulks = Bulks(database, time)
        self.named_players = NamedPlayers(database, time)
        self.puzzles = Puzzles(database)
        self.reviews = Reviews(database, time)
        self.result_news = ResultNews(database)
        self.conducts = Conducts(database)
        self.screenings = Screenings(database, time)
        self.cases = Cases(database)
        self.voidings = Voidings(database)
        self.tournament_lists = TournamentLists(database, self.list_news)
        self.shelf = Shelf(database, archive, time, self.tournament_lists)
        self.tournaments = Tournaments(database, time, self.formats, self.pacer, self.shelf, self.list_news)
        self.closed_entrants = ClosedEntrants(database, time, self.groups)
        self.due_workers = DueWorkers(database, self.feed, time, self.tasks)

    async def open(self) -> None:
        await self.database.open([self.feed.follow_layout, self.heartbeats.follow_layout])
        # A shard may be down, so these reads may fail. The time is read again by the task below, and the
        # format at each sign-in.
        for read in (self.time.sync, self.formats.read):
            with contextlib.suppress(Unavailable):
                await read()
        await self.heartbeats.start()
        self.tasks.every(SYNC_INTERVAL_S, self.time.sync)

    async def close(self) -> None:
        await self.due_workers.stop()
        for tasks in (self.tasks, self.presence.tasks, self.heartbeats.tasks):
            await tasks.stop()
        await self.feed.close()
        await self.database.close()
        await self.archive.close()


@contextlib.asynccontextmanager
async def open_store(
    url: str,
    prefix: str = DEFAULT_PREFIX,
    database_url: str | None = None,
    *,
    may_migrate: bool = False,
    game_listeners: Mapping[str, GameListener] | None = None,
) -> AsyncIterator[Store]:
    """Opens the store, and closes it afterwards. Raises CannotOpen.

    Opening changes nothing that is stored, except that `may_migrate` lets it make or update the SQL tables.
    """
    address = parse_database_url(database_url) if database_url else None
    store = Store(url, prefix, {} if game_listeners is None else game_listeners)
    try:
        await store.open()
        if address is not None:
            await store.archive.open(address, may_migrate=may_migrate)
        yield store
    finally:
        await store.close()
