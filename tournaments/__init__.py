"""Tournaments, without I/O or a clock: their state, their pairing systems and their reports."""
