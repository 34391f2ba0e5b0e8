"""What comes before a game: seeks, rooms, challenges and bulk pairings."""
