"""Fair play: a player's figures from their analysed moves and times, and the patterns of conduct. Pure."""
