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
LOBBY = 0  # seeks, rooms and who is busy see few writes, so they share one partition
DEFAULT_PREFIX = "arbiter:"


class InBackup(Enum):
    """How a backup and a restore treat a kind of key, or a table."""

    SAVED = auto()
    WITH_PLAYER = auto()  # saved at one instant with the other such keys of its player
    ADDED_TO = auto()  # saved, but a restore keeps what is there too
    REBUILT = auto()  # not saved: a restore works it out again, or leaves it empty
    LEFT_ALONE = auto()  # it belongs to the running processes, so it is neither saved nor replaced


class Key(StrEnum):
    """The kinds of key. Their names are a stored format."""

    in_backup: InBackup

    def __new__(cls, name: str, in_backup: InBackup) -> "Key":
        kind = str.__new__(cls, name)
        kind._value_, kind.in_backup = name, in_backup
        return kind

    # In the partition of the game that owns it.
    GAME = "game", InBackup.SAVED  # its record; with COMMANDS_SUFFIX, what waits for the matchmaker
    CLEARED = "cleared", InBackup.LEFT_ALONE  # for a few seconds: which services hold no move for it
    REVIEW = "review", InBackup.SAVED  # its review, done or under way; it goes with the game

    # In the partition of the tournament that owns it.
    TOURNAMENT = "tournament", InBackup.SAVED  # its log, as a list, until it is archived
    TOURNAMENT_CARD = "tournament-card", InBackup.REBUILT  # what lists show of it, while it is at rest
    TOURNAMENT_RETURNING = "tournament-returning", InBackup.REBUILT  # its log, on the way from the archive

    # In the partition of the player who owns it.
    TOURNAMENTS = "tournaments", InBackup.REBUILT  # those that name them, by age
    ORGANISED = "organised", InBackup.REBUILT  # those of theirs that are not over
    PLAYER = "player", InBackup.WITH_PLAYER  # name, token hash, ratings and career
    HISTORY = "history", InBackup.WITH_PLAYER  # their games, by age, until they are archived
    PUBLIC_HISTORY = "public-history", InBackup.WITH_PLAYER  # those of them that anybody may list
    LIVE = "live", InBackup.WITH_PLAYER  # their games that are not yet settled, each rated at most once
    TOKENS = "tokens", InBackup.SAVED  # the hashes of those that the admin has issued, by their expiry
    CORRECTIONS = "corrections", InBackup.WITH_PLAYER  # games from a merge that are no part of their rating
    BULKS = "bulks", InBackup.SAVED  # the bulk pairings that they have organised
    PRESENCE = "presence", InBackup.LEFT_ALONE  # which services hold them, or when they left
    BAN = "ban", InBackup.SAVED  # its scope, reason and end; it outlives the player's record
    REVIEWS_ASKED = "reviews-asked", InBackup.SAVED  # games they wait for; by a digest of an id or address

    # One in each partition.
    DUE = "due", InBackup.SAVED  # due work, for each kind; but see REBUILT_WORK
    OUTBOX = "outbox", InBackup.SAVED  # app events that wait for the database
    LEADERBOARD = "leaderboard", InBackup.REBUILT  # this partition's players, for each speed
    PUBLIC_GAMES = "public-games", InBackup.REBUILT  # by age, until they are settled
    ARCHIVED = "archived", InBackup.REBUILT  # a mark for each game that is in the archive
    BANS = "bans", InBackup.SAVED  # the ids of this partition's banned players
    REVOCATIONS = "revocations", InBackup.ADDED_TO  # when, by a digest of the id; it outlives the record
    DELETIONS = "deletions", InBackup.ADDED_TO  # when each player was deleted, by a digest of the id
    TERM = "term", InBackup.LEFT_ALONE  # the players that a game service holds, for each term
    CALLERS = "callers", InBackup.LEFT_ALONE  # those who lately sent it a command over HTTP, for each term
    BARRIER = "barrier", InBackup.LEFT_ALONE  # written so that WAIT has a write to confirm
    FORMAT = "format", InBackup.LEFT_ALONE  # the stored format's number: the lobby's, and copies on a Cluster
    IN_USE = "in-use", InBackup.LEFT_ALONE  # left by a server, so that a loss of data is noticed
    ASK = "ask", InBackup.LEFT_ALONE  # only a channel: it asks every game service to answer at once

    # In each primary's first partition. In a Cluster, from format 3, in every partition.
    HEARTBEATS = "pulse", InBackup.LEFT_ALONE  # each game service's last heartbeat, and the outages

    # In the lobby.
    SEEKS = "seeks", InBackup.REBUILT
    BUSY = "busy", InBackup.REBUILT  # each player's one live random game
    STARTS = "starts", InBackup.SAVED  # games that are agreed, and not yet created
    ROOM = "room", InBackup.SAVED  # by its code
    HOSTED = "hosted", InBackup.SAVED  # a player's open rooms
    CHALLENGE = "challenge", InBackup.SAVED
    CHALLENGES_SENT = "challenged-by", InBackup.SAVED  # a player's pending ones
    CHALLENGES_RECEIVED = "challenged", InBackup.SAVED
    INVITATIONS = "invitations", InBackup.SAVED  # the rooms and challenges that name a player
    CHALLENGE_NEWS = "challenges", InBackup.LEFT_ALONE  # only a channel, for each player
    BLOCKS = "blocks", InBackup.SAVED  # those whom a player has blocked
    BLOCKED_BY = "blocked-by", InBackup.SAVED  # those who have blocked a player
    REPORT = "report", InBackup.SAVED  # by its id
    REPORTS = "reports", InBackup.SAVED  # lists of them: all, open, closed, by a player and about one
    REPORTED_CHAT = "reported-chat", InBackup.SAVED  # a copy of the chat that an open report is about
    BANS_ADOPTED = "bans-adopted", InBackup.REBUILT  # set once BANS lists those that older releases made
    RATINGS_UPGRADED = "ratings-upgraded", InBackup.REBUILT  # how far older releases' ratings are up to date
    TOURNAMENT_CODES = "tournament-codes", InBackup.REBUILT  # the id for each code
    TOURNAMENT_LIST = "tournament-list", InBackup.REBUILT  # by age: all or the public ones, open or any
    PUZZLES = "puzzles", InBackup.SAVED  # the minted ones, by day
    PUZZLE_POSITIONS = "puzzle-positions", InBackup.SAVED  # so that none is set twice
    ARRANGING_SECRET = "arranging-secret", InBackup.SAVED  # keys the ids of the admin's games
    BOTS = "bots", InBackup.LEFT_ALONE  # those that are online
    PROCESSES = "processes", InBackup.LEFT_ALONE  # the roster
    TURNS_WANTED = "turns-wanted", InBackup.LEFT_ALONE  # set while somebody wants `turn.waiting` events
    WEBHOOKS_WANTED = "webhooks-wanted", InBackup.LEFT_ALONE  # their types, while somebody has a receiver
    FEED_NEWS = "feed-news", InBackup.LEFT_ALONE  # only a channel: the event feed has grown
    ARCHIVE = "archive", InBackup.LEFT_ALONE  # the id of the database that finished games go to
    ERASURES = "erasures", InBackup.LEFT_ALONE  # counts that tell when the stores' files are to be rewritten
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
        # Ready-made for the keys of a move, since formatting an enum's member is slow.
        self._game_tags, self._due_tags = (
            [f"{tag}{kind}:" for tag in self._tags] for kind in (Key.GAME, Key.DUE)
        )

    def at(self, partition: int, name: str) -> str:
        return self._tags[partition] + name

    def of(self, kind: str, owner: str) -> str:
        """A key in the partition of the game or player that it belongs to."""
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
