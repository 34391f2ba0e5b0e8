"""What comes before a game: seeks, rooms, challenges, bulk pairings, and whom each invitation names."""
