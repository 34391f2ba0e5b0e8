"""Bringing a database's tables up to date."""

from sqlalchemy import Connection, column, inspect, select, table

from store.errors import CannotOpen
from store.sql.schema import metadata

NEWEST = 5  # revisions are numbered from 1
_VERSION_TABLE = "arbiter_schema"
_LOCK = int.from_bytes(b"arbiter")  # Any number will do, if no other application picks it.


def revision_of(connection: Connection) -> int:
    """Returns the tables' revision, or 0 if there are none. Raises CannotOpen if they are too new."""
    if not inspect(connection).has_table(_VERSION_TABLE):
        return 0
    revision = int(connection.scalar(select(table(_VERSION_TABLE, column("version_num")))) or 0)
    if revision > NEWEST:
        raise CannotOpen("its tables are of a newer release: upgrade Arbiter")
    return revision


def migrate(connection: Connection) -> None:
    """Takes a lock and uses one transaction, since several processes may start at once. Raises CannotOpen."""
    # Alembic is imported here, since it is slow to import and seldom needed.
    from alembic import command
    from alembic.config import Config

    is_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_LOCK})")
    if not revision_of(connection) and (
        taken := sorted(metadata.tables.keys() & inspect(connection).get_table_names())
    ):
        raise CannotOpen(
            f"it has a table {taken[0]!r} that is not Arbiter's: give Arbiter a database of its own"
        )
    config = Config(attributes={"connection": connection, "version_table": _VERSION_TABLE})
    config.set_main_option("script_location", "store.sql:migrations")
    command.upgrade(config, "head")
