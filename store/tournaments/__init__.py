"""Tournaments in Redis and the archive: their logs, lists, app events, attendance and live games."""
