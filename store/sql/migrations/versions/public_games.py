"""Indexes for listing a player's public games."""

from alembic import op
from sqlalchemy import text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    is_public = text("visibility = 'public'")
    for color in ("white", "black"):
        op.create_index(
            f"public_games_by_{color}",
            "games",
            [f"{color}_id", "created_at", "id"],
            sqlite_where=is_public,
            postgresql_where=is_public,
        )
