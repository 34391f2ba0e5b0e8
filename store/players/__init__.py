"""What Redis holds about players: records, ratings, histories, bans and reports."""
