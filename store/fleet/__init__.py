"""What the processes know of each other: who runs, who holds which player, and which format they write."""
