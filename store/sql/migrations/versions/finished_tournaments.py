"""Finished tournaments."""

from alembic import op
from sqlalchemy import BigInteger, Column, DateTime, Integer, LargeBinary, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
        Column("name", Text, nullable=False),
        Column("system", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("visibility", Text, nullable=False),
        Column("players", Integer, nullable=False),
        Column("created_at", DateTime(timezone=True), nullable=False),
        Column("finished_at", DateTime(timezone=True), nullable=False),
        Column("seq", BigInteger, nullable=False),
        Column("checksum", BigInteger, nullable=False),
        Column("log", LargeBinary, nullable=False),
    )
