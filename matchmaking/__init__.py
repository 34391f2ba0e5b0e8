"""Bringing players together: seeks, rooms, offers and rematches. Only `start` creates a game."""
