"""Checksums that tell one history of the feed from another, and the time at which each event was added."""

from alembic import op
from sqlalchemy import BigInteger, Column, DateTime

revision = "3"
down_revision = "2"


def upgrade() -> None:
    for table, name in (("feed", "last_checksum"), ("feed", "expired_checksum"), ("events", "checksum")):
        op.add_column(table, Column(name, BigInteger, nullable=False, server_default="0"))
    op.add_column("events", Column("added_at", DateTime(timezone=True)))
