"""What the processes know together: who runs, heartbeats, presence, the format, counts and data loss."""
