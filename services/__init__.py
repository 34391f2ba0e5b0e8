"""The processes: their edges, their roles and the command line."""
