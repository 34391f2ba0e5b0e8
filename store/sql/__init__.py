"""The archive's database: SQLite or PostgreSQL. A process without one never imports SQLAlchemy."""
