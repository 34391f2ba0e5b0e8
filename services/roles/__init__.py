"""The background roles, except the matchmaker, which is in `matchmaking`."""
