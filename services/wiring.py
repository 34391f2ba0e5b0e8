"""Builds the use cases that routes, roles and commands share, and gives each the parts that it needs."""

from games.house_rules import HouseRules
from matchmaking.announcer import Announcer
from matchmaking.bulks import BulkPairing
from matchmaking.challenges import Challenging
from matchmaking.director.boards import Boards
from matchmaking.director.entrants import Entrants
from matchmaking.director.results import Results
from matchmaking.meeting import Meetings
from matchmaking.offers import Offers
from matchmaking.pairer import Pairer
from matchmaking.partings import Partings
from matchmaking.rooms import Hosting
from matchmaking.seeks import Seeks
from matchmaking.start import Starter
from matchmaking.withdrawals import Withdrawals
from services.actions.accounts import Accounts
from services.actions.arranging import Arranging
from services.actions.bans import Banning
from services.actions.blocks import Blocking
from services.actions.chat import Chatting
from services.actions.old_games import OldGames
from services.actions.registering import Registering
from services.actions.reports import Reporting
from services.actions.rulings import Rulings
from services.actions.status import StatusCheck
from services.actions.tournaments import Organising
from services.actions.users import AppUsers
from services.fair_play.casework import Casework
from services.fair_play.live_positions import LivePositions
from services.fair_play.stewarding import Stewarding
from services.fair_play.voiding import GameVoiding
from services.personal_data.erasure import Erasure
from services.personal_data.events import PlayersEvents
from services.personal_data.fair_play import PlayersFairPlay
from services.personal_data.games import PlayersGames
from services.personal_data.holdings import all_holdings
from services.personal_data.invitations import PlayersInvitations
from services.personal_data.lost import LostPlayers
from services.personal_data.merging import Merging
from services.personal_data.record import PlayersRecord
from services.personal_data.standing import PlayersStanding
from services.personal_data.tournaments import PlayersTournaments
from services.players.grouping import Grouping
from services.players.lost_groups import LostGroups
from services.players.rating_upgrade import RatingUpgrade
from services.players.ratings import Ratings
from services.players.replays import Replays
from services.roles.scorekeeper import Scorekeeper
from services.roles.timekeeper import Timekeeper
from services.tournaments.keeping import TournamentKeeping
from services.webhooks.forgetting import Forgetting
from services.webhooks.turns import Turns
from store.store import Store

_WITHOUT_OPTIONS = HouseRules()  # Commands use the default rules, since they lack the server's options.


class Actions:
    def __init__(self, store: Store, house_rules: HouseRules = _WITHOUT_OPTIONS) -> None:
        database, time, games, players = store.database, store.time, store.games, store.players
        archive, records, histories, finished = store.archive, store.records, store.histories, store.finished
        lobby, tournaments, blocks, reports = store.lobby, store.tournaments, store.blocks, store.reports
        deletions, merges, groups, memberships = (
            store.deletions,
            store.merges,
            store.groups,
            store.memberships,
        )

        self.house_rules = house_rules
        self.meetings = meetings = Meetings(players, memberships, blocks)
        self.announcer = Announcer(
            time, archive, records, games, players, deletions, histories, store.public_games, lobby
        )
        self.starter = Starter(database, time, records, games, lobby, house_rules, meetings, self.announcer)
        self.bulk_pairing = BulkPairing(time, meetings, store.bulks, house_rules, self.starter)
        self.challenging = Challenging(time, archive, meetings, store.challenges, house_rules, self.starter)
        self.hosting = Hosting(time, meetings, store.rooms, house_rules, self.starter)
        self.seeks = Seeks(
            time, players, store.bans, store.conducts, histories, lobby, house_rules, self.starter
        )
        self.withdrawals = Withdrawals(store.rooms, store.challenges, self.bulk_pairing)
        self.boards = Boards(
            database,
            time,
            store.pacer,
            games,
            histories,
            lobby,
            meetings,
            tournaments,
            house_rules,
            self.starter,
        )
        self.results = Results(database, time, store.heartbeats, records, games, tournaments, self.boards)
        self.entrants = Entrants(time, groups, memberships, tournaments, store.closed_entrants)
        partings = Partings(
            games, groups, lobby, store.challenges, meetings, self.announcer, self.withdrawals
        )

        self.grouping = Grouping(
            time,
            store.formats,
            store.pacer,
            players,
            groups,
            memberships,
            store.tournament_lists,
            store.closed_entrants,
            partings,
        )
        self.lost_groups = LostGroups(store.continuity, groups, store.recall)
        self.accounts = Accounts(players, store.users, self.seeks)
        self.arranging = Arranging(
            database, store.formats, games, players, histories, house_rules, self.starter
        )
        self.players_tournaments = PlayersTournaments(
            players,
            finished,
            store.redactions,
            store.shelf,
            tournaments,
            store.tournament_lists,
            memberships,
            store.closed_entrants,
        )
        self.replays = Replays(time, archive, games, store.standings, store.archiver, finished)
        self.ratings = Ratings(
            time, store.formats, players, store.standings, merges, histories, finished, self.replays
        )
        self.players_games = PlayersGames(
            time,
            records,
            games,
            players,
            memberships,
            reports,
            merges,
            histories,
            finished,
            lobby,
            self.seeks,
            self.players_tournaments,
            self.ratings,
        )
        self.banning = Banning(
            time,
            store.formats,
            players,
            store.tasks,
            store.bans,
            self.seeks,
            self.withdrawals,
            self.players_games,
        )
        self.blocking = Blocking(players, blocks, self.withdrawals)
        self.chatting = Chatting(
            database, time, games, players, house_rules, meetings, reports, finished, store.bans
        )
        self.tournament_keeping = TournamentKeeping(
            time,
            archive,
            store.redactions,
            store.pruning,
            store.shelf,
            store.tournament_lists,
            store.closed_entrants,
        )
        self.old_games = OldGames(store.pruning, tournaments, self.tournament_keeping)
        self.reporting = Reporting(database, time, games, players, deletions, reports, store.screenings)
        self.casework = Casework(database, time, players, deletions, store.cases)
        self.game_voiding = GameVoiding(time, store.formats, store.pacer, games, finished, store.voidings)
        self.live_positions = LivePositions(records, games, histories)
        self.rulings = Rulings(time, store.formats, store.heartbeats, games)
        self.status_check = StatusCheck(
            database,
            time,
            store.formats,
            store.roster,
            store.heartbeats,
            archive,
            store.continuity,
            store.retention,
            store.outbox,
        )
        self.organising = Organising(
            time,
            games,
            players,
            store.result_news,
            tournaments,
            store.tournament_lists,
            store.outbox,
            house_rules,
            meetings,
            self.results,
            self.entrants,
            self.players_tournaments,
        )
        self.players_standing = PlayersStanding(
            players, deletions, blocks, reports, store.bans, groups, self.grouping
        )
        self.players_invitations = PlayersInvitations(
            store.bulks,
            store.invitations,
            self.bulk_pairing,
            self.challenging,
            self.hosting,
            self.seeks,
            self.withdrawals,
        )
        self.players_record = PlayersRecord(
            time, store.presence, players, merges, store.named_players, self.ratings
        )
        self.lost_players = LostPlayers(
            time,
            archive,
            games,
            players,
            deletions,
            histories,
            finished,
            store.outbox,
            store.event_feed,
            store.tournament_lists,
            self.players_games,
        )
        self.players_events = PlayersEvents(archive, store.outbox, store.event_feed)
        self.holdings = all_holdings(
            self.players_standing,
            PlayersFairPlay(store.conducts, store.cases),
            self.players_invitations,
            self.players_record,
            self.players_games,
            self.lost_players,
            self.players_tournaments,
            self.players_events,
        )
        self.erasure = Erasure(database, time, archive, players, deletions, histories, self.holdings)
        self.registering = Registering(
            store.formats,
            store.pacer,
            players,
            store.users,
            groups,
            store.enrolments,
            self.grouping,
            deletions,
        )
        self.app_users = AppUsers(
            time, players, store.users, deletions, self.holdings, self.seeks, self.erasure, self.lost_players
        )
        self.merging = Merging(time, games, players, merges, self.players_games, self.holdings, self.erasure)

        # Only the background roles use these.
        self.offers = Offers(
            games, players, meetings, histories, lobby, house_rules, self.starter, self.seeks
        )
        self.pairer = Pairer(time, store.heartbeats, memberships, blocks, lobby, self.starter)
        self.timekeeper = Timekeeper(
            time, store.heartbeats, store.presence, store.pacer, records, games, histories
        )
        self.scorekeeper = Scorekeeper(
            time,
            store.presence,
            games,
            players,
            store.result_news,
            histories,
            finished,
            store.public_games,
            lobby,
            self.seeks,
            self.ratings,
            Stewarding(store.formats, store.conducts, store.screenings, self.casework),
        )
        self.rating_upgrade = RatingUpgrade(database, store.formats, players, store.standings, self.replays)
        self.turns = Turns(database, time, store.presence, games, players)
        self.forgetting = Forgetting(
            database, time, archive, store.outbox, store.event_feed, store.redactions
        )
