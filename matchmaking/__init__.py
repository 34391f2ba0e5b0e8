"""Bringing players together: seeks, rooms, offers and rematches. Only `start.py` creates a game."""
