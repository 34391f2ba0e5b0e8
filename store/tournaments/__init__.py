"""Tournaments: their logs, lists, app events and archiving, and who and what is live in them."""
