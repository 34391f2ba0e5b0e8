"""Tournaments in Redis and in the archive."""
