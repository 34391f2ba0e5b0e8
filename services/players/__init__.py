"""Accounts: names, careers and deletion."""
