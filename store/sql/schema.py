"""The tables as they are today. docs/archive.md describes them, and `migrations` makes them.

A game's `record` is the truth. Every other column, and its rows in `ratings`, follow from it (`rows.py`).
"""

from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    literal_column,
    select,
    text,
)

from store.keys import InBackup

_EPOCH, _MILLISECOND = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)


class Instant(TypeDecorator[int]):
    """A timestamp in the database, in UTC, and milliseconds since 1970 here."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MILLISECOND

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value.replace(tzinfo=UTC) - _EPOCH) // _MILLISECOND


# Ids are compared byte by byte, as in Redis, because a player's list of games is merged from both stores.
Id = Text().with_variant(Text(collation="C"), "postgresql")

# This is a literal, not a parameter, since a partial index is used only for the exact condition in it.
IS_PUBLIC = literal_column("visibility", Text) == literal_column("'public'", Text)

metadata = MetaData()

# Each table says how a backup and a restore treat it, as each kind of key does.
_SAVED, _REBUILT, _LEFT_ALONE = (
    {"in_backup": how} for how in (InBackup.SAVED, InBackup.REBUILT, InBackup.LEFT_ALONE)
)

# Redis knows its database by this table's one row.
archive = Table("archive", metadata, Column("id", Text, primary_key=True), info=_LEFT_ALONE)

games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    Column("mode", Text, nullable=False),
    Column("variant", Text, nullable=False),
    Column("speed", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("time_control", Text),
    Column("initial_ms", BigInteger),
    Column("increment_ms", BigInteger),
    Column("white_id", Id),
    Column("white_name", Text, nullable=False),
    Column("white_kind", Text, nullable=False),
    Column("white_rating", Integer),
    Column("white_rating_change", Integer),
    Column("black_id", Id),
    Column("black_name", Text, nullable=False),
    Column("black_kind", Text, nullable=False),
    Column("black_rating", Integer),
    Column("black_rating_change", Integer),
    Column("result", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("plies", Integer, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("finished_at", Instant, nullable=False),
    Column("expires_at", Instant),
    Column("rematch_of", Id),
    Column("tournament_id", Id),
    # The revision rises with each write, so that a late write can be refused.
    Column("revision", BigInteger, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Column("visibility", Text, nullable=False, server_default="unlisted"),
    # Each search reads one of these in its own order, so a page costs the same however many games there are.
    Index("games_by_age", "created_at", "id"),
    Index("games_by_mode", "mode", "created_at", "id"),
    Index("games_by_white", "white_id", "created_at", "id"),
    Index("games_by_black", "black_id", "created_at", "id"),
    Index("games_by_white_and_mode", "white_id", "mode", "created_at", "id"),
    Index("games_by_black_and_mode", "black_id", "mode", "created_at", "id"),
    *(
        Index(
            f"public_games_by_{color}",
            f"{color}_id",
            "created_at",
            "id",
            sqlite_where=IS_PUBLIC,
            postgresql_where=IS_PUBLIC,
        )
        for color in ("white", "black")
    ),
    Index(
        "games_by_tournament",
        "tournament_id",
        "created_at",
        "id",
        sqlite_where=text("tournament_id IS NOT NULL"),
        postgresql_where=text("tournament_id IS NOT NULL"),
    ),
    Index("games_by_end", "finished_at"),
    Index(
        "games_by_expiry",
        "expires_at",
        sqlite_where=text("expires_at IS NOT NULL"),
        postgresql_where=text("expires_at IS NOT NULL"),
    ),
    info=_SAVED,
)

ratings = Table(
    "ratings",
    metadata,
    Column("game_id", Id, primary_key=True),
    Column("player_id", Id, primary_key=True),
    Column("speed", Text, nullable=False),
    Column("rated_at", Instant, nullable=False),
    Column("rating", Integer, nullable=False),  # after the game
    Column("change", Integer, nullable=False),
    Index("ratings_by_player", "player_id", "speed", "rated_at", "game_id"),
    sqlite_with_rowid=False,
    info=_REBUILT,
)

# The feed. Whoever adds events first locks this one row, so they are committed in the order of their positions.
feed = Table(
    "feed",
    metadata,
    Column("last_position", BigInteger, nullable=False),
    Column("expired_position", BigInteger, nullable=False),  # where the newest deleted event was
    Column("last_checksum", BigInteger, nullable=False, server_default="0"),
    Column("expired_checksum", BigInteger, nullable=False, server_default="0"),
    info=_SAVED,
)

events = Table(
    "events",
    metadata,
    Column("position", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    Column("id", Id, nullable=False),
    Column("event", Text, nullable=False),  # JSON: an `AppEvent`
    # The checksum covers the ids of all events so far: see `Cursor`.
    Column("checksum", BigInteger, nullable=False, server_default="0"),
    Column("added_at", Instant),
    Index("events_by_id", "id", unique=True),
    info=_SAVED,
)

# The events that an erasure must rewrite, by a digest of the player, game or tournament that each tells of.
event_players = Table(
    "event_players",
    metadata,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("player_digest", Id, primary_key=True),
    Index("events_by_player", "player_digest"),
    sqlite_with_rowid=False,
    info=_REBUILT,
)

# Finished tournaments. `log` is the truth: its records as a MessagePack array, compressed with zlib.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("finished_at", Instant, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Column("log", LargeBinary, nullable=False),
    info=_SAVED,
)

# These are the fields of an `ArchivedGame`, in order.
ARCHIVED_GAME = select(games.c.id, games.c.created_at, games.c.record, games.c.expires_at, games.c.revision)
