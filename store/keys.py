"""Every key and channel that Arbiter uses in Redis.

A name is `PREFIX{partition}:KIND`, or `PREFIX{partition}:KIND:OWNER`. The partition is a hash tag, so that
a script stays within one Cluster slot. Changes to a key are published on the channel of the same name.
"""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from hashlib import sha256
from zlib import crc32

from redis.crc import key_slot

PARTITIONS = 64
LOBBY = 0  # Seeks, rooms and challenges see few writes, so they share this one partition.
DEFAULT_PREFIX = "arbiter:"


class InBackup(Enum):
    """How a backup and a restore treat a kind of key, or a table."""

    SAVED = auto()
    WITH_PLAYER = auto()  # It is saved at one instant with its player's other keys of this sort.
    ADDED_TO = auto()  # It is saved, and a restore adds it to what Redis already holds.
    REBUILT = auto()  # It is not saved: a restore works it out again, or leaves it empty.
    LEFT_ALONE = auto()  # It belongs to the running processes, so it is neither saved nor replaced.


class Key(StrEnum):
    """The kinds of key. Their names are a stored format."""

    in_backup: InBackup

    def __new__(cls, name: str, in_backup: InBackup) -> "Key":
        kind = str.__new__(cls, name)
        kind._value_, kind.in_backup = name, in_backup
        return kind

    # In the partition of the game that owns it.
    GAME = "game", InBackup.SAVED  # the game's record; with COMMANDS_SUFFIX, its queued commands
    CLEARED = "cleared", InBackup.LEFT_ALONE  # the services that have just cleared the game's deadline
    REVIEW = "review", InBackup.SAVED  # the game's review, done or under way; deleted with the game

    # In the partition of the tournament that owns it.
    TOURNAMENT = "tournament", InBackup.SAVED  # the tournament's log, as a list, until it is archived
    TOURNAMENT_CARD = "tournament-card", InBackup.REBUILT  # its summary for lists, once all its play is over
    TOURNAMENT_RETURNING = "tournament-returning", InBackup.REBUILT  # its log, on the way from the archive
    CLOSED_ENTRANTS = "closed-entrants", InBackup.SAVED  # the closed groups of its entrants and organiser

    # In the partition of the player who owns it.
    TOURNAMENTS = "tournaments", InBackup.REBUILT  # the tournaments that name the player, by age
    ORGANISED = "organised", InBackup.REBUILT  # the unfinished tournaments that the player organises
    PLAYER = "player", InBackup.WITH_PLAYER  # name, token hash, ratings, career and groups
    HISTORY = "history", InBackup.WITH_PLAYER  # the player's games, by age, until they are archived
    PUBLIC_HISTORY = "public-history", InBackup.WITH_PLAYER  # the public games in the player's history
    LIVE = "live", InBackup.WITH_PLAYER  # the player's unsettled games, marked so that each is rated once
    TOKENS = "tokens", InBackup.SAVED  # the hashes of the tokens that the admin issued, by expiry
    CORRECTIONS = "corrections", InBackup.WITH_PLAYER  # merged games that the player's rating leaves out
    BULKS = "bulks", InBackup.SAVED  # the bulk pairings that the player has organised
    PRESENCE = "presence", InBackup.LEFT_ALONE  # which services hold the player, or when the player left
    AWAITED = "awaited", InBackup.REBUILT  # the games that the player must come to, to win them by forfeit
    BAN = "ban", InBackup.SAVED  # the ban's scope, reason and end; it outlives the player's record
    CONDUCT = "conduct", InBackup.WITH_PLAYER  # how the player's latest games ended, and their cool-down
    RESULT_NEWS = "result-news", InBackup.REBUILT  # the player's recent results that they may have missed
    SCREENINGS = "screenings", InBackup.REBUILT  # the engine's findings on the player's games
    # This lists the games that an asker waits to have reviewed. Its owner is a digest of an id or address.
    REVIEWS_ASKED = "reviews-asked", InBackup.SAVED

    # One in each partition.
    DUE = "due", InBackup.SAVED  # due work, for each kind; but see REBUILT_WORK
    OUTBOX = "outbox", InBackup.SAVED  # app events that wait for the database
    LEADERBOARD = "leaderboard", InBackup.REBUILT  # this partition's players, for each speed and group
    MEMBERS = "members", InBackup.REBUILT  # each group's id with the id of each of its players here
    KEPT_GROUPS = "kept-groups", InBackup.SAVED  # the groups of players who deleted themselves, by digest
    PUBLIC_GAMES = "public-games", InBackup.REBUILT  # by age, until they are settled
    ARCHIVED = "archived", InBackup.REBUILT  # a mark for each game that is in the archive
    BANS = "bans", InBackup.SAVED  # the ids of this partition's banned players
    REVOCATIONS = "revocations", InBackup.ADDED_TO  # when each player's JWTs were revoked, by digest of id
    DELETIONS = "deletions", InBackup.ADDED_TO  # when each player was deleted, by a digest of the id
    TERM = "term", InBackup.LEFT_ALONE  # the players that a game service holds, for each term
    CALLERS = "callers", InBackup.LEFT_ALONE  # the players who lately sent HTTP commands, for each term
    BARRIER = "barrier", InBackup.LEFT_ALONE  # a key that is written so that WAIT has a write to confirm
    FORMAT = "format", InBackup.LEFT_ALONE  # the format's number, in the lobby and on each other shard
    IN_USE = "in-use", InBackup.LEFT_ALONE  # a key that a server leaves, so that data loss is noticed
    ASK = "ask", InBackup.LEFT_ALONE  # only a channel: it asks every game service to answer at once

    # In each primary's first partition, or in a Cluster in every partition.
    HEARTBEATS = "pulse", InBackup.LEFT_ALONE  # each game service's last heartbeat, and the outages
    RETURN_QUEUE = "return-queue", InBackup.LEFT_ALONE  # how long players have queued after an outage

    # In the lobby.
    SEEKS = "seeks", InBackup.REBUILT
    BUSY = "busy", InBackup.REBUILT  # each player's one live random game
    STARTS = "starts", InBackup.SAVED  # games that are agreed, and not yet created
    ROOM = "room", InBackup.SAVED  # one room, by its code
    HOSTED = "hosted", InBackup.SAVED  # a player's open rooms
    CHALLENGE = "challenge", InBackup.SAVED
    CHALLENGES_SENT = "challenged-by", InBackup.SAVED  # the pending challenges that a player sent
    CHALLENGES_RECEIVED = "challenged", InBackup.SAVED
    INVITATIONS = "invitations", InBackup.SAVED  # the rooms and challenges that name a player
    LIST_NEWS = "list-news", InBackup.LEFT_ALONE  # only a channel: a public list has changed
    CHALLENGE_NEWS = "challenges", InBackup.LEFT_ALONE  # only a channel, for each player
    BLOCKS = "blocks", InBackup.SAVED  # the players whom a player has blocked
    BLOCKED_BY = "blocked-by", InBackup.SAVED  # the players who have blocked a player
    GROUPS = "groups", InBackup.SAVED  # each group's name and rules, by its id
    ENROLMENT = "enrolment", InBackup.SAVED  # the rows of one list of players that are still to be stored
    REPORT = "report", InBackup.SAVED  # one report, by its id
    REPORTS = "reports", InBackup.SAVED  # lists of reports: all, open, closed, by a player and about one
    REPORTED_CHAT = "reported-chat", InBackup.SAVED  # a copy of the chat that an open report is about
    CASE = "case", InBackup.SAVED  # one case for a moderator, by its id
    CASES = "cases", InBackup.SAVED  # lists of cases: all, open, closed, and about one player
    BANS_ADOPTED = "bans-adopted", InBackup.REBUILT  # set once BANS lists older releases' bans too
    RATINGS_UPGRADED = "ratings-upgraded", InBackup.REBUILT  # the finished upgrades of older ratings
    TOURNAMENT_CODES = "tournament-codes", InBackup.REBUILT  # the id for each code
    TOURNAMENT_LIST = "tournament-list", InBackup.REBUILT  # lists by age: all or public, open or any
    PUZZLES = "puzzles", InBackup.SAVED  # the minted puzzles, by day
    PUZZLE_POSITIONS = "puzzle-positions", InBackup.SAVED  # the positions used, so that none repeats
    ARRANGING_SECRET = "arranging-secret", InBackup.SAVED  # the secret behind arranged games' ids
    BOTS = "bots", InBackup.LEFT_ALONE  # the bots that are online
    PROCESSES = "processes", InBackup.LEFT_ALONE  # the roster
    TURNS_WANTED = "turns-wanted", InBackup.LEFT_ALONE  # set while somebody wants `turn.waiting` events
    WEBHOOKS_WANTED = "webhooks-wanted", InBackup.LEFT_ALONE  # the event types that have a receiver
    FEED_NEWS = "feed-news", InBackup.LEFT_ALONE  # only a channel: the event feed has grown
    ARCHIVE = "archive", InBackup.LEFT_ALONE  # the id of the database that finished games go to
    ERASURES = "erasures", InBackup.LEFT_ALONE  # erasure counts, which say when files need scrubbing
    RETENTION = "retention", InBackup.REBUILT  # the age at which the operator lets games be deleted
    DATA_LOST = "data-lost", InBackup.LEFT_ALONE  # when Redis was found empty, until that is dealt with
    RESTORING = "restoring", InBackup.LEFT_ALONE  # set until a restore has finished


COMMANDS_SUFFIX = ":commands"
REBUILT_WORK = ("deadline", "engine", "presence", "pairing", "archive")


def partition_of(name: str) -> int:
    return crc32(name.encode()) % PARTITIONS


def by_partition(names: Iterable[str]) -> dict[int, list[str]]:
    groups: dict[int, list[str]] = {}
    for name in names:
        groups.setdefault(partition_of(name), []).append(name)
    return groups


def slot_of(partition: int) -> int:
    return key_slot(str(partition).encode())


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self._tags = [f"{prefix}{{{partition}}}:" for partition in range(PARTITIONS)]
        # The prefixes of the keys that a move uses are built here, since formatting an enum's member is slow.
        self._game_tags, self._due_tags = (
            [f"{tag}{kind}:" for tag in self._tags] for kind in (Key.GAME, Key.DUE)
        )

    def at(self, partition: int, name: str) -> str:
        return self._tags[partition] + name

    def of(self, kind: str, owner: str) -> str:
        """Returns the key of this kind for a game, player or tournament, in that owner's partition."""
        return f"{self._tags[partition_of(owner)]}{kind}:{owner}"

    def due(self, partition: int, kind: str) -> str:
        return self._due_tags[partition] + kind

    def game(self, partition: int, game_id: str) -> str:
        return self._game_tags[partition] + game_id

    def lobby(self, name: str) -> str:
        return self._tags[LOBBY] + name


def id_digest_of(player_id: str) -> str:
    """Returns the digest that stands for a player's id in the data that outlives their account."""
    return sha256(player_id.encode()).hexdigest()
