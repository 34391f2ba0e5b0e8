"""What Redis holds about players: records, ratings, histories, bans, blocks, reports, merges, deletions."""
