"""What the processes know of each other and of Redis: who runs, heartbeats, presence, the format, losses."""
